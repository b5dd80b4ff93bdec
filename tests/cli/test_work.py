"""Time, failures, skills' runs and tables of calls on the command line."""

import csv
import io

import pytest

from tests.api.test_failures_and_skill_runs import failing_log, using
from tests.api.test_time import waits_log
from tests.builders import atif
from tests.builders.claude_code import skill
from tests.support.processes import run
from turnlens.settings import Settings


@pytest.fixture(scope="module")
def turnlens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    live = [using(day, f"## Context\nfile{day}.py\n## Task\nCommit.") for day in range(3)]
    for log in (waits_log(), failing_log(), *live, using(5, "Commit, and sign.")):
        log.write(folder / "logs")

    def command(*arguments, status=0):
        finished = run(Settings(folder / "data"), *arguments)
        assert finished.status == status, finished.err
        return finished

    command("import", folder / "logs")
    return command


def rows_of(finished):
    return list(csv.DictReader(io.StringIO(finished.out.removeprefix("\ufeff"))))


def test_time_is_a_measure_of_the_profile_down_to_the_call(turnlens):
    shown = turnlens("profile", "--measure", "time").out
    assert "18.0s waiting for the person" in shown and "Stop: notify" in shown
    [call] = rows_of(turnlens("profile", waits_log().id, "--measure", "time", "--subject", "make", "--csv"))
    assert (call["runMs"], call["waitingMs"]) == ("4000", "12000")


def test_failures_are_narrowed_by_name_and_keep_refusals_apart(turnlens):
    [row] = rows_of(turnlens("failures", "GO T", "--csv"))
    assert (row["failureCount"], row["refusalCount"], row["message"]) == ("2", "1", "'--- FAIL: TestTotal")


def test_the_versions_that_skills_lists_choose_sessions_and_can_be_compared(turnlens):
    versions = rows_of(turnlens("skills", "commit", "--csv"))
    assert [row["runCount"] for row in versions] == ["3", "1"]
    old, new = (f"commit@{row['version']}" for row in versions)
    compared = turnlens("compare", "--skill", old, "--skill", new, "--json").json
    assert [compared[side]["totals"]["modelCallCount"] for side in "ab"] == [3, 1]
    assert turnlens("sessions", "--without-skill", old).out.count("2026-") == 3
    assert "No session used" in turnlens("usage", "--skill", "comit", status=1).err


def test_exported_calls_add_up_to_the_bill(turnlens):
    rows = rows_of(turnlens("export", "--calls", "--csv", "--until", "2026-03-03"))
    bill = turnlens("usage", "--json", "--until", "2026-03-03").json["total"]
    assert sum(float(row["cost"]) for row in rows) == pytest.approx(bill["cost"])
    assert len(rows) == bill["modelCallCount"] and len({row["taskId"] for row in rows}) == 4
    turnlens("export", "--since", "7d", status=2)
    turnlens("export", "--calls", "--no-text", "--with-text", status=2)


def test_failures_can_be_of_one_session_and_say_when_nothing_is_chosen(turnlens):
    assert rows_of(turnlens("failures", "--session", failing_log().id[:8], "--csv"))
    assert "GO T" not in turnlens("failures", "--session", waits_log().id).out.upper()
    assert "Nothing matches" in turnlens("failures", "--since", "2030-01-01").out


def test_no_row_of_the_skills_csv_is_a_total_and_none_of_their_uses_is_lost(tmp_path):
    old, new = using(1, "Commit."), using(2, "Commit, and sign.")
    new.call("", skill("commit"))
    store = Settings(tmp_path / "data")
    assert run(store, "import", old.write(tmp_path), new.write(tmp_path)).status == 0
    rows = rows_of(run(store, "skills", "--csv"))
    assert [(row["runCount"], row["failureCount"]) for row in rows] == [("1", "0"), ("1", "0"), ("0", "1")]
    [whole] = run(store, "skills", "--json").json["skillRuns"]
    assert sum(float(row["cost"] or 0) for row in rows) == pytest.approx(whole["totals"]["cost"])


def test_time_that_is_not_logged_is_not_shown_as_zero(tmp_path):
    trajectory = atif.Trajectory().user().agent("", atif.tool("bash", "No.", error=True, command="make")).agent()
    store = Settings(tmp_path / "data")
    assert run(store, "import", trajectory.write(tmp_path)).status == 0
    for command in (("profile", "--measure", "time"), ("failures",)):
        shown = run(store, *command).out
        assert "make" in shown and "0ms" not in shown
