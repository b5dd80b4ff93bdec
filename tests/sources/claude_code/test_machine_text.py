"""Rows that look like the person's prompts, or like a rewind, and are not."""

import copy

import pytest

from tests.builders.claude_code import SessionLog, agent, text, tool
from tests.sources.claude_code.reading import calls, codes, context, kinds, read, rows

BANNER = "Another Claude session sent a message:"


@pytest.mark.parametrize(
    ("words", "fields", "kind"),
    [
        ("Operation stopped by hook: the tree is dirty.", {}, "context"),
        ("Stop hook feedback:\nThe tests fail.", {}, "context"),
        (f'{BANNER}\n<teammate-message teammate_id="a">Fine.</teammate-message>', {}, "notification"),
        ('<agent-message from="a">Fine.</agent-message>', {}, "notification"),
        ("Fine.", {"origin": {"kind": "peer"}}, "notification"),
        ("Go on.", {"promptSource": "system"}, "notification"),
        (f"{BANNER} what does that mean?", {}, "prompt"),
        ("Explain this:\n<teammate-message>Fine.</teammate-message>", {}, "prompt"),
        ("Operation stopped by hook: why?", {"origin": {"kind": "human"}}, "prompt"),
        ("Tool loaded.", {}, "prompt"),
    ],
)
def test_only_what_the_person_typed_is_a_prompt_and_all_of_it_is_sent(tmp_path, words, fields, kind):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Gone.")
    log.user(words, **fields)
    log.call("Noted.")
    root = read(log, tmp_path).root
    assert (kinds(root)[2], context(root)[-1]) == (kind, words)


def test_text_beside_a_result_is_context(tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("ToolSearch", "Read"))
    log.records[-1]["message"]["content"].append(text("Tool loaded."))
    log.call("Ready.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["prompt", "model_call", "context", "model_call"]
    assert context(root)[-2:] == ["Read", "Tool loaded."]


def test_rows_that_share_a_uuid_are_no_rewind_and_state_lines_are_no_gap(tmp_path):
    log = SessionLog()
    for number in range(3):
        log.row("saved_hook_context", uuid="the-same", content=["Use tabs."])
        log.prompt(f"Question {number}")
        log.call(f"Answer {number}")
    log.line("bridge-session")
    log.line("relocated", relocatedCwd="/srv/next")
    log.records += copy.deepcopy(log.records)
    transcript = read(log, tmp_path)
    assert [turn.undone for turn in transcript.root.turns] == [False] * 6
    assert context(transcript.root) == ["Question 0", "Answer 0", "Question 1", "Answer 1", "Question 2"]
    assert codes(transcript) == []


@pytest.mark.parametrize("answer_id", [None, "chatcmpl-1"])
def test_a_forked_subagent_is_sent_its_parents_history_and_its_own_result(tmp_path, answer_id):
    log = SessionLog()
    log.prompt("Audit the cart.")
    dispatch = agent("Check the tax.", lambda helper: helper.call("It is right."), type="fork")
    asking = log.call("", dispatch)
    asking["message"]["id"] = answer_id or asking["message"]["id"]
    log.call("Done.")
    (brief,) = rows(dispatch.child, "user")
    result = {"type": "tool_result", "tool_use_id": dispatch.id, "content": "Fork started."}
    brief["message"]["content"], brief["parentUuid"] = [result, text("Check the tax.")], "replay"
    replay = asking | {"uuid": "replay", "parentUuid": None, "isSidechain": True, "agentId": brief["agentId"]}
    dispatch.child.records.insert(0, replay)

    root = read(log, tmp_path).root
    (fork,) = root.children
    assert kinds(fork) == ["context", "prompt", "model_call"]
    assert context(fork) == ["Audit the cart.", "", "Fork started.", "Check the tax."]
    assert calls(root)[0].tool_calls[0].result.text.startswith("It is right.")
