"""Figures across sessions."""

from datetime import UTC, datetime

import pytest

from tests.builders.claude_code import SessionLog, skill, tool, usage
from tests.support.lens import EXAMPLES

TOTALS = "cost llmCallCount turnCount toolCallCount toolErrorCount usage { total }"


def figures(totals):
    return [totals["cost"] or 0, totals["usage"]["total"], *(totals[name] for name in TOTALS.split()[1:5])]


async def test_every_breakdown_adds_up_to_the_stats_and_they_to_the_sessions(lens):
    await lens.import_paths(EXAMPLES)
    stats = figures((await lens.query(f"{{ stats {{ {TOTALS} }} }}"))["stats"])
    for by in ("MODEL", "PROJECT", "DAY", "USER", "SOURCE", "SUBAGENT_TYPE", "WEEK", "MONTH", "REPOSITORY", "BRANCH"):
        rows = (await lens.query(f"{{ breakdown(by: {by}) {{ key totals {{ {TOTALS} }} }} }}"))["breakdown"]
        assert list(map(sum, zip(*(figures(row["totals"]) for row in rows), strict=True))) == pytest.approx(stats), by
    sessions = (await lens.query(f"{{ sessions {{ nodes {{ totals {{ {TOTALS} }} }} }} }}"))["sessions"]["nodes"]
    assert list(map(sum, zip(*(figures(each["totals"]) for each in sessions), strict=True))) == pytest.approx(stats)


async def test_a_session_is_split_between_the_days_of_the_given_time_zone(lens):
    log = SessionLog(start=datetime(2026, 3, 2, 18, 10, tzinfo=UTC))
    log.prompt("Go.")
    log.call("Before midnight in Kathmandu.", usage=usage(100))
    log.prompt("More.", after=600)
    log.call("After it.", usage=usage(20))
    await lens.add(log)

    async def days(arguments):
        rows = await lens.query(f"{{ breakdown(by: DAY {arguments}) {{ key totals {{ usage {{ input }} }} }} }}")
        return {row["key"]: row["totals"]["usage"]["input"] for row in rows["breakdown"]}

    assert await days("") == {"2026-03-02": 120}
    assert await days('timeZone: "Asia/Kathmandu"') == {"2026-03-02": 100, "2026-03-03": 20}
    assert await days('period: { since: "2026-03-03T00:00+05:45" }') == {"2026-03-02": 20}
    assert await days('period: { since: "2026-03-02T18:10", until: "2026-03-02T18:12" }') == {"2026-03-02": 100}
    assert await days('model: "another-model"') == {}
    assert await days('filter: { project: "/elsewhere" }') == {}
    for zone in ("Mars/Olympus", "../../etc/passwd", ""):
        assert await lens.error_code(f'{{ breakdown(by: DAY, timeZone: "{zone}") {{ key }} }}') == "BAD_ARGUMENT"


async def test_an_empty_store_has_no_cost_rather_than_a_cost_of_zero(lens):
    stats = (await lens.query("{ stats { cost llmCallCount usage { total reasoning } } }"))["stats"]
    assert stats == {"cost": None, "llmCallCount": 0, "usage": {"total": 0, "reasoning": None}}


async def test_tools_servers_and_skills_are_counted_once_across_forks(lens):
    log = SessionLog()
    log.prompt("Go.")
    for seconds in range(1, 21):
        log.call("", tool("mcp__tracker__get_issue", "text " * 99, error=seconds <= 5, seconds=seconds))
    log.call("", skill("review", "Look."), skill("missing"))
    log.call("Done.")
    await lens.add(log, log.fork("fork"))
    fields = "name callCount failureRate medianDurationMs p95DurationMs sessionCount carryingCost"
    answer = await lens.query(
        f"{{ toolStats {{ {fields} }} mcpServerStats {{ {fields} }} skillStats {{ name useCount failureCount }} }}"
    )
    carried = sum(
        c["carryingCost"]
        for call in (await lens.calls(log, "toolCalls { carryingCost }"))[:20]
        for c in call["toolCalls"]
    )
    expected = [20, 0.25, 10_500, 19_000, 1, pytest.approx(carried)]
    assert list(answer["toolStats"][0].values()) == ["mcp__tracker__get_issue", *expected]
    assert [list(server.values()) for server in answer["mcpServerStats"]] == [["tracker", *expected]]
    assert [tuple(each.values()) for each in answer["skillStats"]] == [("missing", 1, 1), ("review", 1, 0)]
