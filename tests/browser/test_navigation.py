import re

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, ledger, records, rows, scroll_top, selected, tab

TABS = ["Overview", "Turns", "Context", "Timeline", "Subagents", "Interactions", "Skills"]


async def test_a_copied_address_opens_the_same_filter_and_selection(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/turns"))
    await page.get_by_label("Tool name").select_option("Edit")
    await expect(records(page)).to_have_count(1)
    await records(page).click()

    other = await open_page(page.url)

    await expect(records(other)).to_have_count(1)
    await expect(selected(other)).to_contain_text("stock.py")
    await expect(inspector(other).locator(".diff-removed")).to_have_text("crates = 10")
    await expect(inspector(other).locator(".diff-added")).to_have_text("crates = 12")


async def test_the_back_button_retraces_each_step(site, open_page):
    page = await open_page(f"{site}/?text=warehouse")
    await expect(rows(page, "Sessions")).to_have_count(1)
    await rows(page, "Sessions").click()
    await tab(page, "Turns").click()
    await records(page, "Reconcile").first.click()
    await inspector(page).get_by_role("link", name="accountant").click()
    await expect(page.get_by_role("navigation", name="Parents")).to_have_text("Audit the warehouse ledger.")
    await expect(records(page)).to_contain_text(["Reconcile the pallets.", "Pallet nine"])

    await page.go_back()
    await expect(selected(page)).to_contain_text("Reconcile")
    await page.go_back()
    await expect(inspector(page)).to_have_count(0)
    await page.go_back()
    await expect(tab(page, "Overview")).to_have_attribute("aria-current", "page")
    await page.go_back()
    await expect(page.get_by_label("Filter sessions")).to_have_value("warehouse")


async def test_a_session_is_found_again_as_it_was_left(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await button(page, "Fold tools").click()
    await ledger(page).evaluate("element => element.scrollTop = 3000")
    await records(page, "Step 150.").click()
    await page.get_by_role("separator", name="Width of the inspector").press("ArrowLeft")
    width, scrolled = (await inspector(page).bounding_box())["width"], await scroll_top(ledger(page))

    await page.goto(address(site, logs.long()))

    await expect(selected(page)).to_contain_text("Step 150.")
    await expect(button(page, "Fold tools")).to_have_attribute("aria-pressed", "true")
    assert await scroll_top(ledger(page)) == scrolled >= 3000
    assert (await inspector(page).bounding_box())["width"] == width != 500


async def test_the_list_sorts_filters_and_can_be_worked_by_keyboard(site, open_page):
    page = await open_page(site)
    await page.get_by_label("Source").select_option("Kun")
    await expect(rows(page, "Sessions")).to_have_count(1)
    await button(page, "Clear").click()
    await button(page, "Turns").click()
    await expect(rows(page, "Sessions").first).to_contain_text("Batch 1.")

    await page.keyboard.press("j")
    await page.keyboard.press("Enter")
    await expect(tab(page, "Overview")).to_be_visible()
    await page.keyboard.press("2")
    await expect(records(page).first).to_be_visible()
    for key in "jjjk":
        await page.keyboard.press(key)

    await expect(selected(page)).to_contain_text("Step 1.")
    await page.keyboard.press("Escape")
    await expect(inspector(page)).to_have_count(0)
    await page.keyboard.press("?")
    await expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()


async def test_a_row_of_the_usage_page_leads_to_its_sessions(site, open_page):
    page = await open_page(f"{site}/usage")
    await button(page, "Skill").click()
    await rows(page, "Usage by Skill").filter(has_text="stocktake").click()
    await expect(rows(page, "Sessions")).to_have_text([re.compile("Audit the warehouse")])
    await page.get_by_role("link", name="List the whole sessions").click()
    await expect(page.get_by_role("combobox", name="Skill", exact=True)).to_have_value("stocktake")
    await expect(rows(page, "Sessions")).to_have_text([re.compile("Audit the warehouse")])

    await page.go_back()
    await button(page, "Close").click()
    await button(page, "Day").click()
    await rows(page, "Usage by Day").filter(has_text="2026-03-04").click()
    await page.get_by_role("link", name="List the whole sessions").click()
    await expect(rows(page, "Sessions")).to_have_text([re.compile("parcel-api")] * 2)


async def test_an_address_that_names_nothing_says_so(site, open_page):
    page = await open_page(f"{site}/sessions/never.imported/turns")
    await expect(page.get_by_text("This session is not in the store")).to_be_visible()
    await page.goto(address(site, logs.long(), "/turns?record=nonsense&range=x&role=y"))
    await expect(inspector(page)).to_contain_text("This record is not in the store")
    await expect(records(page).first).to_contain_text("Batch 1.")


@pytest.mark.parametrize("width", [400, 1440])
async def test_no_view_fails_or_scrolls_sideways(site, open_page, width):
    page = await open_page(f"{site}/?text=one-cent", width=width, color_scheme="dark")
    await rows(page, "Sessions").get_by_role("link").click()
    for name, shown in zip(TABS, ["canvas", "canvas", "canvas", "canvas", "table", "article", "table"], strict=True):
        await tab(page, name).click()
        await expect(page.locator(f"main {shown}").first).to_be_visible()
        await expect(page.get_by_role("alert")).to_have_count(0)
        overflow = "elements => Math.max(...elements.map(each => each.scrollWidth - each.clientWidth))"
        assert await page.locator("html, main, .scroll").evaluate_all(overflow) == 0, name
