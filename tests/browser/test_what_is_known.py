"""The page says what the log says, and can be read at every width."""

import re
from datetime import timedelta

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, records, rows, section
from tests.builders import codex
from tests.builders.claude_code import START, SessionLog, image, tool, usage
from tests.support.processes import run, serving

LONG_ANSWER = "Lengthy words. " * 1500 + "Last words."
DEEP_FILE = "packages/storefront/source/components/checkout/summary/totals.tsx"


@pytest.fixture
async def show(store, open_page, tmp_path):
    """Imports some logs, and opens an address on them."""
    with serving(store) as server:

        async def opened(path, *written, **options):
            for log in written:
                log.write(tmp_path / "logs")
            assert run(store, "import", "--all", tmp_path / "logs").status == 0
            return await open_page(server.url + path, **options)

        yield opened


def tile(page, label):
    return page.locator(".tiles > div").filter(has=page.get_by_text(label, exact=True)).first


async def is_whole(element):
    return await element.evaluate("element => element.clientWidth > 0 && element.scrollWidth <= element.clientWidth")


async def test_subagents_with_no_trace_are_counted(site, open_page):
    page = await open_page(address(site, logs.with_gaps()[0], "/overview"))
    await expect(tile(page, "Subagents")).to_have_text("Subagents≥11 with no trace")


async def test_a_fork_that_made_no_call_has_no_unknown_price(show):
    fork = logs.captured().fork("idle")
    fork.prompt("Never answered.")
    page = await show(f"/sessions/{fork.id}/overview", logs.captured(), fork)
    await expect(tile(page, "Cost")).to_have_text("Costno calls")


async def test_whole_costs_are_marked_and_an_empty_month_is_compared(site, open_page):
    page = await open_page(f"{site}/?model=homegrown-7b")
    await expect(page.get_by_role("columnheader", name="Cost, all models")).to_be_visible()

    await page.goto(f"{site}/usage?repository=/srv/long&from=2026-04-01&to=2026-04-30")
    await expect(rows(page, "Totals").filter(has_text="Model calls")).to_contain_text("−301")


async def test_the_longest_spans_say_what_they_did(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/timeline"))
    await expect(rows(page, "Longest spans").first).to_contain_text("reindex --all")


async def test_a_codex_session_shows_its_output_its_tools_and_its_encrypted_compaction(show):
    log = codex.Rollout()
    log.item("additional_tools", tools=[{"type": "function", "name": "exec_command", "description": "Runs it."}])
    log.prompt("Count them.")
    header = "Chunk ID: 958099\nWall time: 0.0000 seconds\nProcess exited with code 0\nOriginal token count: 7\n"
    log.answer("Counting.", codex.spend(900), "exec_command", {"cmd": "count"}, f"{header}Output:\n41 shelves")
    log.compact()
    log.answer("Done.", codex.spend(500))
    page = await show(f"/sessions/{log.id}/turns", log)
    await expect(records(page, "exec_command")).to_contain_text("→ 41 shelves")

    await records(page, "Counting.").click()
    await inspector(page).get_by_role("button", name=re.compile("^Input")).click()
    await inspector(page).get_by_role("button", name="Tools offered").click()
    await expect(inspector(page)).to_contain_text("sent as a message, which is listed below")

    await button(page, "Chat").click()
    await expect(page.locator(".said[data-kind=COMPACTION]")).to_contain_text("encrypted")


async def test_chat_takes_the_keyboard_dates_its_times_and_copies_a_long_answer(show):
    log = SessionLog("overnight")
    log.prompt("What is this?", image(b""))
    log.call(LONG_ANSWER)
    log.prompt("And today?", after=86_400)
    page = await show(f"/sessions/{log.id}/turns", log, permissions=["clipboard-read", "clipboard-write"])
    await button(page, "Chat").click()
    chat = section(page, "Conversation")
    await expect(chat).to_contain_text("An image that the log does not hold.")
    await expect(chat).to_contain_text("Mar 2 09:00")
    await expect(chat).to_contain_text("Lengthy words.")

    await page.keyboard.press("PageDown")
    await page.wait_for_function("() => document.querySelector('.chat').scrollTop > 0")

    await button(chat, "Copy").click()
    await button(chat, "Copied").wait_for()
    assert await page.evaluate("navigator.clipboard.readText()") == LONG_ANSWER


async def test_the_list_has_room_for_titles_and_the_charts_totals_never_touch(show):
    title = "Work out why the nightly export fails on Sundays"
    written = []
    for number in range(22):
        log = SessionLog(f"night {number}", cwd=f"/srv/trees/{number}", start=START + timedelta(days=number))
        log.prompt(title)
        log.call("Done.", usage=usage(input=100_000, output=90_000_000))
        written.append(log)
    page = await show("/", *written, width=1280)
    assert await is_whole(rows(page, "Sessions").first.get_by_text(title))
    await expect(rows(page, "Sessions").first).to_contain_text("trees/21")

    await page.get_by_role("link", name="Usage").click()
    await expect(page.locator(".column-plot > button")).to_have_count(22)
    overflows = "columns => columns.some((each) => each.firstChild.offsetWidth > each.offsetWidth)"
    assert not await page.locator(".column-plot > button").evaluate_all(overflows)


async def test_a_phone_shows_the_end_of_a_path_and_tokens_where_there_is_no_price(show):
    log = SessionLog("unpriced", model="homegrown-7b")
    log.prompt("Read it.")
    log.call("Reading.", tool("Read", "Words. " * 50, file_path=f"/srv/shop/{DEEP_FILE}"))
    log.call("Read.")
    page = await show("/", log, width=400)
    await expect(rows(page, "Sessions").get_by_text("tokens")).to_be_visible()

    await page.get_by_role("link", name="Usage").click()
    assert await is_whole(rows(page, "Subjects").get_by_text("totals.tsx", exact=True))


async def test_on_a_phone_an_answers_cost_keeps_its_room(site, open_page):
    page = await open_page(address(site, logs.profiled(), "/turns?mode=chat"), width=400)
    figures = page.locator(".said[data-kind=MODEL_CALL] .figures").first
    await expect(figures).to_contain_text("$")
    await expect(page.locator(".said .text-controls").first).to_be_attached()
    assert await is_whole(figures)
