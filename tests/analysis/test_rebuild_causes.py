"""Where a cache broke, and why."""

import pytest

from tests.analysis.transcripts import Script, calls, sized
from turnlens.analysis.profile.caches import drops_reasoning
from turnlens.transcript import Category, Part, PartKind, Usage

SONNET = "claude-sonnet-4-5"


def warm_script(model=SONNET, parts=(), **fields):
    """10,000 tokens of start-up, then a prompt of 100, an answer of 500 and a result of 1,000."""
    script = Script()
    script.prompt(sized(100))
    answer = "" if parts else sized(500, "a")
    script.call(answer, Usage(cache_write=10_100), sized(1000, "r"), model=model, parts=parts, **fields)
    script.call("", Usage(cache_read=10_100, cache_write=1500), model=model, **fields)
    return script


def rebuild_after(script, read, prompt=11_600, model=SONNET, **fields):
    script.call("", Usage(cache_read=read, cache_write=prompt - read), model=model, **fields)
    graph = script.graph()
    last = calls(graph)[-1]
    message = None if last.rebuild_message_no is None else graph.messages[last.rebuild_message_no].category
    return last.rebuild_cause, last.rebuild_place, message


@pytest.mark.parametrize(
    ("read", "place", "message"),
    [
        (0, "tools", None),
        (7000, "startup", None),
        (10_000, "message", Category.USER),
        (10_590, "message", Category.TOOL_RESULT),
        (10_610, "message", Category.TOOL_RESULT),
    ],
)
def test_the_place_is_where_the_read_ended(read, place, message):
    assert rebuild_after(warm_script(), read) == ("unknown", place, message)


@pytest.mark.parametrize(
    ("model", "minutes", "cause"),
    [
        (SONNET, 6, "idle"),
        ("gpt-5.4", 4, "unknown"),
        ("gpt-5.4", 11, "idle"),
        ("gpt-5.6-sol", 20, "unknown"),
        ("gpt-6-sol", 40, "idle"),
        ("gemini-2.5-pro", 30, "unknown"),
        ("deepseek-chat", 300, "unknown"),
    ],
)
def test_a_pause_is_measured_against_the_providers_lifetime(model, minutes, cause):
    script = warm_script(model)
    script.now += minutes * 60_000
    assert rebuild_after(script, 0, model=model)[0] == cause


@pytest.mark.parametrize("change", [{"effort": "high"}, {"speed": "fast", "cache_miss_reason": "model_changed"}])
def test_another_effort_or_speed_is_a_change_of_settings(change):
    assert rebuild_after(warm_script(effort="low"), 7000, **change)[0] == "settings_changed"


@pytest.mark.parametrize(("read", "cause"), [(9300, "instructions_changed"), (7000, "unknown"), (0, "unknown")])
def test_a_break_at_the_end_of_start_up_after_a_prompt_is_put_down_to_instructions(read, cause):
    script = warm_script()
    script.prompt(sized(10))
    assert rebuild_after(script, read, 11_610)[0] == cause


@pytest.mark.parametrize(("model", "cause"), [(SONNET, "reasoning_dropped"), ("claude-sonnet-4-6", "unknown")])
def test_some_models_drop_reasoning_at_a_prompt(model, cause):
    script = warm_script(model, parts=[Part(PartKind.REASONING, sized(500, "t"))])
    script.prompt(sized(10))
    assert rebuild_after(script, 10_100, 11_110, model)[0] == cause


def test_reasoning_that_outlived_one_prompt_can_be_dropped_at_the_next():
    script = warm_script(parts=[Part(PartKind.REASONING, sized(500, "t"))])
    script.prompt(sized(10))
    script.call("", Usage(cache_read=11_600, cache_write=10), model=SONNET)
    script.prompt(sized(10))
    assert rebuild_after(script, 7000, 11_120)[0] == "reasoning_dropped"


def test_which_models_drop_reasoning():
    dropping = ["claude-3-7-sonnet-20250219", "claude-opus-4-20250514", "claude-opus-4-1", "claude-haiku-4-5-20251001"]
    keeping = ["claude-opus-4-5-20251101", "anthropic/claude-sonnet-4.6", "gpt-5.6-sol", "gpt-6-sol", None]
    dropping += ["gpt-5", "gpt-5.3-codex", "openai/gpt-5.5", "o3"]
    assert [model for model in dropping + keeping if drops_reasoning(model)] == dropping


@pytest.mark.parametrize(("count", "cause"), [(20, "too_much_added"), (19, "unknown")])
def test_a_step_can_add_more_than_the_provider_looks_back_over(count, cause):
    script = warm_script()
    for _ in range(count - 1):  # The last answer is a block too.
        script.prompt(sized(10), Category.INJECTED)
    assert rebuild_after(script, 7000, 11_600 + 10 * count)[0] == cause


def test_each_parallel_call_and_each_result_is_a_block():
    script = warm_script()
    script.call("", Usage(cache_read=11_600, cache_write=10), *[sized(10)] * 10, model=SONNET)
    assert rebuild_after(script, 7000, 11_710)[0] == "too_much_added"


@pytest.mark.parametrize("speeds", [("fast", None), ("fast", None, "fast")])
def test_only_the_first_switch_to_fast_mode_is_a_cause(speeds):
    script = warm_script()
    for speed in speeds[:-1]:
        script.call("", Usage(cache_read=11_600), model=SONNET, speed=speed)
    assert rebuild_after(script, 7000, speed=speeds[-1])[0] == "unknown"


@pytest.mark.parametrize(
    ("read", "minutes", "cause"), [(49_920, 0, "reasoning_dropped"), (9600, 0, "unknown"), (9600, 20, "idle")]
)
def test_gpts_dropped_reasoning_explains_only_a_read_that_ends_near_it(read, minutes, cause):
    script = Script()
    script.prompt(sized(100))
    reasoning = [Part(PartKind.REASONING, sized(500, "t"))]
    script.call("", Usage(input=50_000), sized(1000), model="gpt-5.4", parts=reasoning)
    script.call("", Usage(cache_read=49_920, input=1580), sized(100), model="gpt-5.4")
    script.call("", Usage(cache_read=51_456, input=144), model="gpt-5.4")
    script.prompt(sized(10))
    script.now += minutes * 60_000
    assert rebuild_after(script, read, 51_110, "gpt-5.4")[0] == cause


@pytest.mark.parametrize(("prompt", "cause"), [(20_000, "history_edited"), (39_000, "unknown")])
def test_a_prompt_that_shrinks_by_more_than_start_up_could_has_lost_history(prompt, cause):
    script = warm_script()
    script.prompt(sized(30_000))
    script.call("", Usage(cache_read=11_600, cache_write=30_000), model=SONNET)
    assert rebuild_after(script, 7000, prompt)[0] == cause
