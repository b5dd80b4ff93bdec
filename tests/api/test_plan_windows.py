"""A plan's windows come only from what agents report, and each is one window however it is read."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, usage
from tests.builders.claude_stream import job, printed, write
from tests.builders.codex import START_MS, Clock
from tests.builders.plans import HOUR_S, PlanRollout
from turnlens import status_inbox
from turnlens.api.times import format_time
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.transcript import PlanReading

RESET = START_MS // 1000 + 5 * HOUR_S


async def windows(lens, fields="lengthMinutes usedPercent"):
    return [tuple(each.values()) for each in (await lens.query(f"{{ planWindows {{ {fields} }} }}"))["planWindows"]]


async def add(lens, *rollouts, **options):
    for rollout in rollouts:
        rollout.write(lens.logs)
    assert (await lens.import_paths(lens.logs, **options)).errors == []


@pytest.mark.parametrize("style", ["paginated", "legacy"])
async def test_readings_that_repeat_fall_drift_and_are_inherited_make_one_window(lens, style):
    first = PlanRollout(style)
    for percent, drift in ((10, 0), (10, 0), (30, 34), (20, 5)):
        first.read(percent, RESET + drift)
    first.clock.tick(6 * HOUR_S * 1000)
    fork = first.fork(by_copy=True)
    await add(lens, first, fork, metadata_only=True)
    assert (await reanalyse(lens.store, list(await lens.everything("id")))).reanalysed
    await add(lens, first, force=True)
    [(resets_at, levels, session_count)] = await windows(lens, "resetsAt levels { usedPercent } sessionCount")
    assert (resets_at, session_count) == (format_time((RESET + 34) * 1000), 1)
    assert [each["usedPercent"] for each in levels] == [10, 30]


async def test_a_window_is_known_by_its_length_its_allowance_and_its_user(lens):
    clock = Clock()
    mine, theirs = PlanRollout(clock=clock), PlanRollout(clock=clock)
    mine.read(68, RESET, minutes=10079)
    mine.read(5, RESET, limit_id="spark")
    mine.read(7, None)
    mine.read(9, RESET, slot="secondary")
    theirs.read(50, RESET)
    await lens.import_paths(mine.write(lens.logs))
    await lens.import_paths(theirs.write(lens.logs / "theirs"), user="ann")
    assert set(await windows(lens, "lengthMinutes allowance user usedPercent sessionCount")) == {
        (10080, None, None, 68, 1),
        (300, "spark", None, 5, 1),
        (300, None, None, 9, 1),
        (300, None, "ann", 50, 1),
    }


async def test_a_window_that_is_reset_early_leaves_later_calls_to_the_next(lens):
    rollout = PlanRollout()
    rollout.read(80, RESET)
    rollout.clock.tick(HOUR_S * 1000)
    rollout.read(1, rollout.clock.now // 1000 + 65 + 5 * HOUR_S)  # It began a moment after its request was sent.
    await add(lens, rollout)
    later, earlier = await windows(lens, "startsAt endsAt profile { totals { modelCallCount } }")
    assert earlier[1] == later[0]
    assert earlier[2] == later[2] == {"totals": {"modelCallCount": 1}}


async def test_rises_that_the_calls_do_not_explain_are_use_that_the_logs_lack(lens):
    rollout = PlanRollout()
    for percent in (23, 25):
        rollout.read(percent, RESET)
    await add(lens, rollout)
    assert await windows(lens, "loggedPercent") == [(None,)]
    for percent in (27, 29, 80, 82):
        rollout.read(percent, RESET)
    await add(lens, rollout)
    assert await windows(lens, "usedPercent loggedPercent") == [(82, pytest.approx(10))]


async def test_other_use_that_is_read_point_by_point_is_still_other_use(lens):
    log, resets_at = SessionLog(), int((START + timedelta(hours=5)).timestamp() * 1000)
    for percent in range(1, 61):
        if percent <= 5:
            log.prompt("Go.")
            log.call("Done.", usage=usage(10_000, 100))
        log.wait(60)
        reading = PlanReading(int(log.now.timestamp() * 1000), 300, resets_at, percent)
        status_inbox.keep(lens.store.settings.data_dir, reading, log.id)
    await lens.add(log)
    assert await windows(lens, "usedPercent loggedPercent") == [(60, pytest.approx(5))]


async def test_a_refusal_by_codex_belongs_to_the_window_that_is_full(lens):
    rollout = PlanRollout()
    rollout.read(40, RESET + 24 * HOUR_S, minutes=10080)
    rollout.read(100, RESET)
    rollout.prompt("Again.")
    rollout.event("task_complete", error={"message": "No more.", "codex_error_info": "usage_limit_exceeded"})
    await add(lens, rollout)
    assert await windows(lens, "lengthMinutes refusedAt") == [(10080, None), (300, format_time(rollout.clock.now))]


QUOTA = {"status": "rejected", "rateLimitType": "seven_day_opus", "resetsAt": int(START.timestamp()) + HOUR_S}


@pytest.mark.parametrize(
    ("said", "fields", "found", "unplaced"),
    [
        ("No more.", {"quotaLimits": QUOTA}, [(10080, "opus", "2026-03-02T10:00:00.000Z", 100)], []),
        (
            "You've hit your weekly limit · resets Wed 12:30am (Asia/Tokyo)",
            {},
            [(10080, None, "2026-03-03T15:30:00.000Z", 100)],
            [],
        ),
        ("You've hit your limit · resets 1pm (Europe/Madrid)", {}, [], ["2026-03-02T12:00:00.000Z"]),
        ("You've hit your session limit · resets 3:45pm", {}, [], [None]),
        ("Claude AI usage limit reached|1772449200", {}, [], ["2026-03-02T11:00:00.000Z"]),
        ("API Error: 429 Too many requests this minute.", {}, [], []),
    ],
)
async def test_a_refusal_by_claude_code_makes_a_window_only_if_it_names_one(lens, said, fields, found, unplaced):
    log = SessionLog()
    log.prompt("You've hit your weekly limit · resets 9pm (UTC)")
    log.synthetic(said, isApiErrorMessage=True, error="rate_limit", **fields)
    await lens.add(log)
    assert await windows(lens, "lengthMinutes allowance resetsAt usedPercent") == found
    assert [
        each["resetsAt"] for each in (await lens.query("{ planRefusals { resetsAt } }"))["planRefusals"]
    ] == unplaced


async def test_a_refusal_for_one_model_does_not_fill_the_week_that_ends_with_it(lens):
    log, start = SessionLog(), int(START.timestamp()) * 1000
    log.prompt("Go.")
    log.synthetic("You've hit your Opus limit · resets Tue 9am (UTC)", isApiErrorMessage=True, error="rate_limit")
    status_inbox.keep(lens.store.settings.data_dir, PlanReading(start, 10080, start + 24 * HOUR_S * 1000, 40), log.id)
    await lens.add(log)
    assert await windows(lens, "usedPercent refusedAt") == [(40, None)]
    assert len((await lens.query("{ planRefusals { at } }"))["planRefusals"]) == 1


@pytest.mark.parametrize("order", [["printed", "log"], ["log", "printed"], ["."]])
async def test_printed_readings_are_kept_beside_the_sessions_own_log(lens, order):
    log, resets_at = job(), int((START + timedelta(hours=2)).timestamp())
    both = {"five_hour": {"utilization": 0.34, "resetsAt": resets_at}}
    both["seven_day"] = {"utilization": 0.12, "resetsAt": resets_at + 24 * HOUR_S}
    info = {"status": "allowed", "rateLimitType": "five_hour", "resetsAt": resets_at, "unifiedWindows": both}
    *lines, result = printed(log)
    event = {"type": "rate_limit_event", "rate_limit_info": info, "uuid": log.new_uuid(), "session_id": log.id}
    log.write(lens.logs / "log")
    (lens.logs / "printed").mkdir()
    write([*lines, event, result], lens.logs / "printed" / "run.jsonl")
    for folder in order:
        assert (await lens.import_paths(lens.logs / folder)).errors == []
        assert len(await windows(lens)) == (0 if folder == order[0] == "log" else 2)
    assert await windows(lens) == [(10080, 12), (300, 34)]
