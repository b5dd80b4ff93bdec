import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, marked_text, selected
from tests.builders.claude_code import SessionLog
from tests.support.processes import run, serving
from turnlens.store.read.search import messages


@pytest.mark.parametrize(
    ("words", "record", "marked"),
    [("ZEPPELIN", "notes.txt", "zeppelin"), ("库存", "notes.txt", "库存"), ("quokkas", "plan.txt", "quokkas")],
)
async def test_a_search_lands_on_the_highlighted_record(site, open_page, words, record, marked):
    page = await open_page(f"{site}/usage")
    await button(page, "Search").wait_for()
    await page.keyboard.press("Control+k")
    await page.keyboard.type(words)
    await expect(page.get_by_role("listbox", name="Results").locator("mark")).to_have_text([marked])

    await page.keyboard.press("Enter")

    await expect(selected(page)).to_contain_text(record)
    await expect(inspector(page)).to_contain_text(marked)
    assert await marked_text(page) == {marked}
    await page.wait_for_function("() => [...CSS.highlights.get('found')][0].getBoundingClientRect().bottom < 900")


async def test_a_search_can_be_kept_to_one_session(site, open_page):
    page = await open_page(address(site, logs.long()))
    await button(page, "Search").click()
    await page.keyboard.type("zeppelin")
    await expect(page.get_by_role("listbox", name="Results").get_by_role("option")).to_have_count(1)

    await button(page, "This session").click()

    await expect(page.get_by_text("Nothing found")).to_be_visible()


async def test_enter_waits_for_the_results_and_back_returns_to_the_search(site, open_page):
    page = await open_page(f"{site}/usage")
    await button(page, "Search").click()
    await page.keyboard.type('"zeppelin hangar"')
    await page.keyboard.press("Enter")
    await expect(selected(page)).to_contain_text("notes.txt")

    await page.go_back()

    await expect(page.get_by_role("combobox", name="Search text")).to_have_value('"zeppelin hangar"')
    await expect(page.get_by_role("listbox", name="Results").locator("mark")).to_have_text(["zeppelin hangar"])
    await expect(button(page, "Best match")).to_have_attribute("aria-pressed", "true")
    await page.get_by_role("combobox", name="Role").select_option("USER")
    await expect(page.get_by_text("Nothing matches with these filters.")).to_be_visible()


async def test_a_session_is_opened_by_its_id(site, open_page):
    page = await open_page(f"{site}/usage")
    await button(page, "Search").click()
    await page.keyboard.type(logs.long().id[:8])
    await page.keyboard.press("Enter")

    await page.wait_for_url(f"**/sessions/{logs.long().id}**")


async def test_a_search_goes_on_past_many_near_misses(store, open_page, tmp_path):
    log = SessionLog("languages")
    log.prompt("Port it to C++ please.")
    for number in range(messages.MAX_CANDIDATES + 600):
        log.prompt(f"Plan c, part {number}.")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(server.url)
        await button(page, "Search").click()
        await page.keyboard.type("C++")

        await expect(page.get_by_role("listbox", name="Results").locator("mark")).to_have_text(["C++"])
