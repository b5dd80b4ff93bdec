"""The one-file report, opened from disk with every request blocked, and the download under each table."""

import csv

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.builders.claude_code import SessionLog, tool
from tests.cli.test_sharing import allow_a_small_transcript
from tests.support.processes import run

HOSTILE = (
    "</script><script>window.ran = 1</script><!--<script> <img src=x onerror='window.ran = 1'> "
    "![image](https://report.invalid/a.png) [link](javascript:window.ran=1) </style></title>\u2028{data}"
)


@pytest.fixture
def open_report(open_page, store, tmp_path):
    """Imports a log, runs a command that writes a report, and opens that. The test fails if it asks for anything."""
    requests = []

    async def opened(log, *command, **options):
        log.write(tmp_path / "logs")
        report = tmp_path / "report.html"
        for arguments in (("import", tmp_path / "logs"), (*command, "-o", report)):
            finished = run(store, *arguments, **options)
            assert finished.status == 0, finished.err

        async def block(route):
            if route.request.url == report.as_uri():
                return await route.continue_()
            requests.append(route.request.url)
            return await route.abort()

        page = await open_page("about:blank", offline=True)
        await page.route("**/*", block)
        await page.goto(report.as_uri())
        return page

    yield opened
    assert requests == []


async def downloaded(page, within):
    async with page.expect_download() as download:
        await within.get_by_role("button", name="as CSV").click()
    text = (await (await download.value).path()).read_text("utf-8")
    assert text.startswith("\ufeff")
    return list(csv.DictReader(text[1:].splitlines()))


async def test_a_sessions_report_has_its_charts_rankings_and_transcript(open_report):
    page = await open_report(logs.profiled(), "export", "last")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Audit the warehouse ledger.")
    await expect(page.get_by_role("slider", name="Prompt size per call").locator("canvas")).to_be_visible()
    await page.get_by_role("list", name="Parts").get_by_role("button", name="Files").click()
    await expect(page.get_by_role("treeitem", name="notes.txt")).to_be_visible()
    transcript = page.get_by_role("region", name="Transcript")
    await transcript.get_by_role("button", name="scan dock-7").click()
    await expect(transcript).to_contain_text("scanner offline: no route to dock 7")
    await transcript.get_by_role("button", name="Subagent surveyor").click()
    await expect(transcript.locator("article").filter(has_text="There are forty-one shelves.").last).to_be_visible()


async def test_a_selections_report_downloads_exact_figures_that_add_up(open_report, store):
    page = await open_report(logs.profiled(), "profile")
    await expect(page.get_by_role("region", name="Cost over time")).to_be_visible()
    subjects = page.get_by_role("region", name="Largest subjects")
    await expect(subjects).to_contain_text("Download the 15 rows shown as CSV")
    await subjects.get_by_role("button", name="Show all").click()
    rows = await downloaded(page, subjects)
    totals = run(store, "usage", "--json").json["total"]
    assert sum(float(row["Cost (USD)"]) for row in rows) == pytest.approx(totals["cost"])
    assert sum(float(row["Share (%)"]) for row in rows) == pytest.approx(100)
    assert {row["Cost certainty"] for row in rows} == {totals["certainty"]["cost"]}


async def test_log_text_is_inert_in_a_report(open_report):
    log = SessionLog("hostile", cwd="/srv/hostile")
    log.prompt(HOSTILE)
    log.call(HOSTILE, tool("Read", HOSTILE, file_path="=库存(1)<!--<script>"))
    log.call("The end.")
    page = await open_report(log, "export", "last")
    transcript = page.get_by_role("region", name="Transcript")
    await transcript.get_by_role("button", name="库存").click()
    await expect(transcript.locator("pre.plain").last).to_contain_text("</script><script>window.ran = 1</script><!--")
    await expect(transcript).to_contain_text("The end.")
    assert await page.evaluate("window.ran") is None
    assert await page.locator("img, a[href^=javascript]").count() == 0
    assert await page.locator("script").count() == 2
    policy = await page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    rows = await downloaded(page, page.get_by_role("region", name="Largest subjects"))
    assert any(row["Subject"].startswith("'=库存(1)") for row in rows)


async def test_a_report_without_text_says_which_names_remain(open_report):
    page = await open_report(logs.profiled(), "export", "last", "--no-text")
    await expect(page.get_by_text("These names remain: models, tools")).to_be_visible()
    await expect(page.get_by_role("region", name="Transcript")).to_contain_text("Bash")
    assert "warehouse" not in await page.content()


async def test_a_report_of_a_session_that_is_too_large_says_what_it_lacks(open_report):
    log = SessionLog("endless", cwd="/srv/endless")
    log.prompt("Read it.")
    log.call("Reading.", tool("Read", "word " * 9000, file_path="ledger.txt"))
    for number in range(60):
        log.prompt(f"Question {number}.")
        log.call(f"Answer {number}.")
    page = await open_report(log, "export", "last", prepare=allow_a_small_transcript)
    await expect(page.get_by_text("texts were cut to 250 characters in 1 of its turns and tool calls")).to_be_visible()
    await expect(page.get_by_text("the transcript lacks its last turns")).to_be_visible()
    transcript = page.get_by_role("region", name="Transcript")
    await expect(transcript.get_by_role("button", name="ledger.txt")).to_contain_text("text cut")


async def test_the_list_of_sessions_downloads_whole_values_with_their_certainty(open_page, site):
    page = await open_page(site)
    rows = {row["Id"]: row for row in await downloaded(page, page)}
    profiled = rows[logs.profiled().id]
    assert (profiled["Project"], profiled["Cost certainty"]) == ("/srv/profiled", "EXACT")
    assert profiled["Tokens"].isdigit()
    assert profiled["Duration (ms)"].isdigit()
    assert rows[logs.with_gaps()[0].id]["Cost certainty"] == "AT_LEAST"
