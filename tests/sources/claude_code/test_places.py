"""Where logs are looked for, and how often."""

import sys
from pathlib import Path

import pytest

from tests.builders.claude_code import SessionLog
from turnlens.sources.claude_code import ADAPTER
from turnlens.sources.claude_code.files import siblings


@pytest.mark.parametrize(
    ("system", "desktop"),
    [("darwin", "Library/Application Support"), ("win32", "AppData/Roaming"), ("linux", ".config")],
)
def test_the_usual_places_of_each_system(monkeypatch, system, desktop):
    for name in ("CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", system)
    places = [".claude/projects", ".config/claude/projects", f"{desktop}/Claude/local-agent-mode-sessions"]
    assert ADAPTER.usual_places() == [Path.home() / place for place in places]


def test_several_folders_can_be_configured(monkeypatch, tmp_path):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", f"{tmp_path / 'a'}, {tmp_path / 'b'},")
    assert ADAPTER.usual_places()[:-1] == [tmp_path / "a/projects", tmp_path / "b/projects"]
    (tmp_path / "a,b").mkdir()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "a,b"))
    assert ADAPTER.usual_places()[:-1] == [tmp_path / "a,b/projects"]


def test_the_search_for_predecessors_reads_each_log_once(monkeypatch, tmp_path):
    logs = [SessionLog(f"log {number}") for number in range(10)]
    last_ids = [log.prompt("Go.")["uuid"] for log in logs]
    files = [log.write(tmp_path) for log in logs]
    read, tail_of = [], siblings.tail_of
    monkeypatch.setattr(siblings, "tail_of", lambda file: read.append(file) or tail_of(file))
    monkeypatch.setattr(siblings, "_LIFETIME_FACTOR", 10**6)
    assert [siblings.sibling_ending_with(files[0], each) for each in last_ids] == [None, *files[1:]]
    assert sorted(read) == sorted(files)
