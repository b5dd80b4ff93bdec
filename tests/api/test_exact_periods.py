"""A period is exact, though the ledger counts in quarters of an hour."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.builders import atif
from tests.builders.claude_code import START, SessionLog, agent, skill, tool

FIGURES = """query($period: Period) {
  profile(period: $period) {
    totals { cost turnCount missingTraceCount usage { total } cacheRebuilds { count } }
    subjects(first: 100) { nodes { id cost tokens addedTokens useCount rereadCount sessionCount
      sessions { nodes { items(first: 100) { nodes { cost } } } } } }
    timeline(by: KIND) { layers { cost } }
    rebuilds { count }
  }
  breakdown(by: MODEL, period: $period) { sessionCount }
  toolStats(period: $period) { name callCount resultTokens }
  skillStats(period: $period) { useCount }
}"""


def busy_log():
    """Forty minutes, with a call every two."""
    log = SessionLog("busy")
    log.prompt("Go.")
    for number in range(8):
        log.call("Reading.", tool("Read", "text " * (300 + number), file_path=f"/srv/shop/{number % 3}.py"))
        log.wait(100)
        log.call("Loading.", skill("audit", "Look at every price. " * 400))
        log.wait(400 if number == 2 else 120)
    log.call("Asking.", agent("Look.", lambda helper: helper.call("Seen.")))
    log.call("Done.")
    return log


async def sums(lens, since, until):
    period = {name: (START + timedelta(seconds=at)).isoformat() for name, at in (("since", since), ("until", until))}
    found = await lens.query(FIGURES, period=period)
    profile, totals = found["profile"], found["profile"]["totals"]
    subjects, cost = profile["subjects"]["nodes"], pytest.approx(totals["cost"] or 0)
    items = [item for each in subjects for own in each["sessions"]["nodes"] for item in own["items"]["nodes"]]
    for parts in (subjects, items, profile["timeline"]["layers"]):
        assert sum(each["cost"] or 0 for each in parts) == cost
    assert sum(each["count"] for each in profile["rebuilds"]) == totals["cacheRebuilds"]["count"]
    assert {each["sessionCount"] for each in (*subjects, *found["breakdown"])} <= {1}
    counted = Counter(cost=totals["cost"] or 0, turns=totals["turnCount"], untraced=totals["missingTraceCount"])
    counted.update(rebuilds=totals["cacheRebuilds"]["count"], skills=sum(e["useCount"] for e in found["skillStats"]))
    for each in subjects:
        counted.update({(each["id"], name): each[name] for name in ("cost", "tokens", "addedTokens", "rereadCount")})
    for each in found["toolStats"]:
        counted.update({(each["name"], name): each[name] for name in ("callCount", "resultTokens")})
    return counted


async def test_periods_that_meet_anywhere_hold_their_own_calls_and_add_up(lens):
    log = busy_log()
    main_log = log.write(lens.logs)
    for file in main_log.with_suffix("").rglob("agent-*"):
        file.unlink()
    await lens.import_paths(main_log)
    calls = await lens.calls(log, "createdAt cost")
    times = [(datetime.fromisoformat(each["createdAt"]) - START).total_seconds() for each in calls]
    whole = await sums(lens, 0, 3600)
    assert whole["untraced"] == whole["rebuilds"] == 1

    for first, second in [(times[1], times[3]), (times[3] + 0.001, times[6]), (times[6] + 1, times[-1])]:
        parts = [await sums(lens, *ends) for ends in ((0, first), (first, second), (second, 3600))]
        inside = [call["cost"] for call, at in zip(calls, times, strict=True) if first <= at < second]
        assert parts[1]["cost"] == pytest.approx(sum(inside))
        assert {key: sum(part[key] for part in parts) for key in whole} == pytest.approx(dict(whole))


async def test_a_tool_call_with_no_time_counts_when_its_turn_does(lens):
    run = atif.Trajectory()
    run.user()
    run.agent("Listing.", atif.tool("ls"), timestamp="2026-03-02T09:07:00Z")
    await lens.import_paths(run.write(lens.logs))
    query = (
        "query($period: Period) { stats(period: $period) { toolCallCount } toolStats(period: $period) { callCount } }"
    )
    for since, count in (("09:00", 1), ("09:06", 1), ("09:08", 0)):
        found = await lens.query(query, period={"since": f"2026-03-02T{since}:00Z"})
        assert sum(each["callCount"] for each in found["toolStats"]) == found["stats"]["toolCallCount"] == count


@pytest.mark.parametrize(
    ("zone", "keys"),
    [
        ("Europe/Paris", ["2026-10-25T02:00+02:00", "2026-10-25T02:00+01:00"]),
        ("Asia/Kathmandu", ["2026-10-25T05:00+05:45", "2026-10-25T06:00+05:45", "2026-10-25T07:00+05:45"]),
    ],
)
async def test_hours_are_those_of_the_time_zone(lens, zone, keys):
    log = SessionLog(start=datetime(2026, 10, 25, 0, 5, tzinfo=UTC))
    for wait in (0, 1200, 3600):
        log.prompt("Go.", after=wait)
        log.call("Done.")
    await lens.add(log)
    rows = (await lens.query(f'{{ breakdown(by: HOUR, timeZone: "{zone}") {{ key totals {{ cost }} }} }}'))["breakdown"]
    assert [row["key"] for row in rows] == keys
    opened = f'{{ profile {{ sessionsOfGroup(by: HOUR, key: "{keys[1]}", timeZone: "{zone}") {{ cost }} }} }}'
    assert (await lens.query(opened))["profile"]["sessionsOfGroup"] == rows[1]["totals"]
