"""The store may be the only copy, so what a log loses is not lost with it."""

import shutil

import pytest

from tests.analysis.transcripts import plain
from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, agent, tool
from tests.support.lens import EXAMPLES, open_lens, rounded
from turnlens.analysis.analyse import analyse
from turnlens.analysis.identity import derive_id, format_id
from turnlens.analysis.merging.restore import restore
from turnlens.analysis.merging.warnings import merged_warnings
from turnlens.settings import Budgets
from turnlens.sources import registry
from turnlens.store.db.models import StateRow
from turnlens.store.upkeep.pruning import prune
from turnlens.transcript import Problem


@pytest.mark.parametrize("found", registry.discover(EXAMPLES).sessions, ids=lambda found: found.task_id[:8])
def test_every_field_of_every_record_survives(found):
    adapter = registry.adapter_for(found.source)
    stored, bodies = analyse(adapter.read(found), adapter.vocabulary)
    restored = restore(stored, bodies)
    again, same_bodies = analyse(restored.transcript, adapter.vocabulary, kept=restored.kept)
    assert (plain(again), same_bodies) == (plain(stored), bodies)


@pytest.mark.parametrize("evicted", ["observability/trajectory/manifests", "observability"])
async def test_captures_and_attempts_that_kun_evicted_are_kept(lens, tmp_path, evicted):
    thread = kun.Thread("thr_evicting", capture=True)
    thread.user("Go.")
    thread.assistant("Reading.", tools=[kun.Tool("read")], retries=[503])
    thread.assistant("Done.")
    thread.write(tmp_path / "kun")
    await lens.import_paths(tmp_path / "kun")
    fields = "contextProvenance systemPrompt { text } attempts { httpStatus } timeToFirstTokenMs latencyMs cost undone"
    before = await lens.calls(thread, fields)
    assert before[0]["contextProvenance"] == "CAPTURED"

    shutil.rmtree(tmp_path / "kun" / evicted)
    assert (await lens.import_paths(tmp_path / "kun")).errors == []
    assert await lens.calls(thread, fields) == before


async def test_an_older_copy_does_not_take_a_tool_result_away(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Read", "the text"))
    await lens.add(log)
    log.records.pop()
    await lens.add(log)
    assert await lens.calls(log, "toolCalls { state result }") == [
        {"toolCalls": [{"state": "OK", "result": "the text"}]}
    ]


@pytest.mark.parametrize("way", ["forced", "pruned", "metadata only"])
async def test_an_undone_turn_keeps_its_figures(lens, tmp_path, way):
    made, options = opencode.Session("ses_undo"), {"metadata_only": way == "metadata only"}
    made.user("First.")
    made.assistant("Kept.")
    made.user("A mistake.")
    made.assistant("Reading.", tools=[opencode.Tool("read", {"filePath": "a.py"}, "old text " * 500)])
    made.assistant("Read.")
    database = opencode.write_database(tmp_path / "opencode.db", [made])
    await lens.import_paths(database, **options)
    fields = "contentSummary cost toolCalls { argsPreview resultPreview resultTokens carryingCost }"
    before = await lens.turns(made, fields)
    if way == "pruned":
        await prune(lens.store, Budgets(max_total=0))

    del made.messages[2:]
    made.user("Instead.")
    await lens.import_paths(opencode.write_database(database, [made]), force=way == "forced", **options)
    assert rounded(await lens.turns(made, fields))[:-1] == rounded(before)


async def test_usage_that_kun_thinned_is_neither_lost_nor_counted_twice(lens, tmp_path):
    thread = kun.Thread("thr_thinned", layout="legacy")
    for prompt_tokens in (1000, 2000, 4000):
        thread.user("Go.")
        thread.assistant("Done.", usage=kun.spend(prompt_tokens, 10))
    thread.write(tmp_path / "kun")
    await lens.import_paths(tmp_path / "kun")
    thread.events.remove(next(event for event in thread.events if event["kind"] == "usage"))
    thread.write(tmp_path / "kun")
    assert (await lens.import_paths(tmp_path / "kun")).imported_count == 1
    assert [call["usage"]["prompt"] for call in await lens.calls(thread, "usage { prompt }")] == [1000, 2000, 4000]


async def test_an_older_copy_keeps_parallel_tool_calls_with_their_own_arguments(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Bash", "listed", command="ls"), tool("Read", "the text", file_path="a.py"))
    await lens.add(log)
    before = await lens.calls(log, "toolCalls { id toolName args result }")
    whole = list(log.records)
    for log.records in (whole[:2], [whole[0], *whole[2:]]):
        await lens.add(log)
        assert await lens.calls(log, "toolCalls { id toolName args result }") == before


async def test_a_session_whose_subagent_file_vanished_still_grows(new_settings, tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Delegating.", agent("Look.", lambda helper: helper.call("Seen.", tool("Read"))))
    async with open_lens(await new_settings(), tmp_path / "first") as lens:
        await lens.add(log)
        gone, log.subagents = log.subagents, []
        lens.logs = tmp_path / "later"
        for step in range(2):
            log.prompt(f"Step {step}.")
            log.call("Done.", tool("Bash"))
            assert [warning.code for warning in (await lens.add(log)).warnings] == ["KEPT_FROM_STORE"]
        merged = await lens.everything()
    log.subagents = gone
    async with open_lens(await new_settings(), tmp_path / "whole") as lens:
        await lens.add(log)
        assert merged == await lens.everything()


def undoable():
    made = opencode.Session("ses_undo")
    made.user("A mistake.")
    made.assistant("Asking.", tools=[made.delegate(made.child("ses_first"), "First.", "One.")])
    return made


def undo_and_ask_again(made):
    made.messages.clear()
    made.user("Instead.")
    made.assistant("Asking.", tools=[made.delegate(made.child("ses_second"), "Second.", "Two.")])


@pytest.mark.parametrize("named_by_position", [False, True])
async def test_a_bridge_keeps_its_id_after_an_undo(lens, tmp_path, named_by_position):
    made = undoable()
    database = opencode.write_database(tmp_path / "opencode.db", [made])
    await lens.import_paths(database)
    if named_by_position:  # As release 0.1.0 stored it.
        root = (await lens.session(made, "rootExecution { id }"))["rootExecution"]
        old_id = derive_id(int(root["id"], 16), "bridge", 0)
        await lens.change(made, lambda graph: setattr(graph.bridges[0], "public_id", old_id))
    [first] = (await lens.session(made, "bridges { id dispatchContent }"))["bridges"]
    assert not named_by_position or first["id"] == format_id(old_id)

    for force in (False, True):
        if not force:
            undo_and_ask_again(made)
        await lens.import_paths(opencode.write_database(database, [made]), force=force)
        bridges = (await lens.session(made, "bridges { id dispatchContent }"))["bridges"]
        assert first in bridges and len({bridge["id"] for bridge in bridges}) == 2


async def test_no_preview_keeps_a_secret_after_a_masked_import(lens, tmp_path):
    secret = "ghp_" + "aB3" * 12
    made = opencode.Session("ses_undo")
    made.user("First.")
    made.user(f"Use {secret}")
    task = made.delegate(made.child("ses_child"), f"With {secret}", f"Used {secret}")
    made.assistant(f"{'x' * 170} {secret}", tools=[opencode.Tool("bash", {"command": secret}, secret), task])
    database = opencode.write_database(tmp_path / "opencode.db", [made])
    await lens.import_paths(database, keep_secrets=True)
    await prune(lens.store, Budgets(max_total=0))

    del made.messages[1:]
    made.user("Instead.")
    assert (await lens.import_paths(opencode.write_database(database, [made]))).errors == []
    async with lens.store.read() as db:
        tables = ("sessions", "executions", "turns", "messages", "tool_calls", "bridges")
        rows = [tuple(row) for table in tables for row in await db.fetch(f"SELECT * FROM {table}")]
    assert len(await lens.turns(made, "id")) > 3 and secret[:10] not in str(rows)


async def test_a_pruned_session_is_marked_so_while_its_log_lacks_some_of_the_text(lens):
    async def import_again():
        receipt = await lens.import_paths(lens.logs)
        found = [word for word in ("Alpha", "Omega") if await lens.search(word)]
        return receipt.imported_count, found, (await lens.session(log, "hasEvictedContent"))["hasEvictedContent"]

    log = SessionLog()
    log.prompt("Alpha.")
    log.call("Delegating.", agent("Look.", lambda child: (child.call("Omega."), child.call("Done."))))
    await lens.add(log)
    await prune(lens.store, Budgets(max_total=0))
    shutil.rmtree(next(lens.logs.rglob("subagents")))

    assert await import_again() == (1, ["Alpha"], True)
    assert await import_again() == (0, ["Alpha"], True)
    await prune(lens.store, Budgets(max_total=0))
    assert await import_again() == (1, ["Alpha"], True)
    log.write(lens.logs)
    assert await import_again() == (1, ["Alpha", "Omega"], False)


async def test_a_merge_does_not_mark_a_session_as_pruned(lens):
    log = SessionLog()
    log.prompt("Alpha.")
    log.call("Delegating.", agent("Look.", lambda child: child.call("Done.")))
    await lens.add(log)
    log.prompt("More.")
    log.write(lens.logs)
    shutil.rmtree(next(lens.logs.rglob("subagents")))

    assert (await lens.import_paths(lens.logs)).imported_count == 1
    assert await lens.session(log, "subagentCount hasEvictedContent") == {
        "subagentCount": 1,
        "hasEvictedContent": False,
    }


def test_a_gap_that_was_stored_as_a_sentence_is_not_told_twice():
    worded = Problem.of("MISSING_PARENT.history", count=2)
    as_stored = [Problem("MISSING_PARENT", "History is missing."), Problem("MISSING_TRACE", "A trace is missing.")]
    assert merged_warnings([worded], as_stored) == [worded, as_stored[1]]


async def test_only_text_that_was_removed_asks_for_a_scrub(lens, monkeypatch):
    async def needs_scrub():
        async with lens.store.read() as db:
            return (await db.select(StateRow).get()).needs_scrub

    async def skip(*_, **__):
        pass

    monkeypatch.setattr("turnlens.ingest.importing.importer.scrub", skip)
    log = SessionLog()
    prompt = log.prompt("The password is swordfish.")
    log.call("Reading.", tool("Read"), thinking="Hm.")
    whole, log.records = log.records, log.records[:2]
    await lens.add(log)
    log.records = whole
    await lens.add(log)
    assert not await needs_scrub()
    prompt["message"]["content"] = "The password is gone."
    await lens.add(log)
    assert await needs_scrub()
