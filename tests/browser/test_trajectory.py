import re

from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, ledger, records, rows, section, selected, tab


async def test_a_long_ledger_keeps_few_rows_in_the_page_and_reaches_its_end(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await expect(page.get_by_text("607 records")).to_be_visible()

    await page.keyboard.press("End")

    await expect(selected(page)).to_contain_text("All read.")
    await expect(selected(page)).to_be_in_viewport()
    assert await records(page).count() < 150


async def test_holding_a_key_never_leaves_the_address_behind(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await records(page).first.click()

    await page.evaluate("""async () => {
      for (let press = 0; press < 300; press++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
        await new Promise((rendered) => setTimeout(rendered));
      }
    }""")

    await expect(selected(page)).to_have_attribute("aria-posinset", "301")
    await expect(page).to_have_url(re.compile((await selected(page).get_attribute("id")).removeprefix("record-")))


async def test_folds_hide_records_until_one_is_selected(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await button(page, "Fold exchanges").click()
    await button(page, "Fold tools").click()
    await expect(records(page)).to_have_text([re.compile(rf"Batch {number}\.\+10\d records") for number in range(1, 7)])

    await page.get_by_label("Find text").fill("page177.txt")
    await page.get_by_label("Find text").press("Enter")

    await expect(selected(page)).to_contain_text("Page 177.")
    await expect(selected(page)).to_be_in_viewport()
    await expect(records(page, "Page 176.")).to_have_count(0)
    await records(page, "Step 176.").get_by_title("Tool calls").click()
    await expect(records(page, "Page 176.")).to_have_count(1)


async def test_the_strip_marks_a_range_and_selects_records(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    strip = page.get_by_role("img", name="Every record")
    box = await strip.bounding_box()
    middle, y = box["x"] + box["width"] / 2, box["y"] + 22

    await page.mouse.move(middle, y)
    await page.mouse.down()
    await page.mouse.move(middle + 30, y, steps=3)
    await page.mouse.up()

    await expect(records(page, "Step 153.")).not_to_have_class(re.compile("dimmed"))
    await expect(records(page, "Step 163.")).to_have_class(re.compile("dimmed"))
    await page.mouse.click(middle, y, button="right")
    await expect(ledger(page).locator(".dimmed")).to_have_count(0)
    await page.mouse.click(box["x"] + box["width"] - 1, y)
    await expect(selected(page)).to_contain_text("All read.")


async def test_the_two_modes_keep_their_place_when_switched(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await ledger(page).evaluate("element => element.scrollTop = 404 * 22")
    await expect(records(page, "Step 201.")).to_be_in_viewport()

    await button(page, "Chat").click()
    await expect(section(page, "Conversation").get_by_text("Step 201.")).to_be_in_viewport()

    await button(page, "Trajectory").click()
    await expect(records(page, "Step 201.")).to_be_in_viewport()


async def test_a_captured_request_shows_its_attempts_its_tools_and_what_changed(site, open_page):
    page = await open_page(address(site, logs.captured(), "/turns"))
    await records(page, "1 retry").click()
    await expect(section(page, "Attempts")).to_contain_text("HTTP 529")

    await tab(page, "Context").click()
    chart = page.get_by_role("slider", name="Prompt size per call")
    await chart.click(position={"x": (await chart.bounding_box())["width"] * 0.75, "y": 150})
    await button(inspector(page), "The system prompt changed").click()
    await expect(inspector(page).locator(".diff-added")).to_have_text("You are a careful coding agent.")

    await inspector(page).get_by_role("button", name=re.compile("^Input.*captured")).click()
    await inspector(page).get_by_role("button", name="Tools offered").click()
    await expect(inspector(page).get_by_role("button", name=re.compile("^Read"))).to_contain_text("1 call")
    await expect(inspector(page).get_by_role("button", name=re.compile("^Bash"))).to_contain_text("never called")


async def test_a_call_can_be_compared_with_any_other(site, open_page):
    page = await open_page(address(site, logs.long(), "/turns"))
    await records(page, "Step 10.").click()

    await inspector(page).get_by_label("Against call").press("ControlOrMeta+a")
    await page.keyboard.type("7")
    await page.keyboard.press("Enter")

    await expect(inspector(page).get_by_text("6 added")).to_be_visible()
    added = inspector(page).get_by_role("list", name="Added messages").get_by_role("listitem")
    await expect(added.first).to_contain_text("Step 7.")


async def test_the_dearest_context_item_leads_to_the_tool_call_that_brought_it_in(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/context"))
    await page.get_by_label("Category", exact=True).select_option("Tool results")
    await expect(rows(page, "Context items").first).to_contain_text("notes.txt")

    await rows(page, "Context items").first.click()

    await expect(section(page, "Details")).to_contain_text("25 calls, from #21")


async def test_gaps_are_shown_where_they_occur(site, open_page):
    original, fork = logs.with_gaps()
    page = await open_page(address(site, original, "/turns"))
    await expect(records(page, "Nothing there.")).to_contain_text("trace missing")
    await records(page, "From a model of our own.").click()
    await expect(section(page, "Model and price")).to_contain_text("Costprice unknown")
    await expect(section(page, "Timing")).to_contain_text("First tokennot logged")
    await tab(page, "Subagents").click()
    await expect(page.get_by_role("article")).to_contain_text("trace missing")

    await page.goto(address(site, fork, "/turns"))
    await expect(records(page, "Delegating.")).to_contain_text("inherited")
    await records(page, "no result logged").click()
    await expect(inspector(page)).to_contain_text("No tool record")
