import copy

from tests.builders.claude_code import SessionLog, text, tool, usage
from tests.sources.claude_code.reading import calls, codes, kinds, read, rows, totals
from turnlens.transcript import AttemptStatus, CallPurpose, ToolCallState, Usage


def asked(name="session", **options):
    log = SessionLog(name, **options)
    log.prompt("Go.")
    return log


def test_an_answer_over_several_rows_counts_once_with_its_largest_usage(tmp_path):
    log = asked()
    log.call("Hi.", tool("Read"), thinking="Hm.", usage=usage(3, 598, 100, 20, 15))
    first, _, last = rows(log, "assistant")
    first["message"]["usage"]["output_tokens"] = last["message"]["usage"]["output_tokens"] = 1
    del first["requestId"]
    (turn,) = calls(read(log, tmp_path).root)
    assert turn.call.usage == Usage(input=3, output=598, cache_read=100, cache_write=20, cache_write_1h=15)
    assert [part.kind.value for part in turn.message.parts] == ["reasoning", "text", "tool_use"]


def test_a_result_between_the_rows_of_an_answer_does_not_split_it(tmp_path):
    log = asked()
    log.call("", tool("Read", "one", seconds=1), tool("Read", "two", seconds=2))
    log.records[2], log.records[3] = log.records[3], log.records[2]
    (turn,) = calls(read(log, tmp_path).root)
    assert [each.result.text for each in turn.tool_calls] == ["one", "two"]


def test_output_is_a_lower_bound_only_without_a_stop_reason(tmp_path):
    log = asked()
    log.call("Cut", stop=None)
    log.call("Whole.")
    assert [turn.call.usage.output_is_lower_bound for turn in calls(read(log, tmp_path).root)] == [True, False]


def test_a_zeroed_replay_neither_hides_the_usage_nor_adds_its_cache_split(tmp_path):
    log = asked()
    zeroed = log.call("Hi.", usage=usage(cache_write_1h=50) | {"cache_creation_input_tokens": 0})
    assert calls(read(log, tmp_path).root)[0].call.usage == Usage()
    log.records.append(copy.deepcopy(zeroed))
    log.records[-1]["message"]["usage"] = usage(1, 2, 3, 4)
    assert totals(read(log, tmp_path)) == (1, 10, 0)


def test_what_changes_the_price_is_kept(tmp_path):
    log = asked()
    extras = {"speed": "fast", "inference_geo": "us", "server_tool_use": {"web_search_requests": 2}}
    log.call("Hi.", usage=usage(output=100, output_tokens_details={"thinking_tokens": 30}, **extras))
    call = calls(read(log, tmp_path).root)[0].call
    assert (call.speed, call.region, call.web_searches) == ("fast", "us", 2)
    assert (call.usage.output, call.usage.reasoning) == (70, 30)


def test_an_advisor_is_charged_on_top_at_its_own_model(tmp_path):
    log = asked()
    steps = [usage(5, 5, type="message"), usage(70, 7, type="advisor_message", model="claude-opus-4-6")]
    log.call("Hi.", thinking="", usage=usage(5, 5, iterations=steps))
    own, advisor = (turn.call for turn in calls(read(log, tmp_path).root))
    assert (own.usage.total, advisor.usage.total) == (10, 77)
    assert (advisor.model, advisor.purpose, advisor.response_id) == ("claude-opus-4-6", CallPurpose.HOUSEKEEPING, None)


def test_a_gateway_that_reuses_answer_ids_loses_no_call(tmp_path):
    keys = []
    for name in ("one", "two"):
        log = asked(name)
        log.call("First.", tool("Read"))
        log.call("Second.")
        for row in rows(log, "assistant"):
            row["message"]["id"] = "chatcmpl-1"
        keys += [turn.key for turn in calls(read(log, tmp_path).root)]
    assert len(set(keys)) == 4


def test_a_fork_shares_the_keys_of_what_it_copied_and_no_others(tmp_path):
    log = asked()
    log.call("Shared.")
    fork = log.fork("fork")
    for each in (log, fork):
        each.prompt("Same words.")
        each.call("Same answer.")
    fork.records[1]["forkedFrom"] = {"sessionId": log.id}
    fork.records[2]["sessionId"] = log.id
    original, forked = read(log, tmp_path), read(fork, tmp_path)
    same = [ours.key == theirs.key for ours, theirs in zip(original.root.turns, forked.root.turns, strict=True)]
    assert same == [turn.copied for turn in forked.root.turns] == [True, True, False, False]
    assert original.created_at < forked.created_at


def test_a_call_is_timed_from_its_input_to_its_last_row(tmp_path):
    log = asked()
    log.call("Hi.", tool("Bash", seconds=30), seconds=4)
    log.call("Done.", seconds=2)
    first, second = calls(read(log, tmp_path).root)
    assert [turn.completed_at - turn.created_at for turn in (first, second)] == [4000, 2000]
    assert first.tool_calls[0].ended_at - first.tool_calls[0].started_at == 30_000


def test_tool_calls_are_ok_failed_or_unfinished(tmp_path):
    log = asked()
    log.call("", tool("mcp__my_db__query"), tool("Bash", "Exit code 3\nno", error=True), tool("Read", None))
    fine, failed, open_ = calls(read(log, tmp_path).root)[0].tool_calls
    assert (fine.state, fine.mcp_server) == (ToolCallState.OK, "my_db")
    assert (failed.state, failed.exit_code) == (ToolCallState.ERROR, 3)
    assert (open_.state, open_.result) == (ToolCallState.UNFINISHED, None)


def test_a_result_is_what_the_model_saw(tmp_path):
    log = asked()
    log.call("", tool("Bash", [text("<persisted-output>preview</persisted-output>")]))
    log.records[-1]["toolUseResult"] = {"stdout": "everything"}
    assert (
        calls(read(log, tmp_path).root)[0].tool_calls[0].result.text == "<persisted-output>preview</persisted-output>"
    )


def test_retries_are_attempts_of_one_call(tmp_path):
    log = asked()
    log.call("Hi.", retries=(529, 429))
    (turn,) = calls(read(log, tmp_path).root)
    assert [(each.status.value, each.http_status) for each in turn.call.attempts] == [
        ("failed", 529),
        ("failed", 429),
        ("succeeded", None),
    ]
    assert turn.call.attempts[0].error == "overloaded_error"
    assert turn.created_at == turn.call.attempts[0].started_at < turn.call.attempts[1].started_at


def test_a_final_failure_has_an_error_and_no_usage_model_or_response_id(tmp_path):
    log = asked()
    log.failed_call(500, retries=(500,))
    log.synthetic("No response requested.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["prompt", "model_call", "notice"]
    call = root.turns[1].call
    assert (call.usage, call.model, call.response_id) == (None, None, None)
    assert call.error.startswith("API Error: 500")
    assert [each.status for each in call.attempts] == [AttemptStatus.FAILED] * 2


def test_retries_are_a_warning_while_open_and_a_failed_call_once_given_up(tmp_path):
    log = asked()
    log.row("system", subtype="api_error", error={"status": 429, "formatted": "429 Slow down"})
    transcript = read(log, tmp_path)
    assert (kinds(transcript.root), codes(transcript)) == (["prompt"], ["UNFINISHED_RETRIES"])
    log.interrupt()
    log.prompt("Again.")
    log.call("Hi.")
    failed, answered = (turn.call for turn in calls(read(log, tmp_path).root))
    assert (failed.error, answered.attempts) == ("429 Slow down", [])
