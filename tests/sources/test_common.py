"""What the sources share."""

import pytest

from turnlens.sources.common.context import RunningContext, stand_in
from turnlens.sources.common.wire.messages import read_messages
from turnlens.subagents import link_child
from turnlens.transcript import (
    BridgeStatus,
    Category,
    Dispatch,
    Execution,
    Message,
    MessagePool,
    MessageRole,
    Part,
    PartKind,
    Turn,
    TurnKind,
)


def said(words):
    return Message.of(MessageRole.USER, Category.USER, words)


@pytest.mark.parametrize(
    ("call", "result"),
    [
        pytest.param(
            {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "ls", "input": {"a": 1}}]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "done"}]},
            id="anthropic",
        ),
        pytest.param(
            {"role": "assistant", "tool_calls": [{"id": "c1", "function": {"name": "ls", "arguments": '{"a": 1}'}}]},
            {"role": "tool", "tool_call_id": "c1", "content": "done"},
            id="openai chat",
        ),
        pytest.param(
            {"type": "function_call", "call_id": "c1", "name": "ls", "arguments": '{"a": 1}'},
            {"type": "function_call_output", "call_id": "c1", "output": "done"},
            id="openai responses",
        ),
        pytest.param(
            {"role": "model", "parts": [{"functionCall": {"id": "c1", "name": "ls", "args": {"a": 1}}}]},
            {"role": "user", "parts": [{"functionResponse": {"id": "c1", "response": "done"}}]},
            id="gemini",
        ),
    ],
)
def test_a_tool_call_and_its_result_read_the_same_in_every_format(call, result):
    read = [(each.role, each.parts, each.call_id) for each in read_messages(call) + read_messages(result)]
    assert read == [
        (MessageRole.ASSISTANT, [Part(PartKind.TOOL_USE, '{"a":1}', "ls")], "c1"),
        (MessageRole.TOOL_RESULT, [Part(PartKind.TEXT, "done")], "c1"),
    ]


def test_changing_a_context_leaves_what_earlier_calls_were_sent():
    context, first, second = RunningContext(MessagePool()), said("first"), said("second")
    context.append([first, second])
    whole = context.runs
    context.replace({first: stand_in(first, "cleared")})
    pruned = context.runs
    context.restart([said("summary"), second])

    sent = [[message.text for message in context.pool.resolve(runs)] for runs in (whole, pruned, context.runs)]
    assert sent == [["first", "second"], ["cleared", "second"], ["summary", "second"]]
    assert context.pool.resolve(pruned)[0].stands_for is first


def test_each_dispatch_of_a_resumed_subagent_gets_its_own_turns():
    child = Execution(
        "child", turns=[Turn(str(at), TurnKind.PROMPT, message=said("go"), created_at=at) for at in (10, 20, 30)]
    )
    dispatches = [Dispatch(BridgeStatus.COMPLETED, dispatched_at=at) for at in (5, 25)]
    link_child(child, dispatches)
    assert [(each.first_turn.key, each.last_turn.key) for each in dispatches] == [("10", "20"), ("30", "30")]
