"""The store may be the only copy, so what a log loses is not lost with it."""

import copy
import shutil
from dataclasses import asdict

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, tool
from tests.support.lens import EXAMPLES, rounded
from turnlens.analysis.analyse import analyse
from turnlens.analysis.salvage import salvage
from turnlens.settings import Budgets
from turnlens.sources import registry
from turnlens.store.pruning import prune
from turnlens.transcript import Execution


@pytest.mark.parametrize("found", registry.discover(EXAMPLES).sessions, ids=lambda found: found.task_id[:8])
def test_every_field_of_every_record_survives(found):
    transcript = registry.adapter_for(found.source).read(found)
    stored, bodies = analyse(transcript)
    emptied = copy.copy(transcript)
    emptied.root = Execution(transcript.root.key)
    restored, _ = analyse(emptied, (), salvage(emptied, stored, bodies))

    def comparable(record):
        """Messages may be numbered in another order."""
        fields = asdict(record).items()
        return {name: value for name, value in fields if not name.endswith("_no") and name not in ("runs", "undone")}

    for name in ("turns", "tool_calls", "skill_events", "bridges"):
        for before, after in zip(getattr(stored, name), getattr(restored, name), strict=True):
            assert comparable(after) == {
                name: pytest.approx(value) if isinstance(value, float) else value
                for name, value in comparable(before).items()
            }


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
