"""Cache rebuilds lead to their calls, and add up to the totals."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import MODEL, SMALL_MODEL, START, SessionLog, skill, tool, usage

BY_CAUSE = """query($period: Period, $model: String, $filter: SessionFilter) {
  profile(period: $period, model: $model, filter: $filter) {
    totals { cacheRebuilds { count tokens extraCost } }
    rebuilds { cause count tokens extraCost turns { totalCount nodes { cacheRebuild { cause tokens } } } }
} }"""


def two_pauses_and_a_switch():
    log = SessionLog()
    for pause in (5, 3600, 3600):
        log.prompt("Go on.", after=pause)
        log.call("Done.")
    log.model = SMALL_MODEL
    log.prompt("Again.")
    log.call("Done.")
    return log


async def test_rebuilds_by_cause_add_up_for_any_selection(lens):
    log = two_pauses_and_a_switch()
    fork = log.fork("fork")
    fork.prompt("More.")
    await lens.add(log, fork)
    later = (START + timedelta(minutes=90)).isoformat()
    for arguments, expected in (
        ({}, {"IDLE": 2, "MODEL_SWITCH": 1}),
        ({"model": MODEL}, {"IDLE": 2}),
        ({"period": {"since": later}}, {"IDLE": 1, "MODEL_SWITCH": 1}),
        ({"period": {"until": later}}, {"IDLE": 1}),
        ({"filter": {"project": "/elsewhere"}}, {}),
    ):
        profile = (await lens.query(BY_CAUSE, **arguments))["profile"]
        assert {each["cause"]: each["count"] for each in profile["rebuilds"]} == expected
        for name, total in profile["totals"]["cacheRebuilds"].items():
            assert sum(each[name] for each in profile["rebuilds"]) == pytest.approx(total or 0)
        for each in profile["rebuilds"]:
            rebuilds = [turn["cacheRebuild"] for turn in each["turns"]["nodes"]]
            assert [rebuild["cause"] for rebuild in rebuilds] == [each["cause"]] * each["turns"]["totalCount"]
            assert sum(rebuild["tokens"] for rebuild in rebuilds) == each["tokens"]


def warm_log(**options):
    log = SessionLog(**options)
    log.prompt("Look.")
    log.call("Looking.", tool("Read", "line\n" * 400, file_path="a.py"))
    log.call("Seen.")
    return log


async def last_rebuild(lens, log):
    await lens.add(log)
    return (await lens.calls(log, "cacheRebuild { cause isInferred providerReason place }"))[-1]["cacheRebuild"]


@pytest.mark.parametrize(
    ("reason", "cause", "is_inferred"), [("system_changed", "SYSTEM_CHANGED", False), ("unavailable", "IDLE", True)]
)
async def test_the_providers_reason_comes_before_an_inference(lens, reason, cause, is_inferred):
    log = warm_log()
    log.prompt("Back.", after=3600)
    log.call("Welcome.")
    answer = next(row for row in reversed(log.records) if row["type"] == "assistant")
    answer["message"]["diagnostics"] = {"cache_miss_reason": {"type": reason}}
    expected = {"cause": cause, "isInferred": is_inferred, "providerReason": reason, "place": "TOOLS"}
    assert await last_rebuild(lens, log) == expected


@pytest.mark.parametrize(("name", "cause"), [("ToolSearch", "TOOLS_CHANGED"), ("mcp__tracker__find", "UNKNOWN")])
async def test_loading_a_schema_explains_a_rebuild_where_tools_are_not_logged(lens, name, cause):
    log = warm_log()
    log.prompt("Find it.")
    log.call("", tool(name, [{"type": "tool_reference", "tool_name": "mcp__tracker__get_issue"}], query="issue"))
    log.call("Found.", usage=usage(output=5, cache_write=16_000))
    assert (await last_rebuild(lens, log))["cause"] == cause


async def test_a_deferred_schema_that_joins_the_tools_is_not_the_cause(lens):
    log = warm_log(capture=True)
    log.prompt("Find it.")
    log.call("", tool("ToolSearch", [{"type": "tool_reference", "tool_name": "mcp__wiki__read"}], query="wiki"))
    log.tools = [*log.tools, {"name": "mcp__wiki__read", "input_schema": {}, "defer_loading": True}]
    log.system = "You are another agent."
    log.call("Found.", usage=usage(output=5, cache_write=1200))
    assert (await last_rebuild(lens, log))["cause"] == "SYSTEM_CHANGED"


async def test_a_later_arrival_is_an_item_and_a_part_of_what_is_unlogged(lens):
    log = warm_log()
    log.prompt("Run it.")
    log.call("", tool("Bash", "ok", command="make"))
    log.unlogged_tokens += 5000
    log.call("Ran.")
    log.prompt("Thanks.")
    log.call("Welcome.")
    await lens.add(log)

    fields = (
        "subjectKind subjectName tokenCount callCount carryingCost firstCall { id } message { arrivals { tokenCount } }"
    )
    *_, first, last = await lens.calls(
        log, f"id contextBreakdown {{ category tokens parts {{ label tokens }} }} arrivals {{ {fields} }}"
    )
    (arrival,) = last["arrivals"]
    assert (arrival["subjectKind"], arrival["subjectName"], arrival["callCount"]) == ("COMMAND", "make", 2)
    assert (arrival["tokenCount"], arrival["firstCall"]["id"]) == (pytest.approx(5000, abs=50), first["id"])
    assert arrival["message"]["arrivals"] == [{"tokenCount": arrival["tokenCount"]}]

    unlogged = next(share for share in last["contextBreakdown"] if share["category"] == "UNLOGGED")
    parts = {part["label"]: part["tokens"] for part in unlogged["parts"]}
    assert sum(parts.values()) == unlogged["tokens"]
    assert (parts["start-up"], parts["later arrivals"]) == (pytest.approx(14_000, abs=50), arrival["tokenCount"])
    costs = (await lens.session(log, "costBreakdown { parts { label cost } }"))["costBreakdown"]
    charged = [part["cost"] for share in costs for part in share["parts"] if part["label"] == "later arrivals"]
    assert charged == [pytest.approx(arrival["carryingCost"])]


@pytest.mark.parametrize(("thinking", "cause"), [({"maxThinkingTokens": 31999}, "SETTINGS_CHANGED"), (None, "UNKNOWN")])
async def test_a_skill_turns_thinking_off_until_the_next_prompt(lens, thinking, cause):
    log = SessionLog()
    log.prompt("Release it.")["thinkingMetadata"] = thinking
    log.call("", skill("release", "Tag it."), usage=usage(cache_write=40_000))
    log.call("Done.", usage=usage(cache_read=16_000, cache_write=24_100))
    log.prompt("Thanks.")["thinkingMetadata"] = thinking
    log.call("Welcome.", usage=usage(cache_read=16_000, cache_write=24_200))
    await lens.add(log)
    assert [each["cacheRebuild"] for each in await lens.calls(log, "cacheRebuild { cause }")] == [
        None,
        {"cause": cause},
        {"cause": cause},
    ]
