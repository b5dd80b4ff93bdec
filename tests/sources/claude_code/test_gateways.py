"""Logs written through a gateway, whose ids and counts cannot be taken on trust."""

import pytest

from tests.builders.claude_code import SessionLog, agent, tool, usage
from tests.sources.claude_code.reading import all_turns, calls, context, read, rows, totals
from turnlens.transcript import Usage

LONG_ID = "chatcmpl-7f3a9c1e5b2d48069a7c"
POOR_IDS = ["msg_relay", "chatcmpl-1", LONG_ID, "msg_01" + "X" * 22, "", None]


def asked(name="session"):
    log = SessionLog(name)
    log.prompt("Go.")
    return log


def with_one_id(log, answer_id):
    for each in (log, *log.subagents):
        for row in rows(each, "assistant"):
            row["message"]["id"] = answer_id
            row.pop("requestId", None)
    return log


def conversation(name="session"):
    log = asked(name)
    log.call(f"Reading for {name}.", tool("Read", "a"), tool("Grep", "b"), thinking="Hm.")
    log.call("", tool("Edit", "c"))
    log.call("", agent("Check.", lambda helper: (helper.call("", tool("Read", "d")), helper.call("Done."))))
    log.call("Done.")
    log.prompt("Again.")
    log.call("Done.")
    return log


def keys(transcript):
    return [turn.key for turn in all_turns(transcript) if turn.call]


@pytest.mark.parametrize("answer_id", POOR_IDS)
def test_one_id_for_every_answer_changes_no_total(tmp_path, answer_id):
    expected = totals(read(conversation(), tmp_path))
    assert totals(read(with_one_id(conversation(), answer_id), tmp_path)) == expected


@pytest.mark.parametrize("answer_id", POOR_IDS)
def test_sessions_share_keys_only_with_their_forks(tmp_path, answer_id):
    one, other = (with_one_id(conversation(name), answer_id) for name in ("one", "other"))
    own = keys(read(one, tmp_path))
    assert not set(own) & set(keys(read(other, tmp_path)))
    assert keys(read(one.fork("fork"), tmp_path)) == own[:5]


@pytest.mark.parametrize("answer_id", POOR_IDS)
def test_keys_stay_as_the_log_grows(tmp_path, answer_id):
    log = with_one_id(conversation(), answer_id)
    whole, records = [turn.key for turn in read(log, tmp_path).root.turns], log.records
    for length in range(1, len(records)):
        log.records = records[:length]
        early = [turn.key for turn in read(log, tmp_path).root.turns]
        assert early == whole[: len(early)]


@pytest.mark.parametrize("answer_id", POOR_IDS)
def test_calls_with_no_counts_are_told_apart_and_have_unknown_usage(tmp_path, answer_id):
    log = with_one_id(conversation(), answer_id)
    for row in rows(log, "assistant"):
        row["message"]["usage"] = usage()
    assert [turn.call.usage for turn in calls(read(log, tmp_path).root)] == [None] * 5


@pytest.mark.parametrize("answer_id", POOR_IDS)
@pytest.mark.parametrize("opening", [usage(), usage(input=12_000)], ids=["zeros", "estimate"])
def test_the_finished_row_has_the_counts_even_after_an_early_result(tmp_path, answer_id, opening):
    log = asked()
    log.call("", tool("Read", "one", seconds=1), tool("Grep", "two", seconds=2), usage=usage(1000, 50))
    _, first, second, result, _ = log.records
    first["message"] |= {"usage": opening, "stop_reason": None}
    log.records[2:4], second["parentUuid"] = [result, second], result["uuid"]
    (turn,) = calls(read(with_one_id(log, answer_id), tmp_path).root)
    assert turn.call.usage == Usage(1000, 50)


@pytest.mark.parametrize("tool_id", ["call_0", ""])
def test_tool_calls_with_one_id_each_get_their_own_result(tmp_path, tool_id):
    log = asked()
    log.call("", tool("Read", "one", path="a", seconds=1), tool("Read", "two", path="b", seconds=2))
    log.call("", tool("Read", "three", path="a"))
    log.call("Done.")
    for row in log.records[1:-1]:
        block = row["message"]["content"][0]
        block["id" if row["type"] == "assistant" else "tool_use_id"] = tool_id
    root = read(log, tmp_path).root
    assert [each.result.text for turn in calls(root) for each in turn.tool_calls] == ["one", "two", "three"]
    assert [words for words in context(root) if words] == ["Go.", "one", "two", "three"]


@pytest.mark.parametrize("request_id", ["req_1", None])
def test_rows_with_a_short_id_and_one_prompt_size_are_one_call_whatever_lies_between(tmp_path, request_id):
    log = asked()
    log.call("One.", usage=usage(1000, 50), stop="tool_use")
    log.prompt("A tool's result, with its content taken out.")
    log.call("Two.", usage=usage(1000, 50), stop="tool_use")
    for row in rows(with_one_id(log, "msg_1"), "assistant"):
        row["requestId"] = request_id
    assert totals(read(log, tmp_path)) == (1, 1050, 0)
