"""Back returns to every place, and an address means the same to everyone."""

import re

from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, records, rows, scroll_top, section


async def returns_to(page, panel, top):
    await page.wait_for_function("([panel, top]) => document.querySelector(panel)?.scrollTop === top", arg=[panel, top])


async def test_usage_keeps_its_pages_and_its_place_even_through_a_reload(site, open_page):
    page = await open_page(f"{site}/usage")
    await expect(rows(page, "Subjects").first).to_be_visible()
    first_count = await rows(page, "Subjects").count()
    await page.get_by_role("button", name="Show more").click()
    await rows(page, "Subjects").nth(first_count + 5).click()
    top = await scroll_top(page.locator(".sheet"))
    await rows(page, "Calls").first.click()
    await expect(page).to_have_url(re.compile("/sessions/"))

    await page.reload()
    await page.go_back()

    assert top > 0
    await returns_to(page, ".sheet", top)
    await expect(rows(page, "Subjects")).to_have_count(2 * first_count)


async def test_a_comparison_keeps_its_place_and_the_list_its_ticks(site, open_page):
    page = await open_page(site)
    for name in ("Audit the warehouse ledger.", "Batch 1."):
        await page.get_by_label(f"Compare {name}").check()
    await button(page, "Compare the two").click()
    step = rows(page, "Steps").nth(20).get_by_role("link").first
    await step.focus()
    top = await scroll_top(page.locator(".sheet"))
    await step.click()
    await expect(inspector(page)).to_be_visible()

    await page.go_back()
    await returns_to(page, ".sheet", top)
    await page.go_back()

    assert top > 0
    await expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)


async def test_the_inspectors_folds_stay_open(site, open_page):
    page = await open_page(address(site, logs.captured(), "/turns"))
    await records(page, "It is twelve.").click()
    fold = button(inspector(page), "The system prompt changed")
    await fold.click()
    await records(page).first.click()

    await page.go_back()

    await expect(fold).to_have_attribute("aria-expanded", "true")


async def test_a_link_to_a_subagents_record_in_chat_shows_that_subagent(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/turns"))
    await records(page, "There are forty-one shelves.").filter(has_text="Model").click()

    await page.goto(f"{page.url}&mode=chat")

    await expect(section(page, "Conversation")).to_contain_text("There are forty-one shelves.")
    await expect(section(page, "Conversation")).not_to_contain_text("Audit the warehouse ledger.")
    await page.get_by_role("combobox", name="Agent").select_option("")
    await expect(section(page, "Conversation")).to_contain_text("Audit the warehouse ledger.")


async def test_an_address_with_dates_gives_the_same_list_in_another_time_zone(site, open_page):
    # The session began at 09:00 UTC on March 2, which is still March 1 in Honolulu.
    page = await open_page(f"{site}/?text=warehouse&from=2026-03-01&to=2026-03-01", timezone_id="Pacific/Honolulu")
    await expect(rows(page, "Sessions")).to_have_count(1)

    other = await open_page(page.url, timezone_id="Asia/Shanghai")

    await expect(rows(other, "Sessions")).to_have_count(1)
    await button(other, "Days in Pacific/Honolulu").click()
    await expect(other.get_by_text("No session matches these filters")).to_be_visible()


async def test_a_sort_holds_in_the_other_language_and_through_clear(site, open_page):
    page = await open_page(f"{site}/usage?by=tool", locale="zh-CN")
    await button(page.get_by_role("table"), "失败").click()
    await button(page, "EN").click()
    await expect(page.locator("th[aria-sort]")).to_contain_text("Failed")

    await page.goto(f"{site}/?text=warehouse&sort=cost&ascending=1")
    await button(page, "Clear").click()
    await expect(page).to_have_url(f"{site}/?sort=cost&ascending=1")


async def test_another_repository_starts_with_no_zoom(site, open_page):
    page = await open_page(f'{site}/usage?zoom=["FILE","/srv/long/"]')
    await expect(page.get_by_role("navigation", name="Zoom")).to_contain_text("long/")

    await page.get_by_role("combobox", name="Repository").select_option("/srv/profiled")

    await expect(page.get_by_role("navigation", name="Zoom")).to_have_text("Everything")
