import shutil
from pathlib import Path

import pytest

from tests.builders.claude_code import SessionLog
from tests.builders.claude_code_examples import FOLDER, sessions
from tests.sources.claude_code.reading import busy_session, codes, discover, read_all, read_one, totals
from turnlens.sources.claude_code import ADAPTER


@pytest.fixture
def log():
    return busy_session(capture=True)


@pytest.fixture
def main(log, tmp_path):
    return log.write(tmp_path / "-我的 projects")


def test_any_file_or_folder_of_a_session_leads_to_all_of_it(log, main):
    everything = {main.parent / name for name in log.files()}
    for root in (main, main.parent, main.parent.parent, next(main.parent.rglob("agent-*.jsonl"))):
        (session,) = discover(root).sessions
        assert (session.task_id, session.files[0], set(session.files)) == (log.id, main, everything)


def test_one_file_does_not_bring_its_neighbours(log, main):
    other = SessionLog("other")
    other.prompt("Hi.")
    assert list(read_all(other.write(main.parent.parent))) == [other.id]


@pytest.mark.parametrize("renamed", [False, True])
def test_companions_under_bare_names_are_matched_by_content(log, main, tmp_path, renamed):
    upload = tmp_path / "upload"
    upload.mkdir()
    for name, data in log.files().items():
        (upload / ("mine.jsonl" if renamed and "/" not in name else Path(name).name)).write_bytes(data)
    flat = read_one(upload)
    assert (totals(flat), codes(flat)) == (totals(read_one(main)), [])
    assert not any(turn.copied for turn in flat.root.turns)


def test_subagent_files_without_their_main_log_are_a_session(log, main):
    main.write_bytes(b"")
    transcript = read_one(main.parent)
    assert (transcript.task_id, transcript.project, codes(transcript)) == (log.id, log.cwd, ["MISSING_MAIN_LOG"])
    assert [len(child.children) for child in transcript.root.children] == [1, 0]


def test_files_that_are_no_session_are_ignored_failed_or_left_alone(tmp_path):
    named = "11111111-2222-4333-8444-555555555555.jsonl"
    files = {
        "empty.jsonl": b"",
        "titles.jsonl": b'{"type":"summary","summary":"x","leafUuid":"y"}\n',
        "history.jsonl": b'{"display":"hi","sessionId":"s"}\n',
        "other.jsonl": b'{"type":"user","text":"hi"}\n',
        "notes.txt": b"hi",
        named: b"\x00\x01 not json\n" * 500,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = discover(tmp_path)
    assert (found.sessions, {file.name for file in found.ignored}) == ([], {"empty.jsonl", "titles.jsonl"})
    assert [(file.name, named in problem.message) for file, problem in found.failed.items()] == [(named, True)]


def test_of_two_copies_of_a_session_the_longer_is_read(log, main):
    backup = main.parent.parent / "backup"
    shutil.copytree(main.parent, backup)
    (backup / main.name).write_bytes(main.read_bytes()[:3000])
    found = discover(main.parent.parent)
    assert [session.files[0] for session in found.sessions] == [main]
    assert len(found.sessions[0].files) == len(found.ignored) == len(log.files())


def test_different_sessions_under_one_file_name_stay_apart(tmp_path):
    logs = [SessionLog("one"), SessionLog("two")]
    for log in logs:
        log.prompt("Hi.")
        path = log.write(tmp_path / log.name)
        path.rename(path.with_name("full.jsonl"))
    assert set(read_all(tmp_path)) == {log.id for log in logs}


def test_the_fingerprint_follows_every_file(main):
    before = discover(main).sessions[0].fingerprint
    assert discover(main.parent).sessions[0].fingerprint == before
    with next(main.parent.rglob("agent-*.jsonl")).open("ab") as file:
        file.write(b"\n")
    assert discover(main).sessions[0].fingerprint != before


def test_a_file_removed_after_discovery_is_named_in_the_error(main):
    (session,) = discover(main).sessions
    main.unlink()
    with pytest.raises(FileNotFoundError, match=main.name):
        ADAPTER.read(session)


def test_the_usual_place_follows_the_configured_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    assert ADAPTER.usual_places()[0] == tmp_path / "projects"


def test_the_examples_are_what_their_script_writes_and_read_whole(tmp_path):
    for session in sessions():
        session.write(tmp_path)
    shipped, written = read_all(FOLDER), read_all(tmp_path)
    assert {name: totals(each) for name, each in shipped.items()} == {
        name: totals(each) for name, each in written.items()
    }
    assert [warning.template for each in shipped.values() for warning in each.warnings] == [
        "UNLOGGED_CALLS.compactions"
    ]
