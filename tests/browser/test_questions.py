"""What people come to ask. Each is answered within three clicks of the session's page."""

import re

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, records, rows, section, selected, tab


@pytest.fixture
async def page(site, open_page):
    return await open_page(address(site, logs.profiled()))


async def test_which_call_was_the_slowest_and_which_the_dearest(page):
    await expect(section(page, "Most expensive calls").get_by_role("link").first).to_contain_text("Answer number 12.")
    slowest = section(page, "Slowest calls").get_by_role("link").first
    await expect(slowest).to_have_text("#7Answer number 7.1m 35s")

    await slowest.click()

    await expect(selected(page)).to_contain_text("Answer number 7.")
    await expect(inspector(page).get_by_role("heading").first).to_contain_text("#7")


async def test_what_the_model_received_on_call_40_and_what_it_answered(page):
    await tab(page, "Turns").click()
    await expect(records(page).first).to_be_visible()
    await page.keyboard.press("/")
    await page.keyboard.type("#40")
    await page.keyboard.press("Enter")
    added = inspector(page).get_by_role("list", name="Added messages").get_by_role("listitem")
    await expect(added).to_contain_text(["Answer number 39.", "Contents of bin 39."])

    await button(inspector(page), "Open all").click()

    sent = inspector(page).get_by_role("list", name="Input messages").get_by_role("listitem")
    await expect(sent.first).to_contain_text("Audit the warehouse ledger.")
    await expect(sent.last).to_contain_text("Contents of bin 39.")
    await expect(inspector(page)).to_contain_text(f"{await sent.count()} messages")
    await expect(inspector(page).locator(".call-output")).to_contain_text("Answer number 40.")


async def test_what_each_subagent_was_asked_and_returned_and_which_cost_most(page):
    await tab(page, "Subagents").click()

    await expect(rows(page, "Subagents")).to_contain_text(["Reconcile", "Survey"])
    cards = page.get_by_role("article")
    await expect(cards.nth(0)).to_contain_text(re.compile("Survey the shelves.*There are forty-one shelves"))
    await expect(cards.nth(1)).to_contain_text(re.compile("Reconcile the pallets.*short by two crates"))
    await button(cards.nth(0), "Summary of its turns").click()
    await expect(rows(cards.nth(0), "Turns").first).to_be_visible()
    await expect(cards.nth(0).get_by_text("as CSV")).to_have_count(0)

    await tab(page, "Interactions").click()
    await page.get_by_role("button", name="Reconcile").click()

    await expect(section(page, "Asked")).to_contain_text("Reconcile the pallets.")
    await expect(section(page, "Returned")).to_contain_text("Pallet nine is short by two crates.")


async def test_whether_a_skill_was_loaded_by_whom_and_whether_it_worked(page):
    await tab(page, "Skills").click()

    events = rows(page, "Skill events")
    await expect(events.filter(has_text="forklift")).to_contain_text(re.compile(r"invokefailedthe model[\d:]+Main"))
    await events.filter(has_text=re.compile(r"stocktake\s*loadworkedthe model[\d:]+Main")).click()
    await expect(inspector(page)).to_contain_text("Count everything twice.")


async def test_which_tool_calls_failed_and_with_what_message(page):
    await section(page, "Failed tool calls").get_by_role("link", name="All 2").click()

    await expect(records(page)).to_contain_text(["Unknown skill: forklift", "scan dock-7"])
    await expect(records(page)).to_have_count(2)
    await records(page, "scan dock-7").click()
    await expect(section(page, "Error")).to_contain_text("scanner offline: no route to dock 7")


async def test_where_the_time_went(page):
    split = re.compile(r"Model3m 03s.*Running or waiting4m 00s.*Idle1h 00m")
    await expect(section(page, "Time")).to_contain_text(split)
    await expect(section(page, "Slowest tool calls").get_by_role("link").first).to_have_text("Bashreindex --all≤4m 00s")

    await tab(page, "Timeline").click()
    # With the idle hour collapsed, those four minutes lie across the middle of the third lane.
    spans = page.get_by_role("img", name="The spans of the main agent")
    lane = await page.locator(".lane-labels").first.locator("span").nth(2).bounding_box()
    canvas = await spans.bounding_box()
    point = {"x": canvas["width"] / 2, "y": lane["y"] + lane["height"] / 2 - canvas["y"]}
    await spans.hover(position=point)
    await expect(page.get_by_role("tooltip")).to_contain_text("4m 00s")
    await spans.click(position=point)

    await expect(inspector(page)).to_contain_text("reindex --all")
