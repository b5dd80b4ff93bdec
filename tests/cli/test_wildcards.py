"""On Windows the program expands wildcards itself: in paths, and in nothing else."""

import os
from functools import partial
from types import SimpleNamespace

import click
import pytest

from tests.builders.claude_code import SessionLog
from tests.support.processes import WINDOWS, run
from turnlens.cli import wildcards
from turnlens.settings import Settings


def act_as_on_windows():
    click.core.os = wildcards.os = SimpleNamespace(**vars(os) | {"name": "nt"})


@pytest.fixture
def turnlens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return partial(run, Settings(tmp_path / "data"), prepare=act_as_on_windows)


def write_log(folder, prompt="Hello."):
    log = SessionLog(folder.name)
    log.prompt(prompt)
    log.write(folder)
    return log.id


def stored(turnlens):
    return {session["taskId"] for session in turnlens("sessions", "--json").json}


@pytest.mark.parametrize("arguments", [["~/logs-*"], ["--path", "~/logs-?"], ["--all", "$LOGS/logs-*"]])
def test_a_path_is_expanded(turnlens, own_home, monkeypatch, arguments):
    monkeypatch.setenv("LOGS", str(own_home))
    wanted = {write_log(own_home / "logs-a"), write_log(own_home / "logs-b")}
    write_log(own_home / "other")
    assert turnlens("import", *arguments).status == 0
    assert stored(turnlens) == wanted


def test_a_real_name_is_not_taken_for_a_pattern(turnlens, tmp_path):
    wanted = write_log(tmp_path / "logs[1]")
    write_log(tmp_path / "logs1")
    turnlens("import", "logs[1]")
    assert stored(turnlens) == {wanted}


def test_a_search_word_is_not_expanded(turnlens, tmp_path):
    wanted = write_log(tmp_path / "logs", "Find every *.toml file.")
    (tmp_path / "unrelated.toml").touch()
    turnlens("import", "logs")
    assert wanted in turnlens("search", "*.toml", "--json").out


def test_a_pattern_that_matches_nothing_is_named(turnlens):
    finished = turnlens("import", "absent-*")
    assert finished.status == 1
    assert "absent-*" in finished.err
    assert "Traceback" not in finished.err


@pytest.mark.skipif(WINDOWS, reason="It is about the other systems")
def test_elsewhere_expanding_is_left_to_the_shell(turnlens, tmp_path):
    write_log(tmp_path / "logs")
    assert turnlens("import", "log*", prepare=None).status == 1
