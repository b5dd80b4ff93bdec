"""Sizes, carrying costs and cache rebuilds."""

import random

import msgspec
import pytest

from tests.analysis.transcripts import Script, calls, sized, subject_figures
from turnlens import runs
from turnlens.analysis.account import account
from turnlens.analysis.views.prompts import Sizes
from turnlens.transcript import (
    CallPurpose,
    Category,
    Message,
    MessageRole,
    Part,
    PartKind,
    Provenance,
    SkillEvent,
    SkillEventType,
    Usage,
)


def test_the_carrying_costs_of_the_worked_example():
    """The figures are worked out by hand, as in docs/attribution.md."""
    script = Script()
    script.prompt(sized(100))
    script.call(sized(50), Usage(cache_write=1100, output=50), sized(950))
    script.call(sized(20), Usage(cache_read=1100, cache_write=1200, output=20))
    script.prompt(sized(80, "y"))
    script.call(sized(10), Usage(cache_read=2300, input=100, output=10))
    graph = script.graph()

    carried = [(m.token_count, m.measured, m.call_count, m.carrying_cost) for m in graph.messages if m.call_count]
    assert carried == [
        (100, False, 3, pytest.approx(100 * (12 + 1 + 1))),
        (50, True, 2, pytest.approx(50 * (12 + 1))),  # The prompt grew by 1,200, of which the answer was 50.
        (1150, True, 2, pytest.approx(1150 * (12 + 1))),
        (20, True, 1, pytest.approx(20 * 10)),
        (80, True, 1, pytest.approx(80 * 10)),
    ]
    costs = {category: cost for category, _, cost in graph.executions[0].costs}
    assert costs == pytest.approx(
        {"unlogged": 1000 * (12 + 1 + 1), "user": 2200, "assistant": 850, "tool_result": 14950, "output": 80 * 50}
    )
    assert graph.session.cost == pytest.approx(36_000)
    assert graph.tool_calls[0].carrying_cost == pytest.approx(14950)


def test_a_message_across_the_edge_of_the_cache_pays_each_rate_for_its_part():
    script = Script()
    script.prompt(sized(100))
    script.call("", Usage(cache_read=30, cache_write=50, input=20))
    assert script.graph().messages[0].carrying_cost == pytest.approx(30 * 1 + 50 * 12 + 20 * 10)


@pytest.mark.parametrize("growth", [-500, 10, 5000])
def test_a_growth_far_from_the_estimate_leaves_the_estimate(growth):
    script = Script()
    script.prompt(sized(100))
    script.call("", Usage(input=2000), sized(1000))
    script.call("", Usage(input=2000 + growth))
    graph = script.graph()
    result = graph.messages[graph.tool_calls[0].result_no]
    assert (result.token_count, result.measured) == (1000, False)
    assert calls(graph)[1].unlogged_tokens == 900 + growth


def test_a_captured_request_leaves_nothing_unlogged():
    script = Script()
    system = Message.of(MessageRole.SYSTEM, Category.SYSTEM, sized(900))
    script.prompt(sized(100))
    script.call("", Usage(input=800), request={"provenance": Provenance.CAPTURED, "system": system})
    graph = script.graph()
    assert calls(graph)[0].unlogged_tokens == 0
    assert graph.messages[calls(graph)[0].system_no].token_count == 720


def test_reasoning_that_the_log_hides_is_sized_from_the_output_count():
    script = Script()
    script.prompt("?")
    script.call(sized(100), Usage(input=1000, output=900), parts=[Part(PartKind.REASONING, "")])
    script.call("", Usage(input=1900))
    graph = script.graph()
    answer = graph.messages[calls(graph)[0].message_no]
    assert (answer.token_count, answer.reasoning_tokens, answer.measured) == (900, 800, True)


def test_the_same_content_carried_twice_is_marked():
    script = Script()
    script.prompt("?")
    script.call("a", Usage(input=10), "the file", "another file")
    script.call("b", Usage(input=20), "the file")
    script.call("c", Usage(input=30))
    graph = script.graph()
    first, other, again = (call.result_no for call in graph.tool_calls)
    assert [graph.messages[no].duplicate_of_no for no in (first, other, again)] == [None, None, first]


def test_a_skill_unloads_when_a_compaction_drops_its_body():
    script = Script()
    loaded = script.prompt(sized(300), Category.SKILL)
    loaded.skill_events.append(SkillEvent("review", SkillEventType.LOAD, body=loaded.message))
    script.call("", Usage(input=1000))
    script.call("", Usage(input=1000))
    script.context.clear()
    script.prompt("summary", Category.SUMMARY)
    script.call("", Usage(input=700))
    script.call("", Usage(input=700))
    events = [(e.type, e.turn_no, e.token_count, e.carrying_cost) for e in script.graph().skill_events]
    assert events == [("load", 0, 300, pytest.approx(2 * 300 * 10)), ("unload", 4, 300, None)]


def warm_script():
    script = Script()
    script.prompt(sized(100))
    script.call(sized(10), Usage(cache_write=1100), sized(490))
    script.call(sized(10), Usage(cache_read=1100, cache_write=500))
    return script


def rebuild_of(script):
    last = calls(script.graph())[-1]
    return last.rebuild_tokens, last.rebuild_extra_cost, last.rebuild_cause


def test_a_warm_cache_is_no_rebuild():
    assert rebuild_of(warm_script()) == (None, None, None)


@pytest.mark.parametrize(
    ("idle_minutes", "model", "cause"), [(6, "round", "idle"), (1, "round-2", "model_switch"), (1, "round", "unknown")]
)
def test_a_rebuild_names_its_likely_cause(idle_minutes, model, cause):
    script = warm_script()
    script.now += idle_minutes * 60_000
    script.call("", Usage(cache_read=400, cache_write=1210), model=model)
    assert rebuild_of(script) == (1200, pytest.approx(1200 * (12 - 1)), cause)


def test_a_cache_written_for_an_hour_outlives_a_short_break():
    script = Script()
    script.prompt("?")
    script.call("", Usage(cache_write=1000, cache_write_1h=1000))
    script.now += 30 * 60_000
    script.call("", Usage(cache_write=1000))
    assert rebuild_of(script)[2] == "unknown"


def test_history_that_was_dropped_is_not_paid_for_again():
    script = warm_script()
    script.context.clear()
    script.prompt(sized(200), Category.SUMMARY)
    script.call("", Usage(cache_read=700, cache_write=500))
    assert rebuild_of(script) == (None, None, None)


def test_a_few_tokens_short_of_the_cache_are_no_rebuild():
    script = warm_script()
    script.call("", Usage(cache_read=1596, cache_write=14))
    assert rebuild_of(script) == (None, None, None)


def test_editing_early_history_rebuilds_what_follows_it():
    script = warm_script()
    del script.context[0]
    script.call("", Usage(cache_read=1000, cache_write=510))
    assert rebuild_of(script) == (500, pytest.approx(500 * 11), "history_edited")


@pytest.mark.parametrize(("changed", "cause"), [("system", "system_changed"), ("tools", "tools_changed")])
def test_a_captured_change_to_the_head_of_the_prompt_is_the_cause(changed, cause):
    def head():
        return Message.of(MessageRole.SYSTEM, Category.SYSTEM, sized(500))

    script, request = Script(), {"system": head(), "tools": head()}
    script.prompt("?")
    script.call("", Usage(cache_write=1000), request=request)
    script.call("", Usage(cache_write=1000), request=request | {changed: head()})
    assert rebuild_of(script) == (1000, pytest.approx(11_000), cause)


def random_script(chance, key):
    script = Script(key)
    for _ in range(chance.randrange(1, 60)):
        step = chance.random()
        if step < 0.2:
            script.prompt(sized(chance.randrange(200)))
        elif step < 0.25:  # A compaction.
            script.context = script.context[chance.randrange(len(script.context) + 1) :]
            script.prompt(sized(300), Category.SUMMARY)
        elif step < 0.3:  # A rewind.
            del script.context[chance.randrange(len(script.context) + 1) :]
        elif step < 0.37 and script.context:  # Pruning.
            place = chance.randrange(len(script.context))
            old = script.context[place]
            script.context[place] = Message(old.role, old.category, [Part(PartKind.TEXT, "cleared")], stands_for=old)
        else:
            held = sum(len(message.text) // 3 for message in script.context)
            prompt = max(int(held * chance.uniform(0.6, 1.3)) + chance.choice([0, 0, 3000]), 0)
            read, write = sorted(chance.randint(0, prompt) for _ in range(2))
            usage = Usage(prompt - write, chance.randrange(99), chance.choice([None, 7]), read, write - read)
            script.call(
                sized(chance.randrange(100)),
                None if chance.random() < 0.1 else usage,
                *(sized(chance.randrange(2000)) for _ in range(chance.randrange(3))),
                model=chance.choice(["round", "round", "round", "claude-sonnet-4-5", "no-such-model"]),
                parts=[Part(PartKind.REASONING, sized(chance.randrange(3) * 40))] * chance.randrange(2),
                purpose=chance.choice([CallPurpose.CONVERSATION] * 9 + [CallPurpose.COMPACTION]),
                request={"provenance": chance.choice(list(Provenance))},
                web_searches=chance.choice([0, 0, 2]),
                logged_cost=chance.choice([None] * 5 + [0.25]),
            )
    return script


def carrying_costs_the_slow_way(graph):
    """Every message of every call, against every band of its bill."""
    costs = [0.0] * len(graph.messages)
    for turn in calls(graph):
        if turn.inherited or turn.rates is None:
            continue
        sizes = (turn.usage.cache_read, turn.usage.cache_write, turn.usage.input)
        bands = [(size, rate / 1e6) for size, rate in zip(sizes, turn.rates, strict=False) if size]
        held = list(runs.numbers(runs.billed_runs(turn)))
        position = turn.unlogged_tokens - sum(graph.messages[no].arrived_tokens for no in held)
        for no in held:
            logged = graph.messages[no].token_count
            end, floor, ceiling = position + logged + graph.messages[no].arrived_tokens, float("-inf"), 0
            for size, rate in bands:
                ceiling += size
                costs[no] += rate * max(min(end, ceiling) - max(position, floor), 0) * logged / (end - position or 1)
                floor = ceiling
            position = end
    return costs


@pytest.mark.parametrize("seed", range(60))
def test_the_parts_add_up_whatever_happens_to_the_context(seed):
    chance = random.Random(seed)
    script = random_script(chance, "main")
    script.execution.children = [random_script(chance, f"child {n}").execution for n in range(chance.randrange(3))]
    graph = script.graph()
    for turn in graph.turns[: chance.choice([0, chance.randrange(len(graph.turns) + 1)])]:
        turn.inherited = True  # As a fork's would be.
    account(graph)

    sizes = Sizes(0, graph.messages)
    for turn in calls(graph):
        if turn.prompt_tokens is not None:
            held = runs.billed_runs(turn)
            assert sum(sizes.by_share(held).values()) + turn.unlogged_tokens == turn.prompt_tokens
            assert sum(sizes.by_category(held).values()) + turn.unlogged_tokens == turn.prompt_tokens
            assert (turn.rebuild_tokens or 0) <= turn.prompt_tokens - turn.usage.cache_read
    paid = sum(turn.cost or 0 for turn in graph.turns if not turn.inherited)
    assert (graph.session.cost or 0) == pytest.approx(paid)
    assert sum(cost for each in graph.executions for *_, cost in each.costs) == pytest.approx(paid, abs=1e-6)
    assert sum(each.cost or 0 for _, each in graph.ledger.cells) == pytest.approx(paid)
    assert sum(each.cost or 0 for each in subject_figures(graph).values()) == pytest.approx(paid, abs=1e-6)
    assert sum(each.tokens for each in subject_figures(graph).values()) == graph.session.total_tokens
    carried = [message.carrying_cost or 0 for message in graph.messages]
    assert carried == pytest.approx(carrying_costs_the_slow_way(graph), abs=1e-6)
    for execution in graph.executions:
        spent = msgspec.to_builtins(execution.time) or {}
        assert sum(spent.values()) == (execution.duration_ms or 0)
