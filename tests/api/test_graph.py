"""What the graph says of a session."""

from datetime import UTC, datetime

import pytest

from tests.builders.claude_code import SessionLog, agent, image, skill, tool, usage
from turnlens.store.encode.packing import MAX_BODY_BYTES


def delegating():
    def researcher(helper):
        helper.call("Asking further.", agent("Count the files.", lambda nested: nested.call("Three.", seconds=4)))
        helper.call("It is in tax.py.", seconds=1)

    log = SessionLog("delegating")
    log.prompt("Why is the total off?")
    log.call("Delegating.", agent("Find the rounding.", researcher, type="Explore"), seconds=2)
    log.call("Rounded twice.", seconds=3)
    return log


async def test_a_call_has_its_tokens_price_time_and_share_of_the_window(lens):
    log = SessionLog()
    log.prompt("Hello")
    billed = usage(input=1000, output=200, cache_read=40_000, cache_write=9000, cache_write_1h=1000)
    log.call("Hi.", thinking="Greet back.", usage=billed, seconds=2.5)
    await lens.add(log)
    [call] = await lens.calls(
        log,
        """turnIndex usage { input output reasoning cacheRead cacheWrite prompt total } cost priceSource latencyMs
        createdAt contextWindowPct contextProvenance inputMessagesCount content { text reasoning }""",
    )
    assert call == {
        "turnIndex": 1,
        "usage": {"input": 1000, "output": 200, "reasoning": None, "cacheRead": 40_000, "cacheWrite": 9000}
        | {"prompt": 50_000, "total": 50_200},
        "cost": pytest.approx((1000 * 3 + 200 * 15 + 40_000 * 0.3 + 8000 * 3.75 + 1000 * 6) / 1e6),
        "priceSource": "LIST",
        "latencyMs": 2500,
        "createdAt": "2026-03-02T09:00:05.000Z",
        "contextWindowPct": 25,
        "contextProvenance": "RECONSTRUCTED",
        "inputMessagesCount": 1,
        "content": {"text": "Hi.", "reasoning": "Greet back."},
    }


async def test_tool_calls_have_arguments_results_durations_and_error_kinds(lens):
    log = SessionLog()
    log.prompt("Test it.")
    slow = tool("Bash", "Command timed out", error=True, seconds=120, command="make test")
    read = tool("Read", "0123456789", seconds=0.25, file_path="a.py")
    log.call("", read, slow, tool("Grep", None, pattern="x"), seconds=0)
    await lens.add(log)
    [call] = await lens.calls(
        log, "toolCalls { id toolName state errorKind durationMs args result(offset: 2, length: 5) resultLength }"
    )
    assert [list(each.values())[1:] for each in call["toolCalls"]] == [
        ["Read", "OK", None, 250, {"file_path": "a.py"}, "23456", 10],
        ["Bash", "ERROR", "TIMEOUT", 120_000, {"command": "make test"}, "mmand", 17],
        ["Grep", "UNFINISHED", None, None, {"pattern": "x"}, None, None],
    ]
    found = await lens.query("query($id: ID!) { toolCall(id: $id) { toolName } }", id=call["toolCalls"][1]["id"])
    assert found == {"toolCall": {"toolName": "Bash"}}


async def test_history_stamped_with_one_instant_has_no_durations(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Read", seconds=0), seconds=0)
    await lens.add(log)
    assert await lens.calls(log, "latencyMs toolCalls { durationMs }") == [
        {"latencyMs": None, "toolCalls": [{"durationMs": None}]}
    ]


async def test_subagents_form_a_tree_whose_totals_add_up(lens):
    log = delegating()
    await lens.add(log)
    session = await lens.session(
        log,
        """totals { llmCallCount cost } executions { depth subagentType finalResult ancestors { depth }
        totals { llmCallCount cost } subtreeTotals { llmCallCount } }""",
    )
    executions = session["executions"]
    assert [(e["depth"], e["totals"]["llmCallCount"], e["subtreeTotals"]["llmCallCount"]) for e in executions] == [
        (0, 2, 5),
        (1, 2, 3),
        (2, 1, 1),
    ]
    assert [each["finalResult"] for each in executions] == ["Rounded twice.", "It is in tax.py.", "Three."]
    assert executions[2]["ancestors"] == [{"depth": 0}, {"depth": 1}]
    assert session["totals"]["cost"] == pytest.approx(sum(each["totals"]["cost"] for each in executions))


async def test_a_bridge_joins_both_ends_of_a_dispatch(lens):
    log = delegating()
    await lens.add(log)
    fields = """status dispatchContent responseContent dispatchTurn { contentSummary } totals { llmCallCount }
      responseFirstTurn { role } responseLastTurn { contentSummary } dispatchToolCall { bridge { subagentType } }
      receivingTurn { contentSummary receivedBridges { subagentType } }"""
    assert (await lens.session(log, f"bridges {{ {fields} }}"))["bridges"][0] == {
        "status": "COMPLETED",
        "dispatchContent": "Find the rounding.",
        "responseContent": "It is in tax.py.",
        "dispatchTurn": {"contentSummary": "Delegating."},
        "totals": {"llmCallCount": 3},
        "responseFirstTurn": {"role": "USER"},
        "responseLastTurn": {"contentSummary": "It is in tax.py."},
        "dispatchToolCall": {"bridge": {"subagentType": "Explore"}},
        "receivingTurn": {"contentSummary": "Rounded twice.", "receivedBridges": [{"subagentType": "Explore"}]},
    }


async def test_a_missing_trace_is_unknown_spend_and_a_warning(lens):
    log = delegating()
    log.subagents.clear()
    await lens.add(log)
    session = await lens.session(log, "bridges { responseExecution { id } totals { cost } } warnings { code }")
    assert session["bridges"] == [{"responseExecution": None, "totals": None}]
    assert len(session["warnings"]) == 1


async def test_each_instant_of_a_session_is_counted_once(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Bash", seconds=10), tool("Bash", seconds=10), seconds=2)
    log.call("Done.", seconds=3)
    log.prompt("Thanks.", after=60)
    await lens.add(log)
    assert await lens.session(log, "durationMs timeBreakdown { modelMs toolMs subagentMs idleMs }") == {
        "durationMs": 75_000,
        "timeBreakdown": {"modelMs": 5000, "toolMs": 10_000, "subagentMs": 0, "idleMs": 60_000},
    }


async def test_skills_are_counted_with_who_asked_and_whether_it_worked(lens):
    log = SessionLog()
    log.slash_skill("review", "Look closely. " * 50)
    log.call("", skill("review", "Look closely."), skill("missing"))
    log.call("Done.")
    await lens.add(log)
    session = await lens.session(
        log, "skills { name useCount failureCount carryingCost } skillEvents { eventType trigger success }"
    )
    assert [(s["name"], s["useCount"], s["failureCount"]) for s in session["skills"]] == [
        ("review", 2, 0),
        ("missing", 1, 1),
    ]
    assert session["skills"][0]["carryingCost"] > 0
    invoked = [(e["trigger"], e["success"]) for e in session["skillEvents"] if e["eventType"] == "INVOKE"]
    assert invoked == [("USER", True), ("MODEL", True), ("MODEL", False)]


async def test_retries_are_attempts_of_one_call(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("At last.", retries=[529, 429])
    await lens.add(log)
    [call] = await lens.calls(log, "attempts { status httpStatus }")
    assert [tuple(each.values()) for each in call["attempts"][:2]] == [("FAILED", 529), ("FAILED", 429)]
    assert call["attempts"][2]["status"] == "SUCCEEDED"


async def test_a_session_says_how_it_stands(lens):
    logs = {name: SessionLog(name) for name in ("COMPLETED", "FAILED", "INTERRUPTED", "UNFINISHED")}
    logs["RUNNING"] = SessionLog("RUNNING", start=datetime.now(UTC))
    for log in logs.values():
        log.prompt("Go.")
        log.call("", tool("Read"))
    logs["COMPLETED"].call("Done.")
    logs["FAILED"].failed_call()
    logs["INTERRUPTED"].interrupt()
    await lens.add(*logs.values())
    assert [(await lens.session(log, "status"))["status"] for log in logs.values()] == list(logs)


async def test_totals_pass_two_to_the_thirty_first(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Done.", usage=usage(cache_read=3 * 10**9))
    await lens.add(log)
    assert await lens.query("{ stats { usage { prompt } } }") == {"stats": {"usage": {"prompt": 3 * 10**9}}}


async def test_an_image_is_stored_once_and_served(lens):
    log = SessionLog()
    log.prompt("This one.", image(b"\x89PNG picture"))
    await lens.add(log)
    [turn] = await lens.turns(log, "content { text parts { kind imageUrl } }")
    assert turn["content"]["text"] == "This one."
    assert (await lens.http.get(turn["content"]["parts"][1]["imageUrl"])).content == b"\x89PNG picture"


async def test_a_huge_body_keeps_its_head_and_tail_and_says_so(lens):
    log = SessionLog()
    log.prompt("Read it.")
    log.call("", tool("Read", "head " + "中" * (MAX_BODY_BYTES // 2) + " tail"), usage=usage(input=1))
    await lens.add(log)
    [call] = await lens.calls(log, "toolCalls { result resultMessage { contentState } }")
    result = call["toolCalls"][0]["result"]
    assert (result[:5], result[-5:], "bytes not kept" in result) == ("head ", " tail", True)
    assert len(result.encode()) < MAX_BODY_BYTES + 200
    assert call["toolCalls"][0]["resultMessage"] == {"contentState": "TRUNCATED"}


@pytest.mark.parametrize("field", ["turn", "execution", "toolCall", "inputMessage"])
async def test_an_unknown_id_is_null(lens, field):
    for wanted in ("", "nonsense", "f" * 40, "00000000000000ff.0", "-1", "\0"):
        assert await lens.query(f"query($id: ID!) {{ {field}(id: $id) {{ id }} }}", id=wanted) == {field: None}
