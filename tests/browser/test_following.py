from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.views import address, button, ledger, records, rows, scroll_top, section
from tests.builders.claude_code import SessionLog, lines, tool
from tests.support.processes import started
from turnlens.store.db.database import open_store
from turnlens.store.tables.events import EventKind, announce


class Live:
    """A session in the middle of its work, whose log is being written."""

    def __init__(self, folder):
        self.log = SessionLog("live", start=datetime.now(UTC) - timedelta(minutes=2))
        self.log.prompt("Keep going.")
        self.steps = 0
        for _ in range(40):
            self._call()
        self.path = self.log.write(folder)

    def _call(self):
        self.steps += 1
        self.log.call(f"Step {self.steps}.", tool("Read", f"Page {self.steps}.", file_path="book.txt"))

    def append(self, write=None):
        written = len(self.log.records)
        (write or self._call)()
        with self.path.open("ab") as file:
            file.write(lines(self.log.records[written:]))


@pytest.fixture
def live(store, tmp_path):
    live = Live(tmp_path / "logs")
    with started(store, "serve", "--port", "0", "--watch", tmp_path / "logs") as server:
        live.url = server.url
        yield live


async def test_the_ledger_follows_new_lines_only_while_the_reader_is_at_its_end(live, open_page):
    page = await open_page(address(live.url, live.log, "/turns"))
    await records(page, "Step 3.").click()
    await ledger(page).evaluate("element => element.scrollTop = 50")

    live.append()
    live.append()
    await expect(button(page, "4 new")).to_be_visible()
    assert await scroll_top(ledger(page)) == 50
    await expect(records(page, "Step 3.")).to_have_attribute("aria-selected", "true")

    await button(page, "4 new").click()
    await expect(records(page, "Page 42.")).to_be_in_viewport()
    live.append()
    await expect(records(page, "Page 43.")).to_be_in_viewport()
    await expect(page.get_by_role("button", name=" new")).to_have_count(0)

    await ledger(page).hover()
    await page.mouse.wheel(0, -200)
    await expect(records(page, "Page 43.")).not_to_be_in_viewport()
    live.append()
    await expect(button(page, "2 new")).to_be_visible()
    await expect(records(page, "Page 43.")).not_to_be_in_viewport()


async def test_the_chat_follows_too(live, open_page):
    page = await open_page(address(live.url, live.log, "/turns?mode=chat"))
    await expect(page.get_by_text("Step 1.")).to_be_visible()
    live.append()
    await button(page, "2 new").click()
    await expect(page.get_by_text("Step 41.")).to_be_in_viewport()

    live.append(lambda: live.log.call("A long answer.\n\n" * 60 + "Its last line."))

    await expect(section(page, "Conversation").get_by_text("Its last line.")).to_be_in_viewport()


async def test_the_list_and_the_header_say_that_a_session_is_running_and_then_that_it_failed(live, open_page):
    listing = await open_page(live.url)
    session = await open_page(address(live.url, live.log))
    header = session.locator(".session-head")
    await expect(rows(listing, "Sessions")).to_contain_text("running")
    await expect(header).to_contain_text("running")

    live.append(live.log.failed_call)

    await expect(rows(listing, "Sessions")).to_contain_text("failed")
    await expect(header).to_contain_text("failed")


async def test_a_hidden_tab_hangs_up_and_catches_up_when_shown(live, open_page):
    page = await open_page(address(live.url, live.log, "/turns"))
    witness = await open_page(page.url)
    await expect(page.get_by_text("81 records")).to_be_visible()
    set_hidden = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""

    async with page.expect_event("requestfailed", lambda request: "StoreEvents" in request.post_data):
        await page.evaluate(set_hidden, True)
    live.append()
    await expect(witness.get_by_text("83 records")).to_be_visible()
    await expect(page.get_by_text("81 records")).to_be_visible()

    await page.evaluate(set_hidden, False)
    await expect(page.get_by_text("83 records")).to_be_visible()


async def test_the_progress_of_an_import_by_another_process_is_shown(store, live, open_page):
    page = await open_page(live.url)
    live.append(live.log.failed_call)
    await expect(rows(page, "Sessions")).to_contain_text("failed")  # So the page is listening.

    async def report(done):
        sessions = {"session_count": 8, "done_session_count": done, "byte_count": 800, "done_byte_count": 100 * done}
        progress = {"import_id": "other", "finished": done == 8, **sessions}
        async with open_store(store) as opened:
            await opened.write(lambda db: announce(db, EventKind.IMPORT_PROGRESS, **progress))

    await report(3)
    await expect(page.get_by_role("banner")).to_contain_text("Importing 3 of 8")
    await report(8)
    await expect(page.get_by_role("progressbar")).to_have_count(0)
