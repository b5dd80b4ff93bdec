import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.builders.opencode import Session, SessionV2, Tool, open_database, save, write_database
from tests.sources.inspection import assert_well_formed, calls, codes, outline, read_all, read_one, sent_texts, turns
from turnlens.ingest.finding.survey import Survey
from turnlens.sources.opencode import ADAPTER, connection
from turnlens.sources.registry import discover
from turnlens.transcript import ContentState, Provenance, TurnlensError


def fill(session):
    session.user(f"the question of {session.id}")
    session.assistant(tools=[session.delegate(session.child(f"{session.id}_child"), "look", "found")])
    session.assistant("the answer")
    return session


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def execute(path, statement, *arguments):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement, arguments)


@pytest.fixture
def database(tmp_path):
    awkward = "-我的 data#%" if os.name == "nt" else "-我的 data?#%"  # Windows allows no `?` in a name.
    return tmp_path / awkward / "opencode.db"


@pytest.fixture
def copied_with_wal(tmp_path, database):
    """A copy taken while opencode ran: one session is in the main file, and one only in the log."""
    live = write_database(tmp_path / "live" / "opencode.db", [fill(Session("ses_old"))])
    with closing(open_database(live)) as writer:
        save(writer, [fill(Session("ses_new"))])
        shutil.copytree(live.parent, database.parent, ignore=shutil.ignore_patterns("*-shm"))
    return database


def test_sessions_are_listed_for_choosing_without_subagents_or_empty_ones(session, database):
    [listed] = discover(write_database(database, [fill(session), Session("ses_empty")])).sessions
    listing = ADAPTER.describe(listed)
    assert listed.needs_choice
    assert (listing.first_query, listing.turn_count, listing.model) == ("the question of ses_main", 3, session.model)


def test_a_closed_database_is_read_without_touching_its_folder(session, database):
    before = contents(write_database(database, [fill(session)]).parent)
    assert len(turns(read_one(database))) == 5
    assert contents(database.parent) == before


def test_data_in_a_copied_wal_is_read_without_touching_the_folder(copied_with_wal):
    before = contents(copied_with_wal.parent)
    for named in (copied_with_wal, copied_with_wal.parent, Path(f"{copied_with_wal}-wal")):
        assert set(read_all(named)) == {"ses_old", "ses_new"}
        assert not discover(named).warnings
    assert contents(copied_with_wal.parent) == before


@pytest.mark.parametrize("log", [b"", b"not a log" * 999])
def test_a_wal_with_nothing_in_it_is_left_in_place(database, log):
    write_database(database, [fill(Session())])
    Path(f"{database}-wal").write_bytes(log)
    before = contents(database.parent)
    assert set(read_all(database)) == {"ses_main"}
    assert contents(database.parent) == before


def test_a_read_only_folder_is_readable(copied_with_wal):
    for path in (*copied_with_wal.parent.iterdir(), copied_with_wal.parent):
        path.chmod(0o500)
    assert len(read_all(copied_with_wal)) == 2


def test_a_database_without_its_wal_says_what_may_be_missing(copied_with_wal):
    Path(f"{copied_with_wal}-wal").unlink()
    found = discover(copied_with_wal)
    assert ([each.task_id for each in found.sessions], codes(found.warnings)) == (["ses_old"], ["MISSING_WAL"])
    named = [warning.message.partition(" came without")[0] for warning in discover(copied_with_wal.parents[1]).warnings]
    assert f"{copied_with_wal.parent.name}/opencode.db" in named


def test_a_database_whose_tables_are_all_in_the_missing_wal_says_so(tmp_path):
    with closing(open_database(tmp_path / "live" / "opencode.db")) as writer:
        save(writer, [fill(Session())])
        found = discover(Path(shutil.copy(tmp_path / "live" / "opencode.db", tmp_path)))
    assert (codes(found.failed.values()), codes(found.warnings)) == (["UNKNOWN_SCHEMA"], ["MISSING_WAL"])


def test_a_wal_without_its_database_is_refused(copied_with_wal):
    copied_with_wal.unlink()
    assert codes(discover(copied_with_wal.parent).failed.values()) == ["MISSING_DATABASE"]


def test_a_cleanly_closed_database_in_its_usual_place_needs_no_warning():
    [place] = ADAPTER.usual_places()
    assert not discover(write_database(place, [fill(Session())])).warnings


def test_an_open_write_transaction_does_not_block_reading(database):
    with closing(open_database(database)) as writer:
        save(writer, [fill(Session())])
        writer.execute("DELETE FROM message")
        assert len(turns(read_one(database))) == 5


def test_a_locked_database_says_so(database, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(write_database(database, [fill(Session())]))) as writer:
        writer.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        assert codes(discover(database).failed.values()) == ["DATABASE_LOCKED"]


def test_a_read_without_locks_is_repeated_if_opencode_wrote_meanwhile(database):
    write_database(database, [fill(Session())])
    latecomers = [fill(Session("ses_late"))]

    def count_sessions(reader):
        [count] = reader.execute("SELECT count(*) FROM session").fetchone()
        if latecomers:
            write_database(database, [latecomers.pop()])
        return count

    assert connection.with_snapshot(database, count_sessions) == 4


def test_another_programs_database_is_refused_by_name_and_ignored_in_a_folder(tmp_path):
    execute(notes := tmp_path / "notes.db", "CREATE TABLE recipes (name)")
    assert "recipes" in discover(notes).failed[notes].message
    assert notes in discover(tmp_path).ignored


def test_a_database_that_is_cut_short_says_so(database):
    database.write_bytes(write_database(database, [fill(Session())]).read_bytes()[:6000])
    assert codes(discover(database).failed.values()) == ["DAMAGED_FILE"]


def test_a_session_deleted_since_it_was_listed_says_so(database):
    [listed] = discover(write_database(database, [fill(Session())])).sessions
    execute(database, "DELETE FROM session")
    with pytest.raises(TurnlensError, match="no longer holds"):
        ADAPTER.read(listed)


def test_only_the_session_tables_are_read(database, monkeypatch):
    write_database(database, [fill(Session()), fill(SessionV2("ses_two"))])
    tables, connect = set(), sqlite3.connect

    def watch(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            tables.add(table)
        return sqlite3.SQLITE_OK

    def watched(*arguments, **settings):
        reader = connect(*arguments, **settings)
        reader.set_authorizer(watch)
        return reader

    monkeypatch.setattr(sqlite3, "connect", watched)
    read_all(database)
    assert tables == {"sqlite_master", "session", "message", "part", "session_v2", "session_message", "session_part"}


def test_a_fingerprint_changes_with_its_own_session_or_subagent_only(session, database):
    def fingerprints():
        return {each.task_id: each.fingerprint for each in discover(database).sessions}

    write_database(database, [fill(session), fill(Session("ses_other"))])
    before = fingerprints()
    table = "part" if type(session) is Session else "session_message"
    execute(database, f"UPDATE {table} SET time_updated = time_updated + 1 WHERE session_id = 'ses_main_child'")
    assert [task for task, fingerprint in fingerprints().items() if fingerprint != before[task]] == ["ses_main"]


def test_messages_are_ordered_by_time_although_ids_wrap(read):
    session = Session()
    session.user("first")["info"]["id"] = "msg_ffff"
    session.user("second")["info"]["id"] = "msg_0000"
    assert [turn.message.text for turn in read(session).root.turns] == ["first", "second"]


def test_rows_of_session_part_replace_a_messages_content(database):
    session = SessionV2()
    message = session.assistant("stale")
    write_database(database, [session])
    row = (message["id"], session.id, json.dumps({"type": "text", "text": "fresh"}))
    execute(database, "INSERT INTO session_part VALUES (?, ?, 0, 'text', 1, ?)", *row)
    assert read_one(database).root.turns[0].message.text == "fresh"


@pytest.mark.parametrize("size", [10, 2**21])
def test_file_diffs_are_not_read(database, size):
    session = Session()
    session.user("go")["info"]["summary"]["diffs"] = [{"patch": "private" * size}]
    [prompt] = read_one(write_database(database, [session])).root.turns
    assert [part.text for part in prompt.message.parts] == ["go"]


@pytest.mark.parametrize("damage", ['{"role": "assis', None, 7, b"\xff\x00", "[]"])
def test_an_unreadable_row_is_reported_and_its_parts_still_count(database, damage):
    session = fill(Session())
    usages = [turn.call.usage for turn in calls(read_one(write_database(database, [session])).root)]
    execute(database, "UPDATE message SET data = ? WHERE id = ?", damage, session.messages[-1]["info"]["id"])
    transcript = read_one(database)
    assert [turn.call.usage for turn in calls(transcript.root)] == usages
    assert (transcript.skipped_lines, transcript.rewritten_at) == (1, None)
    assert calls(transcript.root)[-1].call.request.provenance is Provenance.PARTIAL


def test_text_that_is_not_unicode_is_kept_with_replacements(database):
    session = Session()
    session.user("lone \ud83d, NUL \x00, MARK")
    session.assistant("ok")
    write_database(database, [session])
    execute(database, "UPDATE part SET data = replace(data, 'MARK', CAST(x'ff' AS TEXT))")
    assert sent_texts(read_one(database).root) == ["lone \ufffd, NUL \x00, \ufffd"]


def test_an_export_reads_like_the_database_and_finds_its_subagents_beside_it(session, read, tmp_path):
    export = fill(session).write_export(tmp_path / "exports")
    fill(Session("ses_other")).write_export(export.parent)
    assert outline(read_one(export)) == outline(read(session))
    assert not discover(export).sessions[0].needs_choice


def test_an_export_without_its_subagent_warns_and_cannot_pass_for_an_undo(session, tmp_path):
    export = fill(session).write_export(tmp_path)
    (tmp_path / "ses_main_child.json").unlink()
    transcript = read_one(export)
    assert (codes(transcript.warnings), transcript.rewritten_at) == (["MISSING_TRACE"], None)


def test_a_session_in_a_database_and_an_export_is_offered_once(session, database):
    export = fill(session).write_export(write_database(database, [session]).parent)
    (survey := Survey()).add(database.parent, None)
    survey.finish("", None)
    assert [(each.files[0], each.copies[0].files[0]) for each in survey.sessions] == [(export, database)]


@pytest.mark.parametrize(
    ("encoding", "opening"), [("utf-8-sig", ""), ("utf-16", ""), ("utf-8", "Exporting session: ses_main\n")]
)
def test_an_export_is_read_as_shells_save_it(session, tmp_path, encoding, opening):
    session.user("购物车 🛒")
    export = session.write_export(tmp_path)
    export.write_text(opening + export.read_text("utf-8"), encoding, newline="\r\n")
    assert read_one(export).root.turns[0].message.text == "购物车 🛒"


def test_an_export_that_is_cut_short_says_so(session, tmp_path):
    export = fill(session).write_export(tmp_path)
    export.write_bytes(export.read_bytes()[:-40])
    assert codes(discover(export).failed.values()) == ["DAMAGED_FILE"]


def test_an_export_past_the_limit_is_refused(session, tmp_path, monkeypatch):
    export = fill(session).write_export(tmp_path)
    monkeypatch.setattr("turnlens.sources.opencode.export.MAX_EXPORT_BYTES", export.stat().st_size - 1)
    assert codes(discover(export).failed.values()) == ["LIMIT_EXCEEDED"]


def test_a_sanitized_export_is_marked(session, tmp_path):
    session.user("[redacted:text:prt_1]")
    session.assistant(tools=[Tool("read", output="[redacted:tool-output:prt_2]")])
    transcript = read_one(session.write_export(tmp_path))
    assert transcript.root.turns[1].tool_calls[0].result.state is ContentState.REDACTED
    assert codes(transcript.warnings) == ["SANITIZED_EXPORT"]


def test_the_storage_of_releases_before_the_database_is_explained(tmp_path):
    (old := tmp_path / "storage" / "session" / "project").mkdir(parents=True)
    (old / "ses_a.json").write_text("{}")
    assert codes(discover(tmp_path).warnings) == ["OLD_STORAGE"]


def test_the_example_reads_without_gaps():
    transcript = read_one(Path(__file__).parents[3] / "examples" / "opencode")
    assert_well_formed(transcript)
    assert (len(transcript.root.children), transcript.warnings) == (1, [])
