"""Tools that a script ran, text that only the provider can read, and a cost that is only a fallback."""

import json

import pytest

from tests.analysis.transcripts import Script, calls, plain, sized, subject_figures
from turnlens.analysis.analyse import analyse
from turnlens.analysis.merging.restore import restore
from turnlens.analysis.merging.turns import merge_turn
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Action, Subject, SubjectKind
from turnlens.transcript import (
    BridgeStatus,
    Category,
    ContentState,
    Dispatch,
    Message,
    MessageRole,
    Part,
    PartKind,
    ToolCall,
    ToolCallState,
    Usage,
)


def nested(call_id, name, result, **arguments):
    message = Message.of(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, result)
    return ToolCall(call_id, name, ToolCallState.OK, result=message, arguments=json.dumps(arguments))


def encrypted(length, category=Category.SUMMARY):
    return Message(
        MessageRole.USER, category, [Part(PartKind.ENCRYPTED, "", str(length))], state=ContentState.ENCRYPTED
    )


def script_with_nested_calls():
    script = Script()
    script.prompt(sized(10))
    turn = script.call("", Usage(input=100, output=0), sized(400))
    turn.tool_calls[0].name = "exec"
    turn.tool_calls[0].nested = [
        nested("inner 1", "Read", "x" * 299, file_path="/notes.md"),
        nested("inner 2", "Bash", "y" * 99, command="pytest -q"),
    ]
    script.call(sized(5), Usage(input=500, output=5))
    return script


def test_the_tools_that_a_script_ran_share_its_result_and_are_its_uses():
    graph = script_with_nested_calls().graph()

    assert [(call.result_tokens, call.carrying_cost) for call in graph.tool_calls] == [
        (400, 4000),
        (300, 3000),
        (100, 1000),
    ]
    by_name = {name: (own.cost, own.use_count) for (_, name), own in subject_figures(graph).items()}
    assert (by_name["/notes.md"], by_name["pytest"]) == ((3000, 1), (1000, 1))
    assert "exec" not in by_name
    assert sum(row.cost for row in subject_figures(graph).values()) == pytest.approx(graph.session.cost)
    assert graph.session.totals.tool_call_count == 1


def test_nested_calls_and_an_encrypted_brief_come_back_from_the_store():
    script = script_with_nested_calls()
    turn = script.execution.turns[1]
    turn.tool_calls[0].nested[0].action = Action((Subject(SubjectKind.COMMAND, "known from another record"),))
    brief = encrypted(600, Category.USER)
    script.execution.dispatches.append(
        Dispatch(BridgeStatus.COMPLETED, turn=turn, tool_call=turn.tool_calls[0].nested[1], encrypted_prompt=brief)
    )
    transcript = script.transcript()
    transcript.agent_name, transcript.forked_from = "some-agent", "original"
    graph, bodies = analyse(transcript, UsualVocabulary())

    restored = restore(graph, bodies)

    assert plain(analyse(restored.transcript, UsualVocabulary(), kept=restored.kept)) == plain((graph, bodies))
    assert graph.messages[graph.bridges[0].dispatch_no].state == ContentState.ENCRYPTED


def test_a_nested_call_that_the_log_has_lost_is_kept():
    stored, new = (script_with_nested_calls().execution.turns[1] for _ in range(2))
    del new.tool_calls[0].nested[0]

    merge_turn(new, stored, new_is_behind=True)

    assert [call.call_id for call in new.tool_calls[0].nested] == ["inner 1", "inner 2"]


def test_an_encrypted_summary_is_as_large_as_the_prompt_shows():
    script = Script()
    script.prompt(sized(1000))
    script.call(sized(50), Usage(input=1200, output=50))
    script.context[:] = [encrypted(60_000)]
    script.prompt(sized(20))
    script.call(sized(5), Usage(input=200 + 700 + 20, output=5))

    [summary] = [message for message in script.graph().messages if message.category == Category.SUMMARY]

    assert (summary.token_count, summary.measured) == (700, True)


@pytest.mark.parametrize("hidden", [Part(PartKind.REASONING, ""), Part(PartKind.ENCRYPTED, "", "9000")])
def test_reasoning_beside_its_summary_is_as_large_as_was_reported(hidden):
    script = Script()
    script.prompt(sized(10))
    script.call(
        sized(5), Usage(input=100, output=5, reasoning=2000), parts=[Part(PartKind.REASONING, sized(8)), hidden]
    )

    graph = script.graph()

    assert graph.messages[calls(graph)[0].message_no].reasoning_tokens == 2000


def test_a_fallback_cost_is_used_only_where_there_is_no_price():
    script = Script()
    script.prompt("Hello")
    script.call("Hi", Usage(input=1, output=1), fallback_cost=0.25)
    script.call("Hi", Usage(input=1, output=1), fallback_cost=0.25, model="unheard-of")

    assert [(call.cost, call.price_source) for call in calls(script.graph())] == [
        (60, "price_file"),
        (0.25, "estimate"),
    ]
