"""The commands print what the API says of each figure."""

import time
from datetime import UTC, datetime

import pytest

from tests.builders.claude_code import SessionLog, agent, usage
from tests.support.processes import run
from turnlens.settings import Settings


def imported(log, tmp_path):
    store = Settings(tmp_path / "data")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    return store


def test_an_unpriced_main_agent_is_not_said_to_be_free(tmp_path):
    log = SessionLog(model="unlisted-model")
    log.prompt("Find the fault.")
    log.call("Asking.", agent("Look.", lambda helper: helper.call("Found.")), usage=usage(input=900, output=100))
    report = run(imported(log, tmp_path), "profile", log.id).out
    assert "The main agent used 1.0k tokens at an unknown price, and 1 subagent cost $" in report
    assert report.splitlines()[2].startswith("≥$")
    assert "Largest in the context" in report


def test_a_profile_says_how_many_calls_paid_long_context_rates(tmp_path):
    log = SessionLog(model="claude-sonnet-4-20250514")
    log.prompt("Go.")
    log.call("Short.", usage=usage(input=1000, output=5))
    log.call("Long.", usage=usage(input=300_000, output=5))
    assert "1 of 2 calls paid the higher long-context rates." in run(imported(log, tmp_path), "profile", log.id).out


@pytest.mark.parametrize("rule", ["JST-9", "IST-5:30", "Asia/Tokyo"])
def test_days_are_labelled_in_the_zone_that_filters_them(tmp_path, monkeypatch, rule):
    log = SessionLog(start=datetime(2026, 3, 1, 20, tzinfo=UTC))
    log.prompt("Go.")
    log.call("Done.")
    store = imported(log, tmp_path)
    monkeypatch.setenv("TZ", rule)
    report = run(
        store, "usage", "--by", "day", "--since", "2026-03-02", "--until", "2026-03-02", prepare=time.tzset
    ).out
    assert report.splitlines()[1].startswith("2026-03-02")
