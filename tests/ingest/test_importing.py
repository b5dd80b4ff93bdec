"""Receipts, and what importing again does."""

import os
import zipfile

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, agent, tool, usage
from tests.support.processes import workers_of
from turnlens.ingest.importing import importer
from turnlens.ingest.workers import job
from turnlens.sources.claude_code import ADAPTER

IMPORT = """mutation($files: [Upload!]!, $ids: [String!]) { importFiles(files: $files, sessionIds: $ids) {
  importedCount unchangedCount sessions { taskId subagentCount } errors { code message } files { name outcome } } }"""
PREVIEW = "mutation($files: [Upload!]!) { previewFiles(files: $files) { id firstQuery model isStored } }"


def session(name="session"):
    log = SessionLog(name)
    log.prompt("Go.")
    log.call("Delegating.", tool("Read"), agent("Look.", lambda helper: helper.call("Seen.")), usage=usage(100_000))
    return log


def outcomes(receipt):
    return sorted(file.outcome for file in receipt.files)


async def test_a_receipt_accounts_for_every_file(lens):
    session().write(lens.logs)
    (lens.logs / "notes.txt").write_text("Buy milk.")
    receipt = await lens.import_paths(lens.logs)
    assert (receipt.imported_count, receipt.errors) == (1, [])
    assert outcomes(receipt) == ["ignored", "imported", "imported", "imported"]


async def test_a_file_in_no_format_is_named_with_what_was_expected(lens, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk.")
    receipt = await lens.import_paths(tmp_path / "notes.txt", tmp_path / "absent", session().write(lens.logs))
    assert [error.code for error in receipt.errors] == ["UNRECOGNISED", "NOT_FOUND"]
    assert all(word in receipt.errors[0].message for word in ("notes.txt", "Claude Code", "opencode", "Kun"))
    assert receipt.imported_count == 1


async def test_one_bad_session_never_stops_the_others(lens, monkeypatch):
    bad, read = session("bad"), ADAPTER.read
    monkeypatch.setattr(ADAPTER, "read", lambda found: 1 / 0 if found.task_id == bad.id else read(found))
    receipt = await lens.import_paths(*(log.write(lens.logs) for log in (session("one"), bad, session("two"))))
    assert (receipt.imported_count, [error.code for error in receipt.errors]) == (2, ["INTERNAL"])


async def test_an_unchanged_log_is_not_even_read(lens, monkeypatch):
    await lens.add(session())
    monkeypatch.setattr(ADAPTER, "read", None)
    receipt = await lens.import_paths(lens.logs)
    assert (receipt.unchanged_count, receipt.errors) == (1, [])


async def test_a_new_reader_reads_everything_again(lens, monkeypatch):
    await lens.add(session())
    monkeypatch.setattr(ADAPTER, "version", ADAPTER.version + 1)
    monkeypatch.setattr(ADAPTER, "read", None)
    assert (await lens.import_paths(lens.logs)).failed_count == 1


async def test_worker_processes_store_what_a_thread_does(lens, monkeypatch):
    await lens.add(session("one"), session("two"))
    before = await lens.everything()
    monkeypatch.setattr(importer, "_SMALL_IMPORT_BYTES", 0)
    assert (await lens.import_paths(lens.logs, force=True)).imported_count == 2
    assert await lens.everything() == before


async def test_a_worker_ends_after_a_large_session_to_give_its_memory_back(lens, monkeypatch):
    monkeypatch.setattr(importer, "_SMALL_IMPORT_BYTES", 0)
    await lens.add(session())
    assert len(workers_of(os.getpid())) == 1
    monkeypatch.setattr(job, "LARGE_SESSION_BYTES", 0)
    assert (await lens.import_paths(lens.logs, force=True)).imported_count == 1
    assert workers_of(os.getpid()) == []


async def test_a_log_that_grew_keeps_its_ids(lens):
    log = session()
    await lens.add(log, user="ops")
    before = await lens.turns(log, "id execution { id } toolCalls { id }")
    log.call("Done.")
    assert outcomes(await lens.add(log))[0] == "updated"
    assert (await lens.turns(log, "id execution { id } toolCalls { id }"))[:-1] == before
    assert await lens.session(log, "user") == {"user": "ops"}


async def test_a_log_that_would_lose_turns_is_refused_unless_forced(lens, tmp_path):
    log = session()
    log.call("Done.")
    await lens.add(log)
    before = await lens.everything()
    log.subagents.clear()
    log.records.pop()
    alone = log.write(tmp_path / "elsewhere")
    assert [error.code for error in (await lens.import_paths(alone)).errors] == ["WOULD_LOSE_TURNS"]
    assert await lens.everything() == before
    assert (await lens.import_paths(alone, force=True)).warnings[0].code == "DROPPED_BY_FORCE"
    assert await lens.session(log, "subagentCount") == {"subagentCount": 0}


async def test_a_refused_session_does_not_undo_those_stored_with_it(lens, tmp_path):
    before, refused, after = session("before"), session(), session("after")
    refused.call("Done.")
    await lens.add(refused)
    refused.records.pop()
    receipt = await lens.import_paths(*(log.write(tmp_path / "elsewhere") for log in (before, refused, after)))
    assert (receipt.imported_count, [error.code for error in receipt.errors]) == (2, ["WOULD_LOSE_TURNS"])
    assert (await lens.everything("subagentCount")) == {
        log.id: {"subagentCount": 1} for log in (before, refused, after)
    }


async def test_of_two_copies_in_one_folder_the_larger_is_imported(lens):
    log = session()
    log.write(lens.logs / "old")
    log.call("Done.")
    log.write(lens.logs / "new")
    receipt = await lens.import_paths(lens.logs)
    assert (receipt.imported_count, receipt.errors) == (1, [])
    assert (await lens.calls(log, "contentSummary"))[-1] == {"contentSummary": "Done."}


async def test_two_sources_cannot_share_an_id(lens, tmp_path):
    log = session()
    await lens.add(log)
    twin = opencode.Session(log.id)
    twin.user("Hello.")
    receipt = await lens.import_paths(opencode.write_database(tmp_path / "opencode.db", [twin]))
    assert [error.code for error in receipt.errors] == ["TASK_ID_CLASH"]


async def test_what_an_undo_deleted_from_the_log_still_counts(lens, tmp_path):
    made = opencode.Session("ses_undo")
    made.user("First.")
    made.assistant("Kept.", usage=opencode.tokens(input=100))
    kept = len(made.messages)
    made.user("A mistake.")
    task = made.delegate(made.child("ses_child"), "Look.", "Seen.")
    made.assistant("Undone.", tools=[opencode.Tool("read", {"filePath": "a"}, "old text"), task])
    database = opencode.write_database(tmp_path / "opencode.db", [made])
    await lens.import_paths(database)
    spent = (await lens.session(made, "totals { usage { input } }"))["totals"]["usage"]["input"]

    del made.messages[kept:]
    for step in (1, 2):  # The undone turns also outlive the imports after the first.
        made.user("Instead.")
        made.assistant("New.", usage=opencode.tokens(input=1000))
        assert (await lens.import_paths(opencode.write_database(database, [made]))).errors == []
        found = await lens.session(made, "totals { usage { input } } bridges { responseContent }")
        assert found == {"totals": {"usage": {"input": spent + 1000 * step}}, "bridges": [{"responseContent": "Seen."}]}
    fields = "undone contentSummary toolCalls { result } inputMessages { nodes { preview } }"
    undone = [turn for turn in await lens.turns(made, fields) if turn["undone"]]
    assert [turn["contentSummary"] for turn in undone] == ["A mistake.", "Undone."]
    assert undone[1]["toolCalls"][0] == {"result": "old text"}
    assert [each["preview"] for each in undone[1]["inputMessages"]["nodes"]] == ["First.", "Kept.", "A mistake."]


async def test_a_price_is_frozen_until_its_usage_changes(lens):
    log = SessionLog(model="claude-haiku-4-5")
    log.prompt("Go.")
    log.call("Old.", usage=usage(100_000))
    growing = log.call("Growing.", usage=usage(100_000))
    await lens.add(log)
    (lens.store.settings.data_dir / "prices.toml").write_text('[models."claude-*"]\ninput = 10\noutput = 0')
    growing["message"]["usage"]["output_tokens"] = 50
    log.call("New.", usage=usage(100_000))
    await lens.add(log)
    assert [call["cost"] for call in await lens.calls(log, "cost")] == pytest.approx([0.1, 1, 1])
    assert (await lens.session(log, "totals { cost }"))["totals"]["cost"] == pytest.approx(2.1)


async def test_a_zip_imports_as_its_folder_does(lens, tmp_path):
    log = session()
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        for name, data in log.files().items():
            archive.writestr(f"projects/-srv-shop/{name}", data)
    receipt = await lens.import_paths(tmp_path / "logs.zip")
    assert all(file.name.startswith(f"{tmp_path}/logs.zip/projects/") for file in receipt.files)
    assert (await lens.add(log)).unchanged_count == 1


async def test_an_upload_matches_companions_under_bare_names(lens):
    log = session()
    files = {name.rpartition("/")[2]: data for name, data in log.files().items()} | {"notes.txt": b"Buy milk."}
    receipt = (await lens.upload(IMPORT, files))["data"]["importFiles"]
    assert receipt["sessions"] == [{"taskId": log.id, "subagentCount": 1}]
    assert [error["code"] for error in receipt["errors"]] == ["UNRECOGNISED"]
    assert sorted(file["name"] for file in receipt["files"]) == sorted(files)
    again = (await lens.upload(IMPORT, files))["data"]["importFiles"]
    assert (again["importedCount"], again["unchangedCount"]) == (0, 1)
    assert list((lens.store.settings.data_dir / "staging").iterdir()) == []


async def test_a_database_is_listed_first_and_only_what_is_chosen_is_imported(lens, tmp_path):
    sessions = [opencode.Session(f"ses_{n}", start=opencode.START + n) for n in (1, 2)]
    for each in sessions:
        each.user(f"Prompt of {each.id}")
        each.assistant("Done.")
    files = {"opencode.db": opencode.write_database(tmp_path / "opencode.db", sessions).read_bytes()}
    listed = (await lens.upload(PREVIEW, files))["data"]["previewFiles"]
    assert [(each["id"], each["firstQuery"], each["isStored"]) for each in listed] == [
        ("ses_2", "Prompt of ses_2", False),
        ("ses_1", "Prompt of ses_1", False),
    ]
    assert await lens.everything() == {}
    receipt = (await lens.upload(IMPORT, files, ids=["ses_1", "ses_9"]))["data"]["importFiles"]
    assert [error["code"] for error in receipt["errors"]] == ["SESSION_NOT_FOUND"]
    assert list(await lens.everything()) == ["ses_1"]
    refused = await lens.upload(PREVIEW, {"notes.txt": b"Buy milk."})
    assert refused["errors"][0]["extensions"]["code"] == "UNRECOGNISED"


async def test_the_usual_places_can_be_imported_without_naming_a_path(lens, own_home):
    log = session()
    log.write(own_home / ".claude/projects")
    [place] = (await lens.query("{ logPlaces { id source sessions { id } } }"))["logPlaces"]
    assert (place["source"], place["sessions"]) == ("CLAUDE_JSONL", [{"id": log.id}])
    mutation = "mutation($id: ID!) { importLogPlace(id: $id) { importedCount } }"
    assert await lens.query(mutation, id=place["id"]) == {"importLogPlace": {"importedCount": 1}}
    assert await lens.error_code(mutation, id=str(own_home)) == "NOT_FOUND"


async def test_totals_have_the_speed_of_the_model_where_it_is_logged(lens, tmp_path):
    thread = kun.Thread("thr_speed")
    thread.user("Go.")
    thread.assistant("Done.", usage=kun.spend(1000, 300), ms=4000, retries=[503])
    thread.write(tmp_path / "kun")
    await lens.import_paths(tmp_path / "kun")
    [call] = await lens.calls(thread, "timeToFirstTokenMs attempts { durationMs }")
    generating_s = (call["attempts"][-1]["durationMs"] - call["timeToFirstTokenMs"]) / 1000
    assert (await lens.session(thread, "totals { meanTimeToFirstTokenMs outputTokensPerSecond }"))["totals"] == {
        "meanTimeToFirstTokenMs": call["timeToFirstTokenMs"],
        "outputTokensPerSecond": pytest.approx(300 / generating_s),
    }


async def test_a_newer_main_log_beats_an_older_copy_with_more_files(lens):
    log = session()
    log.write(lens.logs / "old")
    log.prompt("Newer.")
    log.subagents.clear()
    log.write(lens.logs / "new")
    await lens.import_paths(lens.logs)
    assert (await lens.turns(log, "contentSummary"))[-1] == {"contentSummary": "Newer."}


async def test_a_call_keeps_its_price_when_a_later_fork_takes_it_over(lens):
    log = SessionLog(model="claude-haiku-4-5")
    log.prompt("Go.")
    log.call("Done.", usage=usage(100_000))
    await lens.add(log)
    (lens.store.settings.data_dir / "prices.toml").write_text('[models."claude-*"]\ninput = 10\noutput = 0')
    await lens.add(log.fork("fork"))
    await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=log.id)
    assert await lens.query("{ stats { cost } }") == {"stats": {"cost": pytest.approx(0.1)}}
