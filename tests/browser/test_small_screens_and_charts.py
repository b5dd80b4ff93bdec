"""What stays readable on a phone, beside the inspector, and at the closest zoom."""

import re

from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, inspector, records, rows, tab


async def test_a_phone_shows_the_cost_of_a_call_and_the_time_of_a_skill(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/turns"), width=400)
    await expect(records(page, "Answer number 1.").get_by_text("$")).to_be_in_viewport(ratio=1)

    await tab(page, "Skills").click()
    await expect(rows(page, "Skill events").first.get_by_text(re.compile(r"\d\d:\d\d"))).to_be_in_viewport(ratio=1)


async def test_a_tooltip_keeps_off_the_inspector(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/context"))
    chart = page.get_by_role("slider", name="Prompt size per call")
    await chart.click()
    await expect(inspector(page)).to_be_visible()
    box = await chart.bounding_box()
    await page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 40)

    tip = await page.get_by_role("tooltip").bounding_box()
    assert tip["x"] + tip["width"] <= (await inspector(page).bounding_box())["x"]


async def test_the_ruler_tells_times_apart_below_a_second(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/timeline?view=1000_1400"))
    ticks = page.locator(".ruler-ticks > *")
    await expect(ticks.nth(5)).to_have_text(re.compile(r":\d\d\.\d{3}$"))
    labels = await ticks.all_text_contents()
    assert len(set(labels)) == len(labels)


async def test_the_timeline_lists_its_longest_spans(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/timeline"))
    await expect(rows(page, "Longest spans").nth(1)).to_contain_text("#7")
    await rows(page, "Longest spans").first.get_by_role("link").click()
    await expect(inspector(page)).to_contain_text("reindex --all")
