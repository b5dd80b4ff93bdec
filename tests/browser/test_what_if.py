"""Replays, and what a context carried for nothing new."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.views import address, button, inspector, rows, section, tab
from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import run, serving

FILE = "/srv/shop/cart.py"


def long_log():
    """Its prompt passes 100k, with a read that an edit outdates and that is made again after a compaction."""
    log = SessionLog("long")
    log.prompt("Go.")
    log.call("Reading.", tool("Read", "line " * 8000, file_path=FILE))
    log.call("Editing.", tool("Edit", "Edited.", file_path=FILE, old_string="a", new_string="b"))
    for step in range(14):
        log.call("Testing.", tool("Bash", f"case{step} " * 5000, command=f"pytest tests/{step}"))
    log.call("Done.")
    log.compact("summary " * 200)
    log.prompt("Go on.")
    log.call("Reading.", tool("Read", "new " * 2000, file_path=FILE))
    log.call("Done.")
    return log


@pytest.fixture
def served(store, tmp_path):
    log = long_log()
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        yield server.url, log


def tile(page, label):
    return page.locator(".what-if .tiles > div").filter(has=page.get_by_text(label, exact=True)).locator(".tile-value")


async def test_changes_combine_live_in_the_address_and_go_back(served, open_page):
    site, _ = served
    page = await open_page(f"{site}/usage?by=what-if")
    standard = rows(page, "Standard changes").filter(has_text="Compact at 100,000")
    listed = await standard.locator("td").nth(1).inner_text()
    await standard.click()
    await expect(tile(page, "Difference")).to_have_text(listed)
    await expect(tile(page, "Difference")).to_be_in_viewport()
    await expect(page.locator(".what-if code")).to_have_text("CLAUDE_CODE_AUTO_COMPACT_WINDOW=133000")

    await page.get_by_label("Cut each result to").fill("0.5k")
    await page.keyboard.press("Enter")
    await expect(page).to_have_url(re.compile("cap=0.5k"))
    await page.reload()
    await expect(section(page, "Each tool result cut to 500 tokens · Compact at 100,000 tokens")).to_be_visible()
    await page.go_back()
    await expect(page.get_by_label("Cut each result to")).to_have_value("")
    await expect(tile(page, "Difference")).to_have_text(listed)

    await page.get_by_role("toolbar", name="Cost by compaction point").get_by_label(re.compile("^50k")).click()
    await expect(page.get_by_role("textbox", name="Compact at")).to_have_value("50000")
    await page.get_by_label("Cut each result to").fill("lots")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("such as 120k")
    await page.go_back()
    await page.get_by_label("Another model").fill("no-such-model")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert").first).to_contain_text("No price is known")


async def test_a_subject_is_replayed_from_its_dialog_and_in_its_session(served, open_page):
    site, log = served
    page = await open_page(f"{site}/usage")
    await rows(page, "Subjects").filter(has_text="cart.py").click()
    cost = await page.get_by_role("dialog").locator(".tile-value").first.inner_text()
    await page.get_by_role("link", name="without this").click()
    await expect(tile(page, "Difference")).to_have_text(f"-{cost.removeprefix('≥')}")

    await page.goto(address(site, log, "/context"))
    await rows(page, "Subjects").filter(has_text="cart.py").click()
    await page.get_by_role("link", name="halved").click()
    await expect(tab(page, "What if")).to_have_attribute("aria-current", "page")
    await expect(page.get_by_label("Size of cart.py, in percent")).to_have_value("50")
    await expect(page.get_by_role("img", name="as it was and replayed").locator("canvas")).to_be_visible()


async def test_long_prompts_lead_to_a_call_whose_old_read_is_marked(served, open_page):
    site, _ = served
    page = await open_page(f"{site}/usage")
    await rows(page, "What explains it").filter(has_text="with a prompt over 100k").click()
    await rows(page, "Usage by Prompt size").filter(has_text="100k-200k").click()
    await rows(page, "Most expensive calls").first.click()
    await expect(section(inspector(page), "Out of date or already there")).to_contain_text("changed since")
    await button(inspector(page), "Open all").click()
    await expect(page.get_by_role("list", name="Input messages").get_by_text("changed since")).to_have_count(1)


async def test_a_compaction_shows_what_went_and_what_was_read_again(served, open_page):
    site, log = served
    page = await open_page(address(site, log, "/context"))
    await section(page, "Compactions").get_by_role("button", name="1 read of what it dropped").click()
    dropped = rows(page, "Subjects before and after").filter(has_text="cart.py")
    await expect(dropped.locator("td").last).to_have_text("0")
    await expect(rows(page, "Read again")).to_contain_text(["cart.py"])


async def test_what_was_carried_for_nothing_new_leads_to_its_sessions(served, open_page):
    site, log = served
    page = await open_page(f"{site}/usage")
    fact = rows(page, "What explains it").filter(has_text="edited since")
    cost = await fact.locator("td").nth(2).inner_text()
    await fact.click()
    await expect(rows(page, "Sessions")).to_contain_text([cost])
    await rows(page, "Sessions").click()
    await expect(page).to_have_url(address(site, log, "/context"))
