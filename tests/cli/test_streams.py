"""Output reaches a pipe or a file whatever the system's encoding, and a failed write is no traceback."""

import os
import sys
from functools import partial

import pytest

from tests.builders.claude_code import SessionLog
from tests.support.processes import run
from turnlens.settings import Settings

PROMPT = "Rename 购物车 → cart 🛒"

needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Runs a command on a store of one session, which the command calls `SESSION`."""
    log = SessionLog()
    log.prompt(PROMPT)
    log.call("Done.")
    settings = Settings(tmp_path_factory.mktemp("data"))
    assert run(settings, "import", log.write(tmp_path_factory.mktemp("logs"))).status == 0
    return lambda command, prepare: run(settings, *command.replace("SESSION", log.id).split(), prepare=prepare)


def use_encoding(encoding):
    sys.stdout.reconfigure(encoding=encoding, errors="strict")
    sys.stderr.reconfigure(encoding=encoding)


def fill(descriptor):
    os.dup2(os.open("/dev/full", os.O_WRONLY), descriptor)


def lose_the_reader():
    reading, writing = os.pipe()
    os.dup2(writing, 1)
    os.close(reading)


def start_without_streams():
    sys.stdin = sys.stdout = sys.stderr = None


@pytest.mark.parametrize("command", ["sessions", "profile SESSION", "search rename", "export SESSION"])
def test_redirected_output_is_utf8_under_a_windows_encoding(store, command):
    finished = store(command, partial(use_encoding, "cp1252"))
    assert (finished.status, finished.err) == (0, "")
    assert PROMPT in finished.out


def test_a_redirected_error_is_utf8_too(store):
    assert "购物车" in store("show 购物车", partial(use_encoding, "cp936")).err


@needs_full_device
@pytest.mark.parametrize("command", ["--help", "sessions", "sessions --json", "export SESSION", "serve --port 0"])
def test_a_full_disk_under_the_output_is_one_line_and_a_failure(store, command):
    finished = store(command, partial(fill, 1))
    assert finished.status == 1
    assert (
        finished.err == "Error: Cannot write to standard output: No space left on device. The output is incomplete.\n"
    )


@needs_full_device
def test_a_full_disk_under_the_errors_leaves_the_answer_and_its_status(store):
    finished = store("show unknown --json", partial(fill, 2))
    assert (finished.status, finished.json["errors"][0]["code"]) == (1, "SESSION_NOT_FOUND")


@pytest.mark.parametrize("command", ["sessions", "export SESSION"])
def test_a_reader_that_left_ends_the_command_quietly(store, command):
    finished = store(command, lose_the_reader)
    assert (finished.status, finished.err) == (1, "")


def test_a_command_started_with_its_streams_closed_still_does_its_work(tmp_path):
    log = SessionLog()
    log.prompt(PROMPT)
    settings = Settings(tmp_path / "data")
    assert run(settings, "import", log.write(tmp_path / "logs"), prepare=start_without_streams).status == 0
    assert [session["taskId"] for session in run(settings, "sessions", "--json").json] == [log.id]
