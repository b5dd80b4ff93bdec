"""A database on a Windows share, or in WSL."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from tests.builders.opencode import Session, write_database
from turnlens.sources.opencode import connection
from turnlens.sqlite_uri import sqlite_uri

WSL = PureWindowsPath(r"\\wsl.localhost\Ubuntu\home\我 #1\opencode.db")


@pytest.mark.parametrize("path", [WSL, PureWindowsPath(r"\\?\UNC\nas\a\b.db"), PureWindowsPath(r"C:\100%\b.db")])
def test_sqlite_is_given_the_whole_path_and_no_host(path):
    address = urlsplit(sqlite_uri(path, "mode=ro"))
    assert (address.netloc, unquote(address.path)) == ("", str(path))


def test_sqlite_opens_that_address(tmp_path):
    database = write_database(tmp_path / "我 #1 %41" / "opencode.db", [Session("ses_a")])
    with closing(sqlite3.connect(sqlite_uri(database, "mode=ro"), uri=True)) as opened:
        assert opened.execute("SELECT id FROM session").fetchall() == [("ses_a",)]


def test_a_lock_on_a_share_comes_with_another_way_to_import():
    assert "copy it to this computer with opencode.db-wal" in connection._locked(WSL).message
    assert "copy" not in connection._locked(PureWindowsPath(r"C:\opencode.db")).message
