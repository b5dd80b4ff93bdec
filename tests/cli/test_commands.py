"""The commands, as a person and a script use them."""

import json
import os
import pty
import re
import subprocess

import pytest

from tests.builders import opencode
from tests.builders.claude_code import SessionLog, agent, tool, usage
from tests.support.processes import PROGRAM, environment, run
from turnlens.settings import Settings

HOSTILE = "\x1b]0;title\x07\x1b[31m[bold]red[/bold]\x9b2J ``` <script> ![x](http://example.com/x)"


@pytest.fixture
def turnlens(tmp_path):
    def command(*arguments, status=0, **settings):
        finished = run(Settings(tmp_path / "data"), *arguments, **settings)
        assert finished.status == status, finished.err
        return finished

    return command


@pytest.fixture
def log(turnlens, tmp_path):
    log = SessionLog(model="claude-haiku-4-5")
    log.prompt(f"Fix the cart. {HOSTILE}")
    read = tool("Read", f"{HOSTILE} total " * 300, file_path="cart.py")
    log.call("Reading.", read, agent("Look.", lambda helper: helper.call("Seen."), type="Explore"))
    log.call("Fixed.", usage=usage(input=25_000))
    assert "Imported 1 new session" in turnlens("import", log.write(tmp_path / "logs")).out
    return log


@pytest.fixture
def database(tmp_path):
    sessions = [opencode.Session(f"ses_{name}", start=opencode.START + n) for n, name in enumerate(["old", "new"])]
    for session in sessions:
        session.user(f"Prompt of {session.id}")
    return opencode.write_database(tmp_path / "opencode.db", sessions)


def stored(turnlens):
    return [session["taskId"] for session in turnlens("sessions", "--json").json]


def test_every_report_shows_the_same_cost_and_no_escape_from_the_log(turnlens, log):
    cost = turnlens("query", "{ stats { cost } }").json["data"]["stats"]["cost"]
    for arguments in (["sessions"], ["show", log.id[:4]], ["profile", log.id[:4]], ["usage"], ["export", log.id[:4]]):
        printed = turnlens(*arguments).out
        assert f"${cost:.2f}" in printed
        assert not re.search("[\x1b\x07\x9b]", printed)
        as_json = turnlens(*arguments, "--json")
        assert json.dumps(cost) in json.dumps(as_json.json)
        assert not re.search("[\x1b\x07\x9b]", as_json.out)
    assert "[bold]red[/bold]" in turnlens("search", "fix", "cart").out


def test_a_cost_that_leaves_out_unpriced_calls_is_marked_as_a_floor(turnlens, log, tmp_path):
    assert "≥$" not in turnlens("sessions").out
    log.model = "unheard-of"
    log.call("Done.")
    turnlens("import", log.write(tmp_path / "logs"))
    for arguments in (["sessions"], ["show", log.id], ["usage"], ["export", log.id]):
        assert "≥$" in turnlens(*arguments).out


def test_show_has_the_agent_tree_and_profile_the_dearest_item(turnlens, log):
    assert re.search(r"0  main.*\n1    Explore", turnlens("show", log.id).out)
    assert re.search(r"Most expensive to carry\n.*\n.*call #2 +Read cart.py", turnlens("profile", log.id).out)


def test_every_report_names_a_call_by_its_number(turnlens, log):
    assert re.search(r"call #2 .*Fixed\.", turnlens("show", log.id).out)
    assert "call #2" in turnlens("search", "Fixed").out
    assert "Explore call #1" in turnlens("search", "Seen").out
    assert "### Model call 2" in turnlens("export", log.id).out


def test_profile_lists_as_many_rebuilds_as_asked_and_counts_the_rest(turnlens, tmp_path):
    log = SessionLog()
    for _ in range(7):
        log.wait(4000)
        log.prompt("Go.")
        log.call("Done.", usage=usage(cache_write=50_000))
    turnlens("import", log.write(tmp_path / "logs"))
    printed = turnlens("profile", log.id, "--limit", 4).out
    assert re.search(r"6 cache rebuilds.*\n.*\n(.*call #\d.*\n){4}.*2 more", printed)


def test_tokens_that_are_a_lower_bound_are_marked_in_every_report(turnlens, log, tmp_path):
    assert "≥" not in turnlens("sessions").out
    log.call("Cut off.", stop=None)
    turnlens("import", log.write(tmp_path / "logs"))
    for arguments in (["sessions"], ["show", log.id], ["profile", log.id], ["usage"], ["export", log.id]):
        assert re.search(r"≥\d", turnlens(*arguments).out)


@pytest.mark.parametrize("by", ["project", "day", "user", "source", "subagent-type", "tool", "mcp-server", "skill"])
def test_usage_groups_in_every_way(turnlens, log, by):
    expected = {"project": "/srv/shop", "day": "2026-03-02", "user": "(none)", "source": "claude-jsonl"}
    expected |= {"subagent-type": "Explore", "tool": "Read"}
    assert expected.get(by, f"no rows by {by}") in turnlens("usage", "--by", by, "--time-zone", "UTC").out


def test_markdown_keeps_log_text_inside_fences(turnlens, log):
    outside = re.sub(r"(?ms)^(`{3,})\w*\n.*?^\1$", "", turnlens("export", log.id).out)
    assert "Agent Explore" in outside
    assert not re.search(r"(?<!\\)[<\[]", outside)


def test_a_session_is_named_by_a_unique_prefix(turnlens, database):
    turnlens("import", "--all", database)
    assert "ses_new, ses_old" in turnlens("show", "ses_", status=1).err
    assert turnlens("show", "zzz", "--json", status=1).json["errors"][0]["code"] == "SESSION_NOT_FOUND"
    assert turnlens("delete", "ses_o", "--json").json == {"deleted": ["ses_old"]}
    assert stored(turnlens) == ["ses_new"]


def test_a_script_gets_the_list_of_a_database_and_has_to_choose(turnlens, database):
    refused = turnlens("import", database, status=1)
    assert ("Prompt of ses_old" in refused.out, "--all" in refused.err) == (True, True)
    listed = turnlens("import", "--list", "--json", database, "gone", status=1).json
    assert [each["id"] for each in listed["sessions"]] == ["ses_new", "ses_old"]
    assert [each["code"] for each in listed["errors"]] == ["NOT_FOUND"]
    assert "ses_new" not in turnlens("import", "--list", "--session", "ses_o", database).out
    assert stored(turnlens) == []
    turnlens("import", "--path", database, "--session", "ses_old", "--source", "opencode-db")
    assert stored(turnlens) == ["ses_old"]


def test_a_terminal_gets_a_picker(turnlens, database, tmp_path):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"7\n1\n")
    settings = environment(Settings(tmp_path / "data"))
    printed = subprocess.check_output([PROGRAM, "import", database], stdin=terminal, env=settings, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert "from 1 to 2" in printed
    assert stored(turnlens) == ["ses_new"]


def test_with_no_path_the_usual_places_are_imported(turnlens, own_home):
    assert "usual places" in turnlens("import", status=1).err
    log = SessionLog()
    log.prompt("Go.")
    log.write(own_home / ".claude/projects")
    assert turnlens("import", "--json").json["importedCount"] == 1


def test_a_folder_with_no_log_fails_and_says_what_was_expected(turnlens, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "Expected" in turnlens("import", tmp_path / "empty", status=1).err


def test_a_query_comes_from_an_argument_a_file_or_standard_input(turnlens, log, tmp_path):
    query, variables = "query($id: String!) { session(taskId: $id) { project } }", json.dumps({"id": log.id})
    (tmp_path / "query.graphql").write_text(f"\ufeff{query}")

    def from_standard_input():
        settings = environment(Settings(tmp_path / "data"))
        return subprocess.check_output([PROGRAM, "query", "--variables", variables], input=query.encode(), env=settings)

    answers = [turnlens("query", each, "--variables", variables).json for each in (query, tmp_path / "query.graphql")]
    assert [*answers, json.loads(from_standard_input())] == [{"data": {"session": {"project": "/srv/shop"}}}] * 3
    assert turnlens("query", "{ nonsense }", status=1).json["errors"][0]["extensions"]["code"] == "BAD_REQUEST"


def test_only_reprice_applies_a_new_price(turnlens, log, tmp_path):
    def cost():
        return turnlens("show", log.id, "--json").json["totals"]["cost"]

    before = cost()
    (tmp_path / "data/prices.toml").write_text('[models."*"]\ninput = 0\noutput = 0')
    turnlens("import", "--force", tmp_path / "logs")
    assert "Would reprice 1 session" in turnlens("reprice", "--dry-run").out
    assert cost() == pytest.approx(before)
    turnlens("reprice")
    assert cost() == 0


def test_prune_needs_a_budget_and_status_shows_its_effect(turnlens, log):
    assert "No budget" in turnlens("prune", status=2).err
    assert "such as 512MiB" in turnlens("prune", "--max-total", "plenty", status=2).err
    assert turnlens("status", "--json").json["bytes"]["messages"] > 0
    assert "Removed" in turnlens("prune", MAX_TOTAL="0").out
    assert turnlens("status", "--json").json["bytes"]["messages"] == 0
    assert "1 with removed text" in turnlens("status").out
    assert turnlens("reindex", "--json").json == {"messageCount": 0}


@pytest.mark.parametrize(("flag", "value"), [("--max-session", "0"), ("--max-age", "1h")])
def test_each_budget_of_prune_evicts(turnlens, log, flag, value):
    assert turnlens("prune", flag, value, "--json").json["bytesAfter"] == 0


def test_secrets_are_kept_only_when_asked(turnlens, tmp_path):
    secret, log = "ghp_" + "a1B2" * 9, SessionLog()
    log.prompt(f"Push with {secret}")
    turnlens("import", log.write(tmp_path / "logs"))
    assert secret not in turnlens("export", log.id).out
    turnlens("import", "--keep-secrets", tmp_path / "logs")
    assert secret in turnlens("export", log.id).out


def test_a_time_is_local_unless_it_has_an_offset(turnlens, log):
    [session] = turnlens("sessions", "--since", "2026-03-01", "--json").json
    assert turnlens("sessions", "--until", session["startTime"], "--json").json == []
    assert turnlens("sessions", "--until", session["startTime"].replace("Z", "-01:00"), "--json").json == [session]
    assert "such as 2026-03-01" in turnlens("sessions", "--since", "monday", status=2).err


def test_until_a_date_includes_that_day(turnlens, log):
    def calls(day):
        return turnlens("usage", "--until", day, "--time-zone", "UTC", "--json").json["total"]["llmCallCount"]

    assert (calls("2026-03-01"), calls("2026-03-02"), calls("9999-12-31"), calls("0001-01-01")) == (0, 3, 3, 0)


def test_a_filter_that_finds_nothing_says_where_its_names_are_listed(turnlens, log):
    for command in ("sessions", "usage"):
        assert "turnlens usage --by project" in turnlens(command, "--project", "/srv/elsewhere").out


def test_a_backup_is_a_store(turnlens, log, tmp_path):
    turnlens("backup", tmp_path / "copy.db")
    assert "already exists" in turnlens("backup", tmp_path / "copy.db", status=1).err
    copy = turnlens("export", log.id, "--json", DATABASE_URL=f"sqlite://{tmp_path}/copy.db")
    assert copy.json == turnlens("export", log.id, "--json").json
