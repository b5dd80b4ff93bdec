"""Comparing two sessions and two periods on the command line."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.api.test_compare import reading
from tests.support.processes import run
from turnlens.settings import Settings

NOW = datetime.now(UTC)
OLD = reading("old", ["cart.py"], "Fix the cart.", start=NOW - timedelta(days=10))
NEW = reading("new", ["cart.py", "tax.py"], "Fix the \x1b]0;title\x07tax.", start=NOW - timedelta(days=2))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    settings = Settings(folder / "data")
    run(settings, "import", *(log.write(folder / "logs") for log in (OLD, NEW)))
    return settings


def test_two_sessions_show_their_steps_and_texts(store):
    shown = run(store, "compare", OLD.id[:8], "last").out
    assert "They part at step 2." in shown
    assert "-Fix the cart." in shown
    assert "\x1b]" not in shown


def test_a_cut_list_of_changes_still_adds_up(store):
    answer = run(store, "compare", OLD.id, NEW.id, "--limit", "1", "--json").json
    [row], rest = answer["changes"]["rows"], answer["changes"]["rest"]
    difference = answer["b"]["totals"]["cost"] - answer["a"]["totals"]["cost"]
    assert row["costChange"] + rest["costChange"] == pytest.approx(difference)


def test_a_period_is_compared_with_the_one_before(store):
    command = ("profile", "--since", "7d", "--against", "previous", "--time-zone", "UTC")
    assert run(store, *command, "--json").json["factors"][1]["a"] == 2
    assert "tax.py" in run(store, *command).out
    assert "tax.py" in run(store, *command, "--csv").out
    assert "--since" in run(store, "profile", "--against", "previous").err
