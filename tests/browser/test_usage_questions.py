"""What people ask of their whole bill. Each is answered within three clicks of the Usage page."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.views import button, inspector, rows
from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import run, serving

DAY = 86_400


def shop_session(name, days_later, file):
    """It begins so many days after 2 March 2026, and pauses for an hour."""
    log = SessionLog(name, cwd="/srv/shop", capture=True)
    log.prompt(f"Work on {file}.", after=days_later * DAY)
    log.attach("instructions", f"Contents of /srv/shop/CLAUDE.md (project instructions):\n\n{'Be brief. ' * 900}")
    log.call("", tool("Read", "total = 1\n" * 4000, file_path=f"/srv/shop/{file}"))
    log.call("", tool("Bash", "Writing objects\n" * 1500, command="git push origin"))
    log.call("Pushed.")
    log.prompt("Back from lunch.", after=3700)
    log.call("Welcome back.")
    return log


@pytest.fixture
async def page(store, tmp_path, open_page):
    for name, days_later, file in (("march", 0, "old.py"), ("april", 35, "cart.py")):
        shop_session(name, days_later, file).write(tmp_path / "logs")
    assert run(store, "import", "--all", tmp_path / "logs").status == 0
    with serving(store) as server:
        page = await open_page(f"{server.url}/usage")
        await page.clock.set_fixed_time("2026-04-20T12:00:00Z")
        yield page


async def test_which_files_and_commands_cost_most_this_month(page):
    await expect(rows(page, "Subjects").filter(has_text="old.py")).to_have_count(1)
    await button(page, "This month").click()

    await expect(rows(page, "Subjects").filter(has_text="old.py")).to_have_count(0)
    await expect(rows(page, "Subjects")).to_contain_text(["cart.py", "git push"])

    await rows(page, "Subjects").filter(has_text="git push").click()
    await expect(rows(page, "Calls")).to_have_text([re.compile(r"git push origin.*\$0\.\d+100%")])
    await rows(page, "Calls").click()
    await expect(inspector(page)).to_contain_text("Writing objects")


async def test_what_claude_md_costs_a_week(page):
    await page.get_by_role("list", name="Parts").get_by_role("button", name="Instructions").click()
    await expect(rows(page, "Subjects")).to_have_text([re.compile("CLAUDE.md")])
    await rows(page, "Subjects").click()
    await button(page.get_by_role("dialog"), "Week").click()

    for week in ("Mar 2", "Apr 6"):
        await expect(page.get_by_role("dialog").get_by_role("button", name=f"Week of {week}")).to_have_text(
            re.compile(r"\$0\.02\d")  # 2,800 tokens: written to the cache twice, and read twice.
        )


async def test_which_mcp_servers_are_paid_for_and_never_called(page):
    await button(page, "Never used").click()

    await expect(rows(page, "MCP servers")).to_have_text([re.compile(r"tracker\s*2 of 2.*\$0\.0")])


async def test_what_pauses_cost(page):
    await button(page, "Cache rebuilds").click()
    causes = rows(page, "Cache rebuilds by cause")
    await expect(causes).to_have_text([re.compile(r"idle.*\$0\.1\d100%")])

    await causes.click()
    await expect(rows(page, "Calls")).to_have_text([re.compile(r"#4.*50%")] * 2)
    await rows(page, "Calls").first.click()
    await expect(inspector(page)).to_contain_text("Welcome back.")
