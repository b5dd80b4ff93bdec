"""`turnlens statusline`, `turnlens limits` and the session called `current`."""

import json
import os
import re
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, tool, usage
from tests.builders.claude_stream import job, printed, write
from tests.builders.plans import HOUR_S, status_input
from tests.cli.test_agents import ask, connected
from tests.support.processes import PATIENCE_S, PROGRAM, environment, eventually, run
from turnlens.settings import Settings

NOW = int(time.time())


@pytest.fixture
def store(tmp_path):
    return Settings(tmp_path / "data")


def piped(store, given, *arguments, **variables):
    given = given if isinstance(given, bytes) else json.dumps(given).encode()
    variables = environment(store) | {"NO_COLOR": "1"} | variables
    return subprocess.run([PROGRAM, *arguments], input=given, env=variables, capture_output=True, timeout=PATIENCE_S)


def line(store, given, *arguments, **variables):
    finished = piped(store, given, "statusline", *arguments, **variables)
    assert (finished.returncode, finished.stderr) == (0, b"")
    return re.sub(r"([A-Z]\w\w )?\d\d:\d\d", "T", finished.stdout.decode()).removesuffix("\n")


def windows(store):
    return [(each["lengthMinutes"], each["usedPercent"]) for each in run(store, "limits", "--json").json["windows"]]


def test_an_idle_session_shows_the_highest_reading_that_any_has_heard(store):
    line(store, status_input(NOW, five_hour=56))
    idle = line(store, status_input(NOW, session_id="idle", five_hour=44))
    assert idle == "$1.23 · context 50.0k · cache warm until T · 5h 56% until T · 7d 12% until T"
    assert not (store.data_dir / "turnlens.db").exists()


def test_what_has_ended_is_kept_and_not_shown(store, tmp_path):
    assert "never guesses" in run(store, "limits").out
    for percent in (50, 56, 44, 56):
        shown = line(store, status_input(NOW - 3 * HOUR_S, five_hour=percent))
        assert shown == "$1.23 · context 50.0k · cache cold · 7d 12% until T"
        for file in (store.data_dir / "readings").iterdir():
            file.write_bytes(file.read_bytes() + b'\n{"at":17')  # As a writer that is killed may leave it.
    assert windows(store) == [(10080, 12), (300, 56)]

    assert run(store, "backup", tmp_path / "copy.db").status == 0
    assert windows(Settings(tmp_path / "other", f"sqlite:///{tmp_path.as_posix()}/copy.db")) == windows(store)


def test_readings_go_to_the_user_whose_session_heard_them_and_stay_in_one_window(store, tmp_path):
    line(store, status_input(NOW, session_id=job("ann").id))
    for user in ("bob", "ann"):
        assert run(store, "import", "--user", user, job(user).write(tmp_path / user)).status == 0
    line(store, status_input(NOW, five_hour=60))
    found = run(store, "limits", "--json").json["windows"]
    assert [(each["user"], each["usedPercent"]) for each in found] == [("ann", 12), ("ann", 60)]


def test_a_window_is_not_shown_as_full_before_it_is(store, tmp_path):
    log = SessionLog(start=datetime.fromtimestamp(NOW - 600, UTC))
    log.prompt("Go.")
    log.call("Done.")
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    assert "5h 99%" in line(store, status_input(NOW, five_hour=99.6))
    shown = run(store, "limits").out
    assert re.findall(r"5h[ ·]+(\d+)%", shown) == ["99", "99"]
    assert "generating output" in shown


def test_it_waits_for_no_writer(store):
    assert windows(store) == []
    with closing(sqlite3.connect(store.data_dir / "turnlens.db")) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert "5h 44%" in line(store, status_input(NOW))


def test_it_prints_what_it_can_of_bad_input_and_with_no_folder_to_write_to(store):
    assert line(store, b"\xff[" * 9) == "turnlens: no figures from Claude Code"
    odd = {"five_hour": {"used_percentage": -1, "resets_at": NOW + 9}, "seven_day": {"resets_at": 1e30}}
    assert (
        line(store, status_input(NOW, cost=[], prompt_cache=3, transcript_path="\0", rate_limits=odd))
        == "context 50.0k"
    )
    store.data_dir.parent.joinpath("file").touch()
    assert "5h 44%" in line(Settings(store.data_dir.parent / "file"), status_input(NOW), TURNLENS_MAX_AGE="soon")


def test_it_fits_the_width_and_follows_another_command(store):
    full = status_input(NOW, five_hour=100)
    assert line(store, full, COLUMNS="30") == "$1.23 · 5h 100% · 7d 12%"
    assert line(store, full, COLUMNS="20", NO_COLOR="") == "$1.23 · \x1b[31m5h 100%\x1b[0m"
    assert line(store, {"cost": {"total_cost_usd": 2}}, "--after", "sort") == '{"cost": {"total_cost_usd": 2}}\n$2.00'


def test_the_largest_thing_is_shown_only_while_nothing_can_have_passed_it(store, tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    reading = tool("Read", "total = 1\n" * 6000, file_path="/srv/shop/cart.py")
    log.call("", reading, usage=usage(cache_write=30_000, output=10))
    log.call("Read.", usage=usage(cache_read=30_000, cache_write=20_000, output=10))
    path = str(log.write(tmp_path / "logs"))

    def shown(**changes):
        return line(store, status_input(NOW, **({"session_id": log.id, "transcript_path": path} | changes)))

    eventually(lambda: "largest" in shown())
    assert re.search(r"largest cart.py ~(19|20)\.\dk · cache warm until T, cold ~\$0.30 ", shown())
    assert "largest" in shown(tokens=60_000, cache_read=50_000)
    assert "largest" not in shown(tokens=80_000, cache_read=50_000)
    assert "largest" not in shown(tokens=60_000, cache_read=30_000)  # It was rewound, or compacted.
    assert "cold" not in shown(model={"id": "claude-opus-4-5"}, transcript_path=None)

    assert run(store, "import", path).status == run(store, "delete", "--yes", log.id).status == 0
    assert list((store.data_dir / "status").iterdir()) == []


def test_a_cold_call_is_priced_in_the_tier_of_its_own_size(store, tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Done.", usage=usage(cache_write=50_000, output=10))
    path = str(log.write(tmp_path / "logs"))

    def shown(**changes):
        return line(store, status_input(NOW, **({"session_id": log.id, "transcript_path": path} | changes)))

    eventually(lambda: "cold ~$0.30 " in shown())
    assert "cold ~$1.20 " in shown(tokens=200_000, transcript_path=None)
    assert "cold ~$2.40 " in shown(tokens=200_001, transcript_path=None)


@pytest.fixture
def at_work(store, tmp_path, monkeypatch):
    """The session that is active here, one that began later, and the last of all, which is in another folder."""
    shop = tmp_path.resolve() / "shop"
    for folder in (".git", "src"):
        (shop / folder).mkdir(parents=True)
    monkeypatch.chdir(shop / "src")
    logs = []
    for number, (folder, wait) in enumerate([(shop, 900), (shop, 0), (tmp_path, 9000)]):
        log = SessionLog(f"s{number}", cwd=str(folder), start=START + timedelta(minutes=number))
        log.prompt("Go.", after=0)
        log.wait(wait)
        log.asking = tool("mcp__turnlens__profile", None)
        log.call("Asking.", log.asking)
        logs.append(log)
    assert run(store, "import", *(log.write(tmp_path / "logs") for log in logs)).status == 0
    return logs


def test_current_is_the_callers_session_or_else_the_one_last_active_here(store, at_work, monkeypatch):
    def current():
        return run(store, "profile", "current", "--json").json

    assert current()["taskId"] == at_work[0].id
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", at_work[1].id)
    assert current()["taskId"] == run(store, "compare", "last", "current", "--json").json["b"]["session"]["taskId"]
    assert current()["taskId"] == at_work[1].id
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "not-imported")
    assert "not in the store yet" in current()["errors"][0]["message"]


async def test_a_tool_believes_its_request_before_its_environment(store, at_work, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", at_work[1].id)
    line(store, status_input(NOW))
    async with connected(store) as client:
        own = await ask(client, "profile", session="current")
        assert own["session"]["taskId"] == at_work[1].id
        assert own["carried"] and own["time"]
        for meta in ({"claudecode/toolUseId": at_work[2].asking.id}, {"threadId": at_work[2].id}):
            result = await client.call_tool("profile", {"session": "current"}, meta=meta)
            assert json.loads(result.content[0].text)["session"]["taskId"] == at_work[2].id
        assert [each["usedPercent"] for each in (await ask(client, "limits"))["windows"]] == [12, 44]


def test_check_reads_standard_input(store, tmp_path):
    file = write(printed(job()), tmp_path / "run.jsonl")
    finished = piped(store, file.read_bytes(), "check", "-", "--max-tokens", "1", "--json")
    assert finished.returncode == 1
    assert json.loads(finished.stdout)["totals"] == run(store, "check", file, "--json").json["totals"]
    assert b"stream-json" in piped(store, b"Done.", "check", "-").stderr
    assert not os.path.exists(store.data_dir)
