"""Cache rebuilds lead to their calls, and add up to the totals."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import MODEL, SMALL_MODEL, START, SessionLog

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
