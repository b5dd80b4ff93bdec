"""A watcher looks only at the session that changed, and knows when that is not enough."""

import os
import shutil

import pytest

from tests.builders.claude_code import SessionLog, agent, lines
from tests.support.lens import EXAMPLES
from turnlens.ingest.watching import finder
from turnlens.ingest.watching.finder import Finder
from turnlens.sources import registry

NEVER_S = 3600


@pytest.fixture
def searches(monkeypatch):
    """The paths that were searched."""
    monkeypatch.setattr(finder, "_ASKED_REST_FACTOR", 0)
    searched, discover = [], registry.discover
    monkeypatch.setattr(registry, "discover", lambda root, source: searched.append(root) or discover(root, source))
    return searched


@pytest.fixture
def after(tmp_path, searches):
    """Makes a change, tells a finder of the paths, and gives whether it searched. It must find what a search does."""

    def change(make):
        known = Finder(None)
        known.find([tmp_path], [], NEVER_S)
        changed = make()
        searches.clear()
        found, has_searched = known.find([tmp_path], changed, NEVER_S).sessions, bool(searches)
        assert set(found) == set(Finder(None).find([tmp_path], [], NEVER_S).sessions)
        return has_searched

    return change


def saying(name):
    log = SessionLog(name)
    log.prompt("Go.")
    return log


def test_a_change_to_any_file_of_any_source_needs_no_search(tmp_path, after):
    def touch(file):
        os.utime(file, (0, file.stat().st_mtime + 1))
        return [file]

    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    files = {file for session in registry.discover(tmp_path, None).sessions for file in session.files}
    assert len(files) > 15
    assert [file for file in sorted(files) if after(lambda file=file: touch(file))] == []


def test_a_new_subagent_needs_no_search(tmp_path, after):
    log = saying("parent")
    main = log.write(tmp_path)
    log.call("Asking.", agent("Look.", lambda child: child.call("Found.")))
    assert not after(lambda: [log.write(tmp_path).with_suffix("")])
    assert not after(lambda: [write(main.with_suffix("") / "tool-results/output.txt", b"Long output.")])


def test_a_search_tells_what_any_other_change_means(tmp_path, after):
    log = saying("first")
    log.call("Asking.", agent("Look.", lambda child: child.call("Found.")))
    main, renamed = log.write(tmp_path), write(tmp_path / "run.jsonl", lines(saying("second").records))
    subagent = next(main.with_suffix("").rglob("*.jsonl"))

    assert after(lambda: [saying("new").write(tmp_path)])
    assert after(lambda: [saying("in the folder of another").write(main.with_suffix(""))])
    assert after(lambda: [write(renamed, lines(saying("another run").records))])
    assert after(lambda: subagent.unlink() or [subagent])
    assert after(lambda: main.unlink() or [main])


def test_a_known_session_is_kept_current_while_a_search_has_to_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(finder, "_ASKED_REST_FACTOR", 10**9)
    known, log = Finder(None), saying("known")
    log.write(tmp_path)
    known.find([tmp_path], [], NEVER_S)
    log.prompt("More.")
    changed = [saying("new").write(tmp_path), log.write(tmp_path)]

    [session] = known.find([tmp_path], changed, NEVER_S).sessions
    assert session.size == changed[1].stat().st_size
    monkeypatch.setattr(finder, "_ASKED_REST_FACTOR", 0)
    assert len(known.find([tmp_path], [], NEVER_S).sessions) == 2


def write(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return file
