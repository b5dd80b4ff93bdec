"""What is not known never passes for a figure."""

import pytest

from tests.analysis.transcripts import START, Script, calls, sized
from turnlens.analysis.certainty import Coverage
from turnlens.transcript import Category, Message, MessageRole, TurnKind, Usage


@pytest.mark.parametrize(
    ("coverage", "cost", "prompt_cost", "tokens", "prompt_tokens"),
    [
        (Coverage(), "unknown", "unknown", "exact", "exact"),
        (Coverage(2), "exact", "exact", "exact", "exact"),
        (Coverage(2, unpriced=1), "at_least", "at_least", "exact", "exact"),
        (Coverage(2, unpriced=2), "unknown", "unknown", "exact", "exact"),
        (Coverage(2, placeholder_output=1), "at_least", "exact", "at_least", "exact"),
        (Coverage(2, estimated=2, placeholder_output=1), "estimated", "estimated", "at_least", "exact"),
        (Coverage(2, estimated=1, unpriced=1), "at_least", "at_least", "exact", "exact"),
        (Coverage(2, without_usage=1), "at_least", "at_least", "at_least", "at_least"),
        (Coverage(2, missing_traces=1), "at_least", "at_least", "at_least", "at_least"),
        (Coverage(without_usage=1), "unknown", "unknown", "unknown", "unknown"),
    ],
)
def test_each_gap_marks_only_the_figures_that_it_touches(coverage, cost, prompt_cost, tokens, prompt_tokens):
    assert (coverage.cost, coverage.prompt_cost) == (cost, prompt_cost)
    assert (coverage.tokens, coverage.prompt_tokens) == (tokens, prompt_tokens)


def test_placeholder_output_stays_as_logged_with_an_estimate_beside_it():
    script = Script()
    script.prompt(sized(10))
    script.call(sized(300), Usage(input=10, output=2, output_is_lower_bound=True))
    totals = script.graph().session.totals
    assert (totals.output_tokens, totals.cost) == (2, pytest.approx(10 * 10 + 2 * 50))
    assert (totals.uncounted_output_tokens, totals.uncounted_output_cost) == (298, pytest.approx(298 * 50))


def test_an_answer_with_no_usage_is_counted_and_a_failure_is_not_counted_twice():
    script = Script()
    script.prompt("Go.")
    script.call("", None, error="Overloaded.")
    script.call("Done.", None, finish_reason="stop")
    session = script.graph().session
    totals = session.totals
    assert (totals.llm_call_count, totals.no_usage_call_count, totals.failed_call_count) == (0, 1, 1)
    assert session.status == "completed"


def test_the_stretch_around_a_call_with_no_times_is_not_idle():
    script = Script()
    script.prompt("First.").created_at = START
    replayed = script.call("One.", Usage(input=10, output=1))
    replayed.created_at = replayed.completed_at = START + 70_000
    script.prompt("Second.").created_at = START + 60_000
    timed = script.call("Two.", Usage(input=20, output=1))
    timed.created_at, timed.completed_at = START + 80_000, START + 85_000
    time = script.graph().executions[0].time
    assert (time.unknown_ms, time.idle_ms, time.model_ms) == (60_000, 20_000, 5000)
    assert time.untimed_call_count == 1


@pytest.mark.parametrize("compacted", [True, False])
def test_a_compaction_is_no_rebuild_even_if_its_summary_is_unmarked(compacted):
    script = Script()
    script.prompt(sized(1000))
    script.call("One.", Usage(cache_write=9000, output=1))
    if compacted:
        script._turn(TurnKind.COMPACTION, Message.of(MessageRole.SYSTEM, Category.INJECTED, "Compacted."))
    script.context.clear()
    script.prompt(sized(100, "s"))
    script.call("Two.", Usage(cache_write=8100, output=1))
    assert calls(script.graph())[1].rebuild_tokens == (None if compacted else 8000)
