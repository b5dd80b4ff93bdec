"""An import is a job with an outcome, and sends no more than it needs."""

import base64
import io
import re
import zipfile

import pytest
from playwright.async_api import expect

from tests.browser.test_importing import choose, drop
from tests.browser.views import button, rows, section
from tests.builders import codex
from tests.builders.claude_code import SessionLog
from tests.support.lens import EXAMPLES
from tests.support.processes import run, serving
from tests.support.zips import zipped
from turnlens.settings import Settings

# Records each upload's files. `held` makes an import stall in "upload", lose its "answer", or fail on the "network".
_WATCH_UPLOADS = """() => {
  const { send } = XMLHttpRequest.prototype;
  window.uploads = [];
  XMLHttpRequest.prototype.send = async function (form) {
    const files = [...form.values()].filter((each) => each.name);
    const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer()).toBase64()];
    uploads.push(Object.fromEntries(await Promise.all(files.map(read))));
    const isImport = form.get("operations").includes("importFiles");
    if (isImport && window.held === "answer") this.onload = null;
    if (isImport && window.held === "upload") this.abort = () => this.onabort();
    else if (isImport && window.held === "network") this.onerror();
    else send.call(this, form);
  };
}"""


@pytest.fixture
def server(store):
    with serving(store) as running:
        yield running


@pytest.fixture
async def page(server, open_page):
    page = await open_page(f"{server.url}/?import=1")
    await button(page, "Choose files").wait_for()
    await page.evaluate(_WATCH_UPLOADS)
    return page


def errand(name):
    log = SessionLog(name)
    log.prompt(f"Fetch the {name}.")
    log.call("On my way.")
    log.prompt(f"In the middle of the {name}.")
    log.call("Nearly there.")
    log.call("Done.")
    return log


async def uploads(page):
    found = await page.evaluate("uploads")
    return [{name: base64.b64decode(data) for name, data in each.items()} for each in found]


def activity(page):
    return section(page, "Imports and deletions")


async def test_only_the_ticked_sessions_are_sent_and_as_they_were_read(page, tmp_path):
    home, milk, eggs = tmp_path / "home", errand("milk"), errand("eggs")
    path = milk.write(home / ".claude/projects")
    eggs.write(home / ".claude/projects")
    rollout, other = codex.Rollout(), codex.Rollout(thread_id="0199aaaa-bbbb-7ccc-8ddd-eeeeffff0000")
    for each, title in ((rollout, "Wanted title"), (other, "Private title")):
        each.prompt("Hello.")
        each.answer("Hello.", codex.spend(100))
        each.write(home / ".codex")
        codex.write_title(home / ".codex", each, title)
    (home / ".codex/history.jsonl").write_text('{"session_id": "a", "ts": 1, "text": "All that was typed."}\n')
    await choose(page, "Choose a folder", home)
    await page.get_by_label("Fetch the milk.").check()
    await page.get_by_label("Wanted title").check()
    await expect(rows(page, "Sessions found").filter(has_text="Wanted title")).to_contain_text("Codex")

    as_read = path.read_bytes()
    milk.call("And one more thing.")
    milk.write(home / ".claude/projects")
    await button(page, "Import 2 sessions").click()

    await expect(page.get_by_role("dialog")).to_contain_text("2 sessions imported.")
    preview, sent = await uploads(page)
    assert b"In the middle" not in b"".join(preview.values())
    assert not any("history" in name for name in preview)
    assert len(sent) == 3 and sent[path.relative_to(tmp_path).as_posix()] == as_read
    assert b"Private title" not in sent["home/.codex/session_index.jsonl"]

    await button(page, "Import more").click()
    await choose(page, "Choose a folder", home)
    await expect(rows(page, "Sessions found").filter(has_text="milk")).to_contain_text("has more")
    await expect(rows(page, "Sessions found").filter(has_text="Wanted title")).to_contain_text("stored")


async def test_of_a_zip_only_the_ticked_session_is_sent_and_a_bad_zip_is_named(page, tmp_path):
    milk = errand("milk")
    (tmp_path / "logs.zip").write_bytes(zipped(milk.files() | errand("eggs").files() | {"auth.json": b"{}"}))
    (tmp_path / "torn.zip").write_bytes(b"PK not a zip")
    await choose(page, "Choose files", [tmp_path / "logs.zip", tmp_path / "torn.zip"])
    await expect(page.get_by_role("alert")).to_contain_text("Cannot unpack torn.zip")
    await page.get_by_label("Fetch the milk.").check()
    await button(page, "Import 1 session").click()

    await expect(page.get_by_role("dialog")).to_contain_text("1 session imported.")
    with zipfile.ZipFile(io.BytesIO((await uploads(page))[1]["logs.zip"])) as sent:
        assert {name: sent.read(name) for name in sent.namelist()} == milk.files()

    await page.reload()
    await expect(page.get_by_role("dialog")).to_contain_text("1 session imported.")
    await expect(page.get_by_role("dialog")).to_contain_text("Cannot unpack torn.zip")


async def test_every_example_is_stored_as_the_command_would_store_it(page, store, tmp_path):
    await choose(page, "Choose a folder", EXAMPLES)
    await page.get_by_label("Select all").check()
    await page.get_by_role("button", name=re.compile(r"Import \d+ sessions")).click()
    await expect(page.get_by_role("dialog", name="Import finished")).to_be_visible()

    direct = Settings(tmp_path / "direct", None)
    assert run(direct, "import", "--all", EXAMPLES).status == 0
    query = """{ sessions(orderBy: COST) { nodes { taskId label project warnings { code } totals { cost turnCount }
        turns { nodes { contextProvenance inputMessagesCount } } } } }"""
    assert run(store, "query", query).out == run(direct, "query", query).out


async def test_the_receipt_outlives_the_dialog_a_reload_and_a_second_drop(page):
    await page.evaluate("held = 'answer'")
    await page.route("**/graphql", lambda route: route.abort() if is_status(route) else route.fallback())
    await drop(page, "milk.zip", zipped(errand("milk").files()))
    await button(page, "Import 1 session").click()
    await page.keyboard.press("Escape")
    await expect(activity(page).get_by_role("progressbar")).to_be_visible()
    await expect(rows(page, "Sessions")).to_have_count(1)

    await page.unroute("**/graphql")
    await page.reload()
    await expect(activity(page)).to_contain_text("1 session imported.")
    await drop(page, "eggs.zip", zipped(errand("eggs").files()))
    await button(page, "Import 1 session").click()
    await button(page, "Done").click()

    await button(activity(page), "Receipt").click()
    await expect(rows(page, "Imported")).to_contain_text("Fetch the milk.")
    await button(page, "Done").click()
    await expect(activity(page)).to_have_count(0)


def is_status(route):
    return "importJob" in (route.request.post_data_buffer or b"").decode(errors="replace")


@pytest.mark.parametrize(("held", "said"), [("network", "The server did not answer"), ("upload", "was cancelled")])
async def test_a_failed_or_cancelled_upload_keeps_the_ticks(page, held, said):
    await page.evaluate("(value) => held = value", held)
    await drop(page, "logs.zip", zipped(errand("milk").files() | errand("eggs").files()))
    await page.get_by_label("Fetch the eggs.").check()
    await button(page, "Import 1 session").click()
    if held == "upload":
        await page.wait_for_function("() => uploads.length === 2")
        await button(page, "Cancel").click()

    await expect(page.get_by_role("alert")).to_contain_text(said)
    await expect(page.get_by_label("Fetch the eggs.")).to_be_checked()
    await page.evaluate("held = null")
    await button(page, "Import 1 session").click()
    await expect(rows(page, "Imported")).to_contain_text("Fetch the eggs.")


async def test_a_long_receipt_opens_and_says_which_sessions_the_list_hides(page):
    silent = SessionLog("silent")
    silent.local_command("status", "All is well.")
    files = [log.files() for log in (silent, *(errand(f"item {number}") for number in range(11)))]
    await drop(page, "logs.zip", zipped({name: data for each in files for name, data in each.items()}))
    await page.get_by_label("Select all").check()
    await button(page, "Import 12 sessions").click()

    await expect(page.get_by_role("dialog")).to_contain_text("1 has no prompt")
    await button(page, "Show 2 more").click()
    await expect(rows(page, "Imported")).to_have_count(12)


async def test_stored_text_is_removed_only_by_its_checkbox_and_the_picker_then_says_so(page, store, tmp_path):
    milk = errand("milk")
    assert run(store, "import", milk.write(tmp_path / "logs")).status == 0
    for option, said in (("^Metadata only", "tick “Remove text”"), ("^Remove text", "1 session imported.")):
        await drop(page, "logs.zip", zipped(milk.files()))
        await page.get_by_label(re.compile(option)).check()
        await button(page, "Import 1 session").click()
        await expect(page.get_by_role("dialog", name="Import finished")).to_contain_text(said)

    await drop(page, "logs.zip", zipped(milk.files()))
    await expect(rows(page, "Sessions found")).to_contain_text("metadata only")
