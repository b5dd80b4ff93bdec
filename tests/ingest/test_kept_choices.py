"""Whether a session's text is kept belongs to the session. Only a person changes that, and says so."""

import sys
from functools import partial

import pytest

from tests.builders import codex
from tests.builders.claude_code import SessionLog, agent
from tests.support.processes import run, type_at_terminal
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.watching.watch import Watcher
from turnlens.ingest.workers.retention import Retention
from turnlens.settings import Settings

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
UPLOAD = "mutation($files: [Upload!]!) { importFiles(files: $files %s) { errors { code } warnings { code } } }"


def conversation():
    log = SessionLog()
    log.prompt("Find the walrus.")
    log.call("Asking.", agent("Look.", lambda helper: helper.call("A narwhal instead.")))
    return log


async def one_round(lens, retention):
    watcher = Watcher(lens.service.importer, [lens.logs], None, lambda _: True, ImportOptions(retention))
    receipts = watcher.receipts()
    try:
        return await anext(receipts)
    finally:
        await receipts.aclose()


@pytest.mark.parametrize("options", [{}, {"force": True}, {"following": True}, {"keep_secrets": True}])
async def test_a_later_import_keeps_to_metadata_only(lens, options):
    log = conversation()
    await lens.add(log, metadata_only=True)
    assert (await lens.add(log)).unchanged_count == 1
    log.prompt("And the penguin?")
    assert (await lens.add(log, **options)).imported_count == 1
    assert await lens.session(log, "metadataOnly totals { promptCount }") == {
        "metadataOnly": True,
        "totals": {"promptCount": 3},
    }
    assert await lens.search("walrus") == await lens.search("penguin") == []


async def test_text_is_added_only_when_asked_for_and_never_by_a_watcher(lens):
    log = conversation()
    await lens.add(log, metadata_only=True)
    log.prompt("More.")
    log.write(lens.logs)
    assert (await one_round(lens, Retention(add_text=True))).imported_count == 1
    assert await lens.search("walrus") == []
    answer = await lens.upload(UPLOAD % "addText: true", log.files())
    assert answer["data"]["importFiles"] == {"errors": [], "warnings": [{"code": "TEXT_ADDED"}]}
    assert await lens.search("walrus") != []


async def test_stored_text_is_removed_only_when_asked_for_and_never_by_a_watcher(lens):
    log = conversation()
    await lens.add(log)
    main_log = dict([next(iter(log.files().items()))])
    answer = await lens.upload(UPLOAD % "metadataOnly: true force: true", main_log)
    assert answer["data"]["importFiles"]["errors"] == [{"code": "WOULD_REMOVE_TEXT"}]
    assert [each.code for each in (await one_round(lens, Retention(remove_text=True))).errors] == ["WOULD_REMOVE_TEXT"]
    assert await lens.search("narwhal") != []

    answer = await lens.upload(UPLOAD % "removeText: true", main_log)
    assert {"code": "TEXT_REMOVED"} in answer["data"]["importFiles"]["warnings"]
    assert await lens.search("narwhal") == []
    assert await lens.session(log, "metadataOnly subagentCount") == {"metadataOnly": True, "subagentCount": 1}


@pytest.mark.parametrize("subagent_first", [False, True])
async def test_the_choice_holds_for_a_part_that_arrives_by_itself(lens, tmp_path, subagent_first):
    first, second = codex.example()[:: -1 if subagent_first else 1]
    await lens.import_paths(first.write(tmp_path / "first"), metadata_only=True)
    assert (await lens.import_paths(second.write(tmp_path / "second"))).errors == []
    second.write(tmp_path / "first")
    assert (await lens.import_paths(tmp_path / "first")).errors == []
    assert await lens.search("Searching") == []
    assert (await lens.import_paths(tmp_path / "first")).imported_count == 0
    assert (await lens.query("{ stats { llmCallCount } }"))["stats"] == {"llmCallCount": 8}
    await lens.import_paths(tmp_path / "first", add_text=True)
    assert len(await lens.search("Searching")) == len(await lens.everything()) == 1


async def test_a_subagent_that_was_deleted_by_itself_stays_out_of_its_parent(lens):
    main, scout = codex.example()
    await lens.import_paths(scout.write(lens.logs))
    await lens.query(f'mutation {{ deleteSession(taskId: "{scout.id}") }}')
    main.write(lens.logs)
    for _ in range(2):
        await lens.import_paths(lens.logs, force=True)
        assert await lens.search("Searching") == []
    assert await lens.session(main, "totals { missingTraceCount }") == {"totals": {"missingTraceCount": 1}}


async def test_deleting_a_session_takes_a_subagent_that_was_kept_apart(lens, tmp_path):
    main, scout = codex.example()
    await lens.import_paths(scout.write(tmp_path / "first"), metadata_only=True)
    await lens.import_paths(main.write(tmp_path / "second"))
    await lens.query(f'mutation {{ deleteSession(taskId: "{main.id}") }}')
    assert await lens.everything() == {}


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
@pytest.mark.parametrize(("reply", "status"), [("n", 1), ("y", 0)])
def test_a_terminal_is_asked_before_text_is_removed(tmp_path, reply, status):
    settings, file = Settings(tmp_path / "data"), conversation().write(tmp_path / "logs")
    run(settings, "import", file)
    done = run(settings, "import", "--metadata-only", file, prepare=partial(type_at_terminal, f"{reply}\n"))
    assert (done.status, "may be the only copy. Remove it?" in done.out + done.err) == (status, True)
    assert ("walrus" in run(settings, "sessions").out) == (reply == "n")


async def test_a_watcher_tells_of_each_warning_once(lens):
    log = conversation()
    file = log.write(lens.logs)
    file.write_bytes(file.read_bytes() + b"not json\n")
    watcher = Watcher(lens.service.importer, [lens.logs], None, lambda _: True, ImportOptions())
    receipts = watcher.receipts()
    assert [warning.code for warning in (await anext(receipts)).warnings] == ["SKIPPED_LINES"]
    log.prompt("More.")
    log.write(lens.logs).write_bytes(file.read_bytes() + b"not json\nnor this\n")
    assert (await anext(receipts)).warnings == []
    await receipts.aclose()


async def test_a_listing_is_masked_and_says_what_is_kept(lens):
    log = SessionLog()
    log.prompt("x" * 1980 + f" {TOKEN} is the key.")
    log.title(f"About {TOKEN}")
    await lens.add(log, metadata_only=True)
    query = "mutation($files: [Upload!]!) { previewFiles(files: $files) { firstQuery title metadataOnly } }"
    [listed] = (await lens.upload(query, log.files()))["data"]["previewFiles"]
    assert "ghp_" not in listed["firstQuery"]
    assert (listed["title"], listed["metadataOnly"]) == ("About [masked]", True)


async def test_a_new_fork_of_a_metadata_only_session_keeps_no_text_until_asked(lens):
    original = SessionLog("original")
    original.prompt("About zanzibar.")
    original.call("Yes.")
    fork = original.fork("fork")
    fork.prompt("More.")
    await lens.add(original, metadata_only=True)
    assert [each.code for each in (await lens.add(fork)).warnings] == ["TEXT_WITHHELD"]
    assert await lens.search("zanzibar") == []
    await lens.add(fork, add_text=True)
    assert await lens.search("zanzibar") != []
