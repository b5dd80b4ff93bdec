"""What a session's totals count."""

import pytest

from tests.analysis.transcripts import START, Script, sized
from turnlens.analysis.account import account
from turnlens.analysis.certainty import Certainty, Coverage
from turnlens.analysis.graph import MessageRecord
from turnlens.analysis.views.prompts import Sizes
from turnlens.transcript import (
    Attempt,
    AttemptStatus,
    BridgeStatus,
    CallPurpose,
    Category,
    Dispatch,
    MessageRole,
    Usage,
)


def test_only_prompts_count_as_prompts():
    script = Script()
    script.prompt("Go.")
    script.prompt("A reminder.", Category.SYSTEM)
    script.call("Done.", Usage(input=10))
    totals = script.graph().session.totals
    assert (totals.prompt_count, totals.turn_count) == (1, 3)


def test_the_model_of_a_session_is_the_one_that_did_most_of_the_conversation():
    script = Script()
    script.prompt("Go.")
    for _ in range(3):
        script.call("A title.", Usage(input=10), model="small", purpose=CallPurpose.HOUSEKEEPING)
    for model in ("medium", "large", "large"):
        script.call("Working.", Usage(input=10), model=model)
    session = script.graph().session
    assert (session.model, session.models) == ("large", ["large", "medium", "small"])


def test_logged_reasoning_is_not_estimated_again_as_missing_output():
    script = Script()
    script.call(sized(10), Usage(output=5, reasoning=30, output_is_lower_bound=True), corrected_output=100)
    totals = script.graph().session.totals
    assert (totals.uncounted_output_tokens, totals.uncounted_output_cost) == (65, pytest.approx(65 * 50))


def test_a_missing_trace_counts_only_in_the_session_that_owns_the_dispatch():
    script = Script()
    turn = script.call("Asking for help.", Usage(input=10), "The answer.")
    script.execution.dispatches.append(Dispatch(BridgeStatus.COMPLETED, turn=turn, tool_call=turn.tool_calls[0]))
    graph = script.graph()
    assert graph.session.totals.missing_trace_count == 1

    graph.turns[0].inherited = True
    account(graph)
    assert graph.session.totals.missing_trace_count == 0


@pytest.mark.parametrize(
    ("found", "missing", "certainty"), [(2, 0, Certainty.EXACT), (2, 1, Certainty.AT_LEAST), (0, 1, Certainty.UNKNOWN)]
)
def test_the_number_of_subagents_is_uncertain_while_a_trace_is_missing(found, missing, certainty):
    assert Coverage(missing_traces=missing).of_subagent_count(found) is certainty


def test_generating_time_runs_from_the_first_token_of_the_attempt_that_answered():
    script = Script()
    attempts = [
        Attempt(AttemptStatus.FAILED, started_at=START),
        Attempt(AttemptStatus.SUCCEEDED, started_at=START + 1100),
    ]
    turn = script.call("Done.", Usage(input=10, output=8, reasoning=2), attempts=attempts, time_to_first_token_ms=400)
    turn.completed_at = START + 3500
    totals = script.graph().session.totals
    assert (totals.generated_tokens, totals.generating_ms) == (10, 2000)


def test_a_prompt_by_category_counts_only_the_messages_that_it_holds():
    sizes = Sizes(
        10, [MessageRecord(0, MessageRole.USER, Category.USER, token_count=tokens) for tokens in (1, 20, 300, 4000)]
    )
    assert sizes.by_category(((11, 12), (13, 14)))["user"] == 4020
