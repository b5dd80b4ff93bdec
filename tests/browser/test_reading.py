"""Keeping the reader's place, and showing what was written, in a session with long answers."""

import re
from functools import cache

import pytest
from playwright.async_api import expect

from tests.browser.views import address, button, inspector, ledger, records, scroll_top, section, selected, tab
from tests.builders.claude_code import SessionLog, agent, image, tool
from tests.support.processes import run, serving
from turnlens.settings import Settings

TYPED = "Fix __init__.py, where 2*3*4 is wrong:\n- old line\n+ new line"
PIXEL = (
    b"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"
)
MATCH_IS_IN_VIEW = """panel => [...(CSS.highlights.get("found") ?? [])].some((range) => {
  const [match, view] = [range.getBoundingClientRect(), panel.getBoundingClientRect()];
  return panel.contains(range.startContainer) && match.top >= view.top && match.bottom <= view.bottom;
})"""


def answer(number):
    paragraphs = [f"Answer {number}, paragraph {each}." for each in range(1, 10 + number % 5 * 12)]
    return "\n\n".join([f"**Answer {number} begins.**", *paragraphs, f"It ends with marker{number}x."])


@cache
def wordy():
    def help_out(helper):
        for number in range(1, 6):
            helper.call(f"Helping {number}.")

    log = SessionLog("wordy")
    log.prompt(TYPED)
    log.call("Delegating.", agent("Help.", help_out))
    unchanged = tool(
        "Edit", "No changes.", error=True, file_path="a.py", old_string="same text", new_string="same text"
    )
    log.call("Editing.", unchanged, tool("Read", [image(PIXEL, "image/gif")], file_path="dot.gif"))
    log.call("Lengthy words. " * 1500 + "Last words.", thinking="Deep thought. " * 1500 + "Last thought.")
    log.prompt("Go on.")
    for number in range(4, 71):
        log.call(answer(number), tool("Read", f"Result{number}y.", file_path=f"{number}.txt", error=number == 30))
    log.call("Finished.")
    return log


@pytest.fixture(scope="module")
def turns(tmp_path_factory):
    """The address of the session's Turns tab."""
    folder = tmp_path_factory.mktemp("reading")
    settings = Settings(folder / "data", None)
    wordy().write(folder / "logs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))
        assert run(settings, "import", "--all", folder / "logs").status == 0
        with serving(settings) as server:
            patch.undo()
            yield address(server.url, wordy(), "/turns")


def chat(page):
    return section(page, "Conversation")


async def find(page, text):
    await page.get_by_label("Find text").fill(text)
    await page.keyboard.press("Enter")


async def scroll_to(element, top):
    await element.evaluate(
        "(element, top) => new Promise((done) => { element.onscroll = () => done(); element.scrollTop = top; })", top
    )


async def match_comes_into_view(page, panel):
    await page.wait_for_function(MATCH_IS_IN_VIEW, arg=await panel.element_handle())


@pytest.mark.parametrize("way", ["find", "strip", "filter"])
async def test_back_returns_to_where_the_reader_was(turns, open_page, way):
    page = await open_page(turns)
    await scroll_to(ledger(page), 2400)

    if way == "find":
        await find(page, "#10")
    elif way == "strip":
        await page.get_by_role("img", name="Every record").click(position={"x": 200, "y": 22})
    else:
        await button(page, "Errors").click()
    await expect(records(page, "Answer 60 begins")).to_have_count(0)
    await page.go_back()

    await expect(records(page, "Answer 60 begins")).to_be_in_viewport()
    assert await scroll_top(ledger(page)) == 2400


async def test_a_link_shows_its_record_every_time_and_a_tab_resumes(turns, open_page):
    page = await open_page(turns)
    await records(page, "Answer 5 begins").click()
    link = page.url
    await scroll_to(ledger(page), 2400)

    await tab(page, "Overview").click()
    await tab(page, "Turns").click()
    await expect(records(page, "Answer 60 begins")).to_be_in_viewport()

    await page.goto("about:blank")
    await page.goto(link)
    await expect(selected(page)).to_be_in_viewport()


async def test_back_restores_the_inspector(turns, open_page):
    page = await open_page(turns)
    await records(page, "Answer 9 begins").click()
    await inspector(page).get_by_role("button", name=re.compile("^Output")).click()
    ending = inspector(page).locator(".markdown p", has_text="marker9x")
    await ending.scroll_into_view_if_needed()

    await records(page, "Result5y").click()
    await page.go_back()

    await expect(ending).to_be_in_viewport()


async def test_a_filter_keeps_the_selected_row_in_view(turns, open_page):
    page = await open_page(turns)
    await find(page, "Result30y")
    await expect(selected(page)).to_contain_text("Result30y")

    for name, total in [("Errors", "2 of"), ("Errors", "76 model calls"), ("Tools", "70 of")]:
        await button(page, name).click()
        await expect(page.locator(".pager")).to_contain_text(total)
        await expect(selected(page)).to_be_in_viewport()


async def test_a_call_number_means_the_current_agents_call_and_a_filter_that_hides_it_is_named(turns, open_page):
    page = await open_page(turns)
    await find(page, "#4")
    await expect(selected(page)).to_contain_text("Answer 4 begins")
    await page.keyboard.press("Enter")
    await expect(selected(page)).to_contain_text("Helping 4.")

    await button(page, "Errors").click()
    await find(page, "#40")
    await expect(page.get_by_text("The filters hide call #40.")).to_be_visible()
    await button(page, "Show all records").click()
    await expect(selected(page)).to_contain_text("Answer 40 begins")
    await expect(selected(page)).to_be_in_viewport()


async def test_chat_brings_a_call_a_match_and_a_folded_step_into_view(turns, open_page):
    page = await open_page(f"{turns}?mode=chat")
    await find(page, "#58")
    await expect(chat(page).get_by_text("Answer 58 begins.")).to_be_in_viewport()

    await find(page, "marker24x")
    await match_comes_into_view(page, chat(page))
    await match_comes_into_view(page, inspector(page).locator(".inspector-body"))

    await find(page, "Result44y")
    await expect(chat(page).get_by_text("Result44y")).to_be_in_viewport()

    await find(page, "Last thought")
    await expect(chat(page)).to_contain_text("Last thought.")
    await match_comes_into_view(page, chat(page))


async def test_scrolling_up_in_chat_skips_nothing(turns, open_page):
    page = await open_page(f"{turns}?mode=chat")
    await expect(chat(page).get_by_text("Delegating.")).to_be_visible()
    await scroll_to(chat(page), 10**7)
    await expect(chat(page).get_by_text("Finished.")).to_be_in_viewport()

    moves = await chat(page).evaluate("""async (list) => {
      const frame = () => new Promise(requestAnimationFrame);
      const moves = [];
      for (let step = 0; step < 60; step++) {
        const top = (element) => element.getBoundingClientRect().top;
        const line = [...list.querySelectorAll(".markdown p")].find((each) => top(each) > top(list));
        const before = top(line);
        list.scrollTop -= 400;
        do await frame().then(frame); while (list.querySelector(".said-pending"));
        moves.push(top(line) - before);
      }
      return moves;
    }""")

    assert moves == pytest.approx([400] * 60, abs=3)


async def test_chat_shows_all_that_was_written(turns, open_page):
    page = await open_page(f"{turns}?mode=chat")
    assert await chat(page).locator("[data-kind=PROMPT] pre").first.text_content() == TYPED

    await chat(page).get_by_role("button", name=re.compile("^2 tool calls")).click()
    await expect(chat(page).get_by_role("img", name="Attachment 1")).to_be_attached()

    await button(chat(page), "Reasoning").click()
    await expect(chat(page).get_by_text("Only the first 20,000 characters are shown.")).to_have_count(2)
    await button(chat(page), "Read all of the reasoning").click()
    await expect(chat(page)).to_contain_text("Last thought.")
    await expect(chat(page)).to_contain_text("Last words.")


async def test_the_inspector_opens_every_message_whole_and_copies_an_answer(turns, open_page):
    page = await open_page(turns, permissions=["clipboard-read", "clipboard-write"])
    await records(page, "No changes.").click()
    await expect(section(page, "Arguments").get_by_text("same text")).to_have_count(2)

    await find(page, "#43")
    await expect(selected(page)).to_contain_text("Answer 43 begins. Answer 43, paragraph 1.")
    await button(page, "Open all").click()
    await expect(inspector(page).get_by_role("list", name="Input messages")).to_contain_text("marker42x")

    output = inspector(page).locator(".call-output")
    await button(output, "Raw").click()
    await expect(output).to_contain_text("**Answer 43 begins.**")
    await button(output, "Copy").click()
    assert await page.evaluate("navigator.clipboard.readText()") == answer(43)


async def test_the_opening_of_a_long_message_keeps_its_lines(turns, open_page):
    page = await open_page(turns)
    await find(page, "#43")
    message = inspector(page).get_by_role("list", name="Added messages").get_by_role("listitem").first
    await expect(message.get_by_role("button", name="characters")).to_be_visible()

    assert "begins.**\n\nAnswer 42, paragraph 1.\n\n" in await message.inner_text()
