"""Forks, undo and subagents: every call is paid for once."""

import pytest

from tests.builders.codex import Rollout, spend
from tests.sources.inspection import calls, codes, read_all, read_one, sent_texts
from turnlens.analysis.analyse import analyse
from turnlens.sources.codex import ADAPTER

BOTH_STYLES = pytest.mark.parametrize("style", ["paginated", "legacy"])


def begun(style="paginated"):
    log = Rollout(style)
    log.prompt("Go.")
    log.answer("First.", spend(100))
    return log


def go_on(log, said, prompt_tokens):
    log.prompt(f"Say {said}")
    log.answer(said, spend(prompt_tokens))
    return log


@BOTH_STYLES
async def test_a_fork_inherits_its_originals_calls(style, lens):
    original = begun(style)
    fork = go_on(original.fork(), "Forked.", 200)
    go_on(original, "Later.", 400).write(lens.logs, "archived_sessions")
    transcript = read_one(fork.write(lens.logs))
    assert transcript.forked_from == original.id
    assert sent_texts(transcript.root) == ["Go.", "First.", "Say Forked."]
    await lens.import_paths(lens.logs)
    assert await lens.calls(fork, "inherited") == [{"inherited": True}, {"inherited": False}]
    assert await lens.query("{ stats { usage { input } } }") == {"stats": {"usage": {"input": 700}}}


def test_a_fork_without_the_file_that_it_refers_to_is_partial(tmp_path):
    fork = begun().fork()
    fork.event("token_count", info=fork.info)
    transcript = read_one(go_on(fork, "Forked.", 200).write(tmp_path))
    assert [turn.call.request.provenance for turn in calls(transcript.root)] == ["partial"]
    assert codes(transcript.warnings) == ["MISSING_PARENT"]


@BOTH_STYLES
def test_an_undone_call_still_counts_and_leaves_the_context(style, tmp_path):
    log = begun(style)
    before = log.ordinal
    go_on(log, "Undone.", 200).write(tmp_path)
    if style == "paginated":
        log = log.undo_to(before)
    else:
        log.event("thread_rolled_back", num_turns=1)
    root = read_one(go_on(log, "Kept.", 300).write(tmp_path)).root
    assert [(turn.call.usage.input, turn.undone) for turn in calls(root)] == [(100, False), (200, True), (300, False)]
    assert sent_texts(root) == ["Go.", "First.", "Say Kept."]


@BOTH_STYLES
def test_a_subagent_is_given_history_and_is_not_charged_for_it(style, tmp_path):
    parent = begun(style)
    child = parent.spawn("scout", spend(200), inherit=True)
    child.answer("Found.", spend(300))
    child.write(tmp_path, "sessions/2026/12/01")
    root = read_one(parent.write(tmp_path)).root
    [dispatch] = root.dispatches
    assert (dispatch.status, dispatch.response, dispatch.subagent_type) == ("completed", "Found.", "explorer")
    assert (dispatch.prompt, bool(dispatch.encrypted_prompt)) == (
        ("scout", False) if style == "legacy" else (None, True)
    )
    assert [turn.call.usage.input for turn in calls(dispatch.child)] == [300]
    assert sent_texts(dispatch.child)[:2] == ["Go.", "First."]


def test_history_that_a_subagent_was_given_keeps_its_subjects(tmp_path):
    parent = Rollout("legacy")
    parent.prompt("Go.")
    parent.answer("Reading.", spend(100), "exec_command", {"cmd": "cat a.py"}, "print(1)\n" * 50)
    child = parent.spawn("scout", spend(400), inherit=True)
    child.answer("Found.", spend(420))
    child.write(tmp_path)
    graph, _ = analyse(read_one(parent.write(tmp_path)), ADAPTER.vocabulary)
    names = {subject.name for subject in graph.subjects}
    assert "a.py" in names and "exec_command" not in names


def test_a_missing_subagent_or_parent_is_a_warning(tmp_path):
    parent = begun()
    child = parent.spawn("scout", spend(200))
    assert codes(read_one(parent.write(tmp_path / "one")).warnings) == ["MISSING_TRACE"]
    assert codes(read_all(child.write(tmp_path / "other"))[child.id].warnings) == ["MISSING_PARENT"]
