"""The store and agents' credentials are never opened, whatever leads to them."""

import os
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog
from tests.support.processes import eventually, run, started
from turnlens.ingest.finding.staging import staging_folder
from turnlens.ingest.finding.survey import describe, survey_paths
from turnlens.settings import Settings
from turnlens.sources.off_limits import CREDENTIALS, STORE
from turnlens.transcript import Source

LINKS = pytest.mark.parametrize("link", [os.symlink, os.link])
_recordings = []


def _record(event, arguments):
    if _recordings and event in ("open", "sqlite3.connect") and isinstance(arguments[0], str | Path):
        _recordings[-1].append(str(arguments[0]).removeprefix("file://").partition("?")[0])


sys.addaudithook(_record)


@contextmanager
def never_opening(*files):
    _recordings.append(opened := [])
    try:
        yield
    finally:
        _recordings.pop()
    assert [path for path in opened if os.path.exists(path) and any(map(Path(path).samefile, files))] == []


def look(settings, path, source=None):
    with survey_paths(settings, [path], source) as survey:
        describe(survey.sessions)
        return survey


def said(name="session"):
    log = SessionLog(name)
    log.prompt("Go.")
    return log


def touch(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"SQLite format 3\x00")
    return file


@pytest.fixture(params=["usual", "moved"])
def store(request, tmp_path):
    """Its settings and its files."""
    database = tmp_path / ("data/turnlens.db" if request.param == "usual" else "elsewhere/mine.sqlite")
    files = [touch(Path(f"{database}{suffix}")) for suffix in ("", "-wal", "-shm", ".lock")]
    url = None if request.param == "usual" else f"sqlite://{database}"
    return Settings(tmp_path / "data", url), [*files, touch(tmp_path / "data/staging.lock")]


@LINKS
def test_the_store_is_not_opened_in_a_folder_by_name_or_through_a_link(store, tmp_path, link):
    settings, files = store
    said().write(tmp_path / "logs")
    links = []
    for number, file in enumerate(files):
        for suffix in (".db", ".jsonl", ".zip"):
            link(file, tmp_path / f"logs/{number}{suffix}")
            links.append(tmp_path / f"logs/{number}{suffix}")
    (tmp_path / "logs/folder").symlink_to(files[0].parent)
    with never_opening(*files):
        assert len(look(settings, tmp_path).sessions) == len(look(settings, tmp_path / "logs").sessions) == 1
        for named in (*files, *links):
            survey = look(settings, named)
            assert survey.ignored == {named: STORE} and STORE.message in survey.errors[0].message


@LINKS
def test_a_companion_that_leads_to_the_store_is_not_opened(store, tmp_path, link):
    settings, files = store
    log = said().write(tmp_path / "claude")
    thread = kun.Thread("thr_main")
    thread.user("Go.")
    thread.write(tmp_path / "kun")
    session = opencode.Session("ses_main")
    session.user("Go.")
    (tmp_path / "opencode").mkdir()
    opencode.write_database(tmp_path / "opencode/opencode.db", [session])
    touch(tmp_path / "opencode/other.db-wal")
    for companion in (
        log.with_name("agent-a.jsonl"),
        log.with_suffix("") / "subagents/agent-b.jsonl",
        tmp_path / "kun/child-runs/child_a.json",
        tmp_path / "kun/threads/thr_main/archives/1/messages.jsonl",
        tmp_path / "opencode/opencode.db-wal",
        tmp_path / "opencode/other.db",
    ):
        companion.parent.mkdir(parents=True, exist_ok=True)
        link(files[0], companion)
    with never_opening(*files):
        assert len(look(settings, log).sessions) == 1
        assert len(look(settings, tmp_path / "kun/threads/thr_main/messages.jsonl").sessions) == 1
        assert look(settings, tmp_path / "opencode/other.db-wal").sessions == []
        [refusal] = look(settings, tmp_path / "opencode/opencode.db").failed.values()
        assert STORE.message in refusal.message


def test_what_another_import_has_staged_is_left_alone(tmp_path):
    settings = Settings(tmp_path / "data")
    with staging_folder(settings) as folder:
        staged = said().write(folder)
        (tmp_path / "link.jsonl").symlink_to(staged)
        with never_opening(staged, folder.parent / "lock"):
            assert [look(settings, path).sessions for path in (tmp_path, folder, staged)] == [[], [], []]


@LINKS
@pytest.mark.parametrize("source", [None, Source.OPENCODE_DB])
def test_credentials_are_not_opened(own_home, tmp_path, link, source):
    names = (
        *(".codex/auth.json", ".codex/config.toml", ".gemini/oauth_creds.json", ".gemini/.env"),
        *(".claude/.credentials.json", ".claude.json", ".local/share/opencode/mcp-auth.json"),
        *(".kun/data/secret.key", ".kun/data/config.json", ".kun/data/credentials/provider.json"),
    )
    secrets = [touch(own_home / name) for name in names]
    for number, secret in enumerate(secrets):
        link(secret, own_home / f"{number}.jsonl")
    settings = Settings(tmp_path / "data")
    with never_opening(*secrets):
        assert list(look(settings, own_home, source).ignored.values()) == [CREDENTIALS] * 2 * len(secrets)
        assert all(look(settings, secret, source).ignored == {secret: CREDENTIALS} for secret in secrets)


def test_watching_the_folder_that_holds_the_store_loses_nothing(tmp_path):
    settings = Settings(tmp_path / "data")
    with started(settings, "serve", "--port", "0", "--watch", tmp_path) as server:
        for number in range(4):
            log = said(f"session {number}")
            log.write(tmp_path / "logs")
            server.wait_for(f"imported {log.id}")
            # The last process to close a database removes its log, so this one must see that it is not the last.
            assert run(settings, "sessions").status == 0
            assert (settings.data_dir / "turnlens.db-wal").exists()
        eventually(lambda: server.ask("{ sessions { totalCount } }")["data"]["sessions"]["totalCount"] == 4)
    with closing(sqlite3.connect(settings.data_dir / "turnlens.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert connection.execute("SELECT COUNT(*) FROM sessions").fetchall() == [(4,)]
