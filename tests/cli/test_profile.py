"""The bill by subject on the command line, and the ways to choose what it covers."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.builders.claude_code import SMALL_MODEL, SessionLog, agent, tool
from tests.support.lens import EXAMPLES
from tests.support.processes import run
from turnlens.analysis.short_names import short_names
from turnlens.settings import Settings

HOSTILE_FILE = "\x1b]0;title\x07[bold]notes.md"


def reading(name, cwd, file="README.md", **options):
    log = SessionLog(name, cwd=cwd, **options)
    log.prompt("Read it.")
    log.call("", tool("Read", "Some words. " * 200, file_path=f"{cwd}/{file}"))
    log.call("Read.")
    return log


RECENT = reading("recent", "/srv/new/api", HOSTILE_FILE, start=datetime.now(UTC) - timedelta(days=2))


@pytest.fixture(scope="module")
def turnlens(tmp_path_factory):
    """Runs a command on a store that the tests only read."""
    folder = tmp_path_factory.mktemp("profile")
    for log in (RECENT, reading("old", "/srv/old/api"), reading("blog", "/srv/blog")):
        log.write(folder / "logs")

    def command(*arguments, status=0):
        finished = run(Settings(folder / "data"), *arguments)
        assert finished.status == status, finished.err
        return finished

    command("import", folder / "logs", EXAMPLES / "claude-code")
    return command


def assert_adds_up(ranking, cost):
    assert ranking["rest"]["count"] > 0
    assert sum(row["cost"] for row in [*ranking["rows"], ranking["rest"]]) == pytest.approx(cost)


def test_a_short_name_has_as_many_parents_as_make_it_unique():
    names = {"/a/x/api": "x/api", "/a/y/api": "y/api", "C:\\code\\shop": "shop", "/api": "/api", "/": "/"}
    assert short_names(list(names)) == names


def test_the_rows_shown_and_the_rest_add_up_to_the_bill(turnlens):
    chosen = ("--project", "bookings", "--since", "2026-02-16", "--json")
    bill = turnlens("usage", *chosen).json["total"]["cost"]
    profile = turnlens("profile", "--limit", 2, *chosen).json
    every = turnlens("usage", "--by", "subject", *chosen).json["rows"]
    assert every[0]["addedTokens"] <= every[0]["tokens"]  # It has the same fields as the web client's subjects.
    assert_adds_up(profile["subjects"], bill)
    assert profile["subjects"]["rest"]["count"] == len(every) - 2
    assert profile["subjects"]["rest"]["cost"] == pytest.approx(sum(row["cost"] for row in every[2:]))
    assert [row["name"] for row in profile["unused"]["rows"]] == ["design"]
    assert [(row["cause"], row["count"]) for row in profile["rebuilds"]] == [("IDLE", 2)]


def test_a_subject_leads_to_its_weeks_sessions_and_calls(turnlens):
    weeks = turnlens("profile", "--subject", "CLAUDE.md", "--time-zone", "UTC", "--json").json["weeks"]
    assert [week["start"] for week in weeks] == ["2026-02-09", "2026-02-16", "2026-02-23"]
    assert weeks[0]["cost"] < weeks[1]["cost"] < weeks[2]["cost"]

    found = turnlens("profile", "--subject", "pytest", "--limit", 1, "--json").json
    assert_adds_up(found["sessions"], found["subject"]["cost"])
    [dearest] = found["sessions"]["rows"]
    calls = turnlens("profile", dearest["session"]["taskId"], "--subject", "pytest", "--limit", 1, "--json").json
    assert_adds_up(calls["calls"], dearest["cost"])
    assert calls["calls"]["rows"][0]["toolCall"]["argsPreview"] == "pytest -v"


def test_a_name_that_two_subjects_share_is_refused_with_their_ids(turnlens):
    *_, candidate = turnlens("profile", "--subject", "README.md", status=1).err.splitlines()
    subject_id, _, _, repository = candidate.split()
    assert turnlens("profile", "--subject", subject_id).out.startswith(f"README.md ({repository})")


def test_a_short_name_takes_in_worktrees_and_a_path_does_not(turnlens):
    assert len(turnlens("sessions", "--project", "bookings", "--json").json) == 6
    assert len(turnlens("sessions", "--project", "/srv/projects/bookings", "--json").json) == 5
    assert len(turnlens("sessions", "--branch", "deposits", "--json").json) == 1
    rows = turnlens("usage", "--by", "repository", "--json").json["rows"]
    assert {row["name"]: row["sessionCount"] for row in rows}.items() >= {"bookings": 6, "old/api": 1}.items()


def test_an_ambiguous_or_unknown_project_lists_the_candidates(turnlens):
    assert "Choose one: new/api, old/api." in turnlens("profile", "--project", "api", status=1).err
    assert "blog, bookings, new/api" in turnlens("usage", "--project", "nowhere", status=1).err


def test_an_age_counts_back_from_now_and_last_is_the_newest_session(turnlens):
    assert [each["taskId"] for each in turnlens("sessions", "--since", "3d", "--until", "24h", "--json").json] == [
        RECENT.id
    ]
    assert turnlens("sessions", "--since", "1d", "--json").json == []
    assert "an age such as" in turnlens("sessions", "--since", "7x", status=2).err
    assert turnlens("profile", "last", "--json").json["taskId"] == RECENT.id


@pytest.mark.parametrize(
    ("by", "row"),
    [("week", "2026-02-16"), ("month", "2026-02 "), ("branch", "deposits"), ("rebuild-cause", "idle")],
)
def test_usage_has_a_row_for_each_group(turnlens, by, row):
    assert f"\n{row}" in turnlens("usage", "--by", by, "--time-zone", "UTC").out


def test_a_subjects_name_stays_text(turnlens):
    printed = turnlens("usage", "--by", "file", "--project", "new/api").out
    assert "[bold]notes.md" in printed
    assert "\x1b" not in printed


def test_the_first_screen_explains_the_bill_before_it_lists_subjects(turnlens):
    said = turnlens("profile").out
    assert said.index("a mean prompt of") < said.index("start-up and instructions, ") < said.index("Largest subjects")
    assert "start-up that the log lacks" in said
    assert "start-up that the log lacks" in turnlens("profile", "--subject", "not logged").out


def test_what_if_lists_the_standard_changes_with_their_settings(turnlens):
    said = turnlens("what-if").out
    assert "Cache for an hour" in said and "ENABLE_PROMPT_CACHING_1H=1" in said and "the same work" in said
    heading = turnlens("what-if", "--csv").out.lstrip("\ufeff").splitlines()[0]
    assert heading == "change,billed,cost,low,high,difference,notReplayedShare,settings,billedCertainty"


def test_what_if_calls_no_bill_unmoved_that_has_no_price(tmp_path):
    store = Settings(tmp_path / "data")
    log = SessionLog(model="in-no-list")
    log.prompt("Go.")
    log.call("Done.")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    assert "no known cost, so they cannot be replayed" in run(store, "what-if").out


def test_time_is_shown_for_a_model_that_only_subagents_used(tmp_path):
    store = Settings(tmp_path / "data")
    log = SessionLog()
    log.prompt("Go.")
    log.call("", agent("Look.", lambda child: child.call("", tool("Bash", command="make lint"))))
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    assert "make lint" in run(store, "profile", "--measure", "time", "--model", SMALL_MODEL).out


def test_what_if_applies_the_named_changes_together(turnlens):
    options = ["--cache", "1h", "--scale", "README.md=0.5", "--cap", "Read=1.5k", "--compact-at", "100k"]
    answer = json.loads(turnlens("what-if", *options, "--subagents-on", "Explore=claude-haiku-4-5", "--json").out)
    assert answer["changes"] == {
        "cacheLifetime": "ONE_HOUR",
        "models": [{"to": "claude-haiku-4-5", "subagentsOnly": True, "subagentType": "Explore"}],
        "subjects": [{"kind": "FILE", "name": "README.md", "scale": 0.5}],
        "caps": [{"tokens": 1500, "of": "Read"}],
        "compactAt": 100_000,
    }
    assert "is not a number of tokens" in turnlens("what-if", "--compact-at", "soon", status=2).err
    assert "No subject" in turnlens("what-if", "--without", "nothing-like-it", status=1).err


def test_show_prints_a_calls_input(turnlens):
    said = turnlens("show", RECENT.id, "--call", "2", "--input").out
    assert said.index("Read it.") < said.index("Some words.") < said.index("Model call 2")
