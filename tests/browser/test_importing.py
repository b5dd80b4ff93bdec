import base64
import re
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, inspector, records, rows, section, tab
from tests.builders import opencode
from tests.builders.claude_code import SessionLog
from tests.support.lens import EXAMPLES
from tests.support.processes import run, serving
from tests.support.zips import zipped

_DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""

_RECORD_UPLOADS = """() => {
  const { send } = XMLHttpRequest.prototype;
  window.uploaded = [];
  XMLHttpRequest.prototype.send = function (form) {
    uploaded.push(...[...form.values()].flatMap((each) => each.name ?? []));
    send.call(this, form);
  };
}"""


@pytest.fixture
def server(store):
    with serving(store) as running:
        yield running


@pytest.fixture
async def page(server, open_page):
    page = await open_page(server.url)
    await expect(page.get_by_text("No sessions yet")).to_be_visible()
    return page


async def drop(page, name, content):
    await page.evaluate(_DROP, [name, base64.b64encode(content).decode()])


async def choose(page, what, paths):
    async with page.expect_file_chooser() as chooser:
        await button(page, what).click()
    await (await chooser.value).set_files(paths)


async def test_a_dropped_zip_of_claude_code_logs_is_imported_with_its_subagents(page):
    archive = zipped(logs.profiled().files() | {"notes.txt": b"Not a log."})
    await drop(page, "logs.zip", archive)
    await button(page, "Import 1 session").click()

    receipt = page.get_by_role("dialog", name="Import finished")
    await expect(receipt).to_contain_text("1 session imported.")
    await button(receipt, "1 other file left out").click()
    await expect(receipt).to_contain_text("logs.zip/notes.txt not a session log, and not uploaded")
    await receipt.get_by_role("link", name="Audit the warehouse ledger.").click()
    await expect(tab(page, "Subagents")).to_have_text("Subagents 2")


@pytest.mark.parametrize(
    ("locale", "labels"),
    [("en-US", ("Import logs", "Choose a folder", "not uploaded")), ("zh-CN", ("导入日志", "选择文件夹", "未上传"))],
)
async def test_credentials_in_a_folder_never_leave_the_browser(server, open_page, tmp_path, locale, labels):
    folder, log = tmp_path / "home", SessionLog()
    log.prompt("Fix the cart.")
    log.call("Fixed.")
    log.write(folder / ".claude" / "projects")
    private = [".claude/.credentials.json", ".claude/settings.json", "shop/.ENV.local", "moved/auth.json"]
    private += ["moved/config.toml", "kun/secret.key", "kun/credentials/team/key"]
    for name in (*private, "shop/notes/config.toml"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("made up")
    page = await open_page(server.url, locale=locale)
    await page.evaluate(_RECORD_UPLOADS)
    await button(page, labels[0]).click()
    await choose(page, labels[1], folder)

    await expect(page.get_by_role("dialog").get_by_role("link", name="Fix the cart.")).to_be_visible()
    for name in private:
        await expect(page.get_by_text(labels[2]).first).to_contain_text(f"home/{name}")
    assert {name.rpartition("/")[2] for name in await page.evaluate("uploaded")} == {f"{log.id}.jsonl"}


async def test_an_opencode_database_offers_a_picker_and_imports_only_what_is_picked(page, tmp_path):
    sessions = [opencode.Session(f"ses_{name}", title=f"All the {name}") for name in ("apples", "pears", "plums")]
    for session in sessions:
        session.user(f"Count the {session.id[4:]}.")
        session.assistant("Seven.")
    opencode.write_database(tmp_path / "opencode.db", sessions)
    await button(page, "Import logs").click()
    await choose(page, "Choose files", tmp_path / "opencode.db")

    await page.get_by_label("All the apples").check()
    await page.get_by_label("All the plums").check()
    await button(page, "Import 2 sessions").click()
    await button(page, "Done").click()

    await expect(rows(page, "Sessions")).to_have_count(2)
    await expect(rows(page, "Sessions").filter(has_text="ses_pears")).to_have_count(0)


async def test_a_kun_folder_is_imported_under_a_user(page):
    await button(page, "Import logs").click()
    await page.get_by_label("File under the user").fill("night-shift")
    await choose(page, "Choose a folder", EXAMPLES / "kun")
    await button(page, "Done").click()

    await expect(rows(page, "Sessions")).to_have_text([re.compile("Daily report.*Kun.*night-shift")])


async def test_a_file_that_is_no_log_is_named_in_the_refusal(page, tmp_path):
    (tmp_path / "recipe.txt").write_text("Two eggs.")
    await button(page, "Import logs").click()
    await choose(page, "Choose files", tmp_path / "recipe.txt")

    await expect(page.get_by_role("alert")).to_contain_text("recipe.txt")


async def test_logs_in_their_usual_place_can_be_picked_as_metadata_only(page, own_home):
    logs.profiled().write(own_home / ".claude/projects")
    await button(page, "Import logs").click()
    await page.get_by_label(re.compile("^Metadata only")).check()
    await section(page, "On this computer").get_by_role("button", name="Claude Code").click()
    await page.get_by_label("Select all").check()
    await button(page, "Import 1 session").click()
    await rows(page, "Imported").get_by_role("link").click()

    await tab(page, "Turns").click()
    await records(page, "not captured").first.click()
    await expect(inspector(page)).to_contain_text("Not captured")


async def test_evicted_text_says_so_and_comes_back_with_a_new_import(store, server, open_page, tmp_path):
    path = logs.profiled().write(tmp_path / "logs")
    assert run(store, "import", path).status == 0
    page = await open_page(address(server.url, logs.profiled(), "/turns"))
    await records(page).first.click()
    await expect(section(page, "Text")).to_contain_text("Audit the warehouse ledger.")

    assert run(store, "prune", "--max-total", "1").status == 0
    await expect(section(page, "Text")).to_contain_text("Removed from the store")

    assert run(store, "import", path).status == 0
    await expect(section(page, "Text")).to_contain_text("Audit the warehouse ledger.")


async def test_deleting_asks_first(store, page, tmp_path):
    assert run(store, "import", logs.captured().write(tmp_path / "logs")).status == 0
    await button(page, "Delete session").click()
    await button(page, "Cancel").click()
    await expect(rows(page, "Sessions")).to_have_count(1)

    await button(page, "Delete session").click()
    await button(page, "Delete").click()

    await expect(page.get_by_text("No sessions yet")).to_be_visible()


async def test_a_dropped_log_waits_for_its_options_and_its_receipt_is_not_lost(page):
    log = SessionLog("titled")
    log.prompt("Count the crates.")
    log.call("Nine.", model="homegrown-7b")
    log.title("Stocktaking")
    await drop(page, "logs.zip", zipped(log.files()))
    await expect(rows(page, "Sessions found")).to_contain_text("Stocktaking")
    await expect(page.get_by_role("dialog").get_by_text("as CSV")).to_have_count(0)
    await page.get_by_label(re.compile("^Metadata only")).check()
    await button(page, "Import 1 session").click()

    receipt = page.get_by_role("dialog", name="Import finished")
    await expect(receipt).to_contain_text("To give a model a price, run turnlens prices --update")
    await page.mouse.click(5, 500)
    await rows(page, "Imported").get_by_role("link").click()
    await tab(page, "Turns").click()
    await expect(records(page).first).to_contain_text("not captured")
    await page.go_back()
    await page.go_back()
    await expect(receipt).to_contain_text("1 session imported.")

    await button(page, "Done").click()
    await button(page, "Import").click()
    await expect(button(page, "Choose files")).to_be_visible()


async def test_the_receipt_puts_new_sessions_before_unchanged_ones(store, page, tmp_path):
    known, fresh = logs.with_gaps()[0], logs.profiled()
    assert run(store, "import", known.write(tmp_path / "logs")).status == 0
    await drop(page, "logs.zip", zipped(known.files() | fresh.files()))
    await page.get_by_label("Select all").check()
    await button(page, "Import 2 sessions").click()

    await expect(rows(page, "Imported")).to_have_text([re.compile("Audit.*new"), re.compile("gaps.*unchanged")])


async def test_a_missing_wal_is_named_before_anything_is_stored(page, tmp_path):
    session = opencode.Session("ses_apples")
    session.user("Count the apples.")
    session.assistant("Seven.")
    with closing(opencode.open_database(tmp_path / "opencode.db")) as database:
        opencode.save(database, [session])
    await button(page, "Import logs").click()
    await choose(page, "Choose files", tmp_path / "opencode.db")

    picker = page.get_by_role("dialog", name="Choose sessions")
    await expect(picker.get_by_role("alert")).to_contain_text("opencode.db came without opencode.db-wal")
    await expect(page.get_by_text("No sessions yet")).to_be_visible()
