"""Time, failures and skills' runs, each within three clicks of the Usage page, and the downloads of every row."""

import csv
import json
import re
from datetime import timedelta

import pytest
from playwright.async_api import expect

from tests.api.test_failures_and_skill_runs import failing_log, using
from tests.api.test_time import waits_log
from tests.browser.conftest import serving_logs
from tests.browser.views import button, inspector, rows, section
from tests.builders.claude_code import START, SessionLog, skill, tool

FILE_COUNT = 520  # More than the largest page.


def old_log():
    """It does not say when tools began to run."""
    log = SessionLog("old", start=START + timedelta(days=20))
    log.prompt("Go.")
    log.call("", tool("Edit", seconds=600, file_path="a.py"))
    log.call("", skill("deploy"))
    log.call("", *(tool("Read", seconds=0, file_path=f"page{number}.txt") for number in range(FILE_COUNT)))
    log.call("Done.")
    return log


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    tasks = ["Commit."] * 3 + ["Commit, and sign."] * 2
    commits = [using(day, f"## Context\nM file{day}.py\n\n## Task\n{task}") for day, task in enumerate(tasks)]
    with serving_logs(tmp_path_factory.mktemp("work"), [waits_log(), failing_log(), old_log(), *commits]) as address:
        yield address


def cells(*texts):
    return re.compile(r"\s*".join(map(re.escape, texts)))


async def saved(page, control):
    async with page.expect_download() as download:
        await control.click()
    return (await (await download.value).path()).read_text("utf-8-sig").splitlines()


async def test_time_is_a_measure_with_a_way_down_to_the_call(open_page, url):
    page = await open_page(f"{url}/usage")
    await button(page, "Time").click()
    await expect(page.locator(".usage-views .tiles")).to_contain_text(cells("Waiting in all", "9m 48s"))
    await expect(rows(page, "Subjects").filter(has_text="a.py")).to_contain_text(cells("9m 30s", "30.0s", "≤30.0s"))

    await page.get_by_role("list", name="Parts").get_by_role("button", name="Commands").click()
    await expect(rows(page, "Subjects")).to_contain_text(["ruff", "go test", "make", "pytest"])
    await rows(page, "Subjects").filter(has_text="make").click()
    await expect(rows(page, "Calls")).to_have_text([cells("make", "4.0s", "100%")])
    await rows(page, "Calls").click()
    await expect(inspector(page)).to_contain_text(cells("Running", "4.0s", "Waiting for the person", "12.0s"))

    await page.go_back()
    await page.keyboard.press("Escape")
    await expect(button(page, "Time")).to_have_attribute("aria-pressed", "true")
    await button(page, "Tokens").click()
    await expect(page.locator(".icicle [role=status]")).to_have_text(re.compile(r"^[\d.]+k?[<\d]"))
    await expect(page.get_by_text("no known price")).to_have_count(0)


async def test_commands_and_hooks_have_run_times(open_page, url):
    page = await open_page(f"{url}/usage")
    await button(page, "Command").click()
    make = rows(page, "Usage by Command").filter(has_text="make")
    await expect(make).to_have_text(cells("make", "1", "4.0s", "4.0s", "4.0s", "0ms", "12.0s"))
    await button(page, "Hook").click()
    await expect(rows(page, "Usage by Hook")).to_have_text([cells("Stop: notify", "2", "3.0s", "3.0s", "6.0s")])
    await rows(page, "Usage by Hook").click()
    await expect(page.get_by_role("dialog").locator(".tiles")).to_contain_text(cells("Time", "6.0s"))


async def test_a_session_tells_running_from_waiting(open_page, url):
    page = await open_page(f"{url}/sessions/{old_log().id}/overview")
    await expect(section(page, "Time")).to_contain_text(cells("Waiting, inferred", "9m 30s"))
    await expect(section(page, "Slowest tool calls")).to_contain_text(cells("a.py", "waited 9m 30s", "≤30.0s"))
    await section(page, "Time").get_by_role("link", name="Timeline").click()
    await expect(rows(page, "Longest spans").filter(has_text="a.py")).to_contain_text(cells("9m 30s", "≤30.0s"))

    await page.keyboard.press("j")
    await expect(section(page, "Time of its exchange")).to_contain_text(cells("Running or waiting", "30.0s"))


async def test_what_failing_tests_cost(open_page, url):
    page = await open_page(f"{url}/usage")
    await button(page, "Failures").click()
    await page.get_by_role("searchbox", name="Filter by name").fill("go t")
    await expect(rows(page, "Failures")).to_have_text(
        [cells("go test", "--- FAIL: TestTotal", "4", "2", "1", "8.0s", "$0.0")]
    )

    await rows(page, "Failures").click()
    await rows(page, "Messages").click()
    await expect(inspector(page)).to_contain_text("FAIL: TestTotal (0.35s)")


async def test_a_skill_s_versions_lead_to_its_runs_and_are_compared(open_page, url):
    page = await open_page(f"{url}/usage")
    await button(page, "Skill runs").click()
    await expect(rows(page, "Skill runs")).to_contain_text(
        [cells("commit", "its exchange", "5"), cells("exchange", "3"), cells("exchange", "2"), "Unknown skill: deploy"]
    )
    await rows(page, "Skill runs").first.click()
    await rows(page, "Runs").first.click()
    await expect(inspector(page)).to_contain_text("/commit")

    sessions = rows(page, "Factors").first
    for link, counts in (("→", ("3", "2")), ("Without it, and with it", ("3", "5"))):
        await page.go_back()
        await page.get_by_role("link", name=link).click()
        await expect(sessions).to_contain_text(cells("Sessions", *counts))


async def test_sessions_are_filtered_with_and_without_a_skill(open_page, url):
    page = await open_page(url)
    await page.get_by_role("combobox", name="Without skill").select_option("commit")
    await expect(rows(page, "Sessions")).to_have_count(3)
    await page.get_by_role("combobox", name="Skill", exact=True).select_option("deploy")
    await expect(rows(page, "Sessions")).to_have_count(1)


async def test_a_table_s_download_holds_the_rows_that_are_not_shown(open_page, url):
    page = await open_page(f"{url}/usage")
    lines = await saved(page, page.get_by_role("button", name="Download all"))
    names = [row["Subject"] for row in csv.DictReader(lines)]
    assert sorted(name for name in names if "page" in name) == sorted(f"page{each}.txt" for each in range(FILE_COUNT))
    await expect(rows(page, "Subjects")).to_have_count(25)

    await page.route("**/graphql", lambda route: route.abort())
    await page.get_by_role("button", name="Download all").click()
    await expect(page.get_by_role("alert")).to_contain_text("The server did not answer")


async def test_every_call_under_the_filters_is_downloaded(open_page, url):
    page = await open_page(f"{url}/usage?skill=commit")
    await button(page, "Download calls").click()
    calls = list(csv.DictReader(await saved(page, page.get_by_role("link", name="CSV").first)))
    assert [(call["skill"], "text" in call) for call in calls] == [("commit", False)] * 5

    await page.goto(f"{url}/usage?without=deploy")
    await button(page, "Download calls").click()
    await page.get_by_role("checkbox").check()
    lines = await saved(page, page.get_by_role("link", name="JSON Lines").last)
    assert {json.loads(line)["subject"] for line in lines} == {"a", "go test", "make", "pytest", "ruff"}
