"""What a command writes is for its user alone, and cannot act on a terminal."""

import json
import os
import re
import stat
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import PROGRAM, environment, run
from turnlens.settings import Settings

HOSTILE = "find \x9b2J \x1b]0;title\x07 \x1b[2J \x9d \x7f \u202e me"
ACTS = re.compile("[\x07\x7f-\x9f\u202e]|\x1b\\]|\x1b\\[2J")

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes or pseudo-terminals")


def fill(settings, folder):
    log = SessionLog()
    log.prompt(HOSTILE)
    log.call(HOSTILE, tool(f"Tool {HOSTILE}", HOSTILE))
    assert run(settings, "import", log.write(folder)).status == 0
    return settings


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return fill(Settings(tmp_path_factory.mktemp("data")), tmp_path_factory.mktemp("logs"))


def no_umask():
    os.umask(0)


def mode(file):
    return stat.S_IMODE(file.stat().st_mode)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("export last", f"a.{kind}") for kind in ("md", "json", "csv", "html")),
        *(("profile", f"a.{kind}") for kind in ("json", "csv", "html")),
        ("export last --format atif", "a"),
    ],
)
def test_a_written_file_is_private_even_where_it_replaces_one_that_was_not(store, tmp_path, command, name):
    file = tmp_path / name
    assert run(store, *command.split(), "-o", file, prepare=no_umask).status == 0
    assert mode(file) == 0o600
    file.write_text("older " * 500_000)
    file.chmod(0o666)
    assert run(store, *command.split(), "-o", file, prepare=no_umask).status == 0
    assert mode(file) == 0o600 and b"older older" not in file.read_bytes()


def test_a_device_is_written_to_and_left_as_it_is(store):
    before = os.stat(os.devnull).st_mode
    assert run(store, "export", "last", "-o", os.devnull).status == 0
    assert os.stat(os.devnull).st_mode == before


async def test_a_backup_is_private(settings, tmp_path):
    assert run(settings, "backup", tmp_path / "copy", prepare=no_umask).status == 0
    assert mode(tmp_path / "copy") == 0o600


def on_a_terminal(settings, *command):
    screen, terminal = os.openpty()
    shown = b""
    with subprocess.Popen(command, env=environment(settings), stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # It is how Linux says that the program has ended.
            while chunk := os.read(screen, 2**16):
                shown += chunk
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(
    "command",
    [
        *(f"export last --format {form}" for form in ("atif", "json", "markdown", "csv", "html")),
        *("sessions", "sessions --json", "show last", "search find", "usage --by tool", "profile last"),
    ],
)
def test_no_log_text_acts_on_a_terminal(store, command):
    shown = on_a_terminal(store, PROGRAM, *command.split())
    assert "find" in shown and not ACTS.search(shown)


def test_atif_is_the_same_once_parsed(store):
    stored = run(store, "query", '{ session(taskId: "last") { atif } }').json["data"]["session"]["atif"]
    assert "\x9b" in stored
    assert run(store, "export", "last", "--format", "atif").json == json.loads(stored)


def test_a_traceback_cannot_act_on_a_terminal_and_styles_still_can(store):
    script = f"""from turnlens.cli.output.streams import prepare_streams
prepare_streams()
print("\\x1b[1mbold\\x1b[0m")
raise ValueError({HOSTILE!r})"""
    shown = on_a_terminal(store, sys.executable, "-c", script)
    assert "ValueError: find" in shown and "\x1b[1mbold" in shown and not ACTS.search(shown)


async def test_the_servers_json_holds_no_terminal_control(lens):
    log = SessionLog()
    log.prompt(HOSTILE)
    await lens.add(log)
    response = await lens.http.post("/graphql", json={"query": "{ sessions { nodes { query } } }"})
    assert not re.search("[\x1b\x80-\x9f]", response.text)
    assert response.json()["data"]["sessions"]["nodes"] == [{"query": HOSTILE}]
