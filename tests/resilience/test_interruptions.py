"""Signals, dying workers, dropped clients and full disks."""

import asyncio
import errno
import json
import os
import random
import signal
import socket
import sqlite3
from contextlib import AsyncExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.resilience.faults import limit_file_size
from tests.resilience.logs import working_session, write_large
from tests.support.lens import open_lens
from tests.support.processes import eventually, run, serving, staged_files, started
from tests.support.zips import zipped
from turnlens.settings import Settings
from turnlens.store.db.location import READER_COUNT

STOPS = {signal.SIGINT: 130, signal.SIGTERM: 143}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    logs = write_large(folder)
    archive = folder / "logs.zip"
    archive.write_bytes(zipped({name: data for log in logs for name, data in log.files().items()}))
    return archive


@pytest.fixture
def local(tmp_path):
    """For what does not depend on the database."""
    return Settings(tmp_path / "data")


def stop(running, number):
    """Ctrl-C reaches the whole process group, and `kill` one process."""
    (os.killpg if number == signal.SIGINT else os.kill)(running.process.pid, number)
    return running.wait()


def gone(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return eventually(lambda: not any(map(lives, processes)))


@pytest.mark.parametrize("number", STOPS, ids=lambda number: number.name)
def test_an_import_stops_cleanly_even_as_its_workers_start(local, large, number):
    with started(local, "import", large) as importing:
        workers = eventually(importing.workers)
        assert (stop(importing, number), importing.output) == (STOPS[number], "")
    assert gone(workers) and staged_files(local) == []


@pytest.mark.parametrize("number", STOPS, ids=lambda number: number.name)
async def test_a_watch_stops_cleanly(settings, tmp_path, number):
    with started(settings, "import", working_session("watched").write(tmp_path), "--watch") as watching:
        watching.wait_for("Ctrl-C stops.\n")
        before = watching.output
        assert (stop(watching, number), watching.output) == (STOPS[number], before)
    assert not (settings.data_dir / "turnlens.db-wal").exists()


@pytest.mark.parametrize("number", STOPS, ids=lambda number: number.name)
def test_a_server_stops_cleanly_with_a_subscriber_and_an_upload_under_way(local, number):
    subscription = {
        "json": {"query": "subscription { storeEvents { kind } }"},
        "headers": {"accept": "text/event-stream"},
    }
    with serving(local) as server, httpx.stream("POST", f"{server.url}/graphql", **subscription) as events:
        lines = events.iter_lines()
        next(line for line in lines if "SUBSCRIBED" in line)
        with half_an_upload(server, local):
            before = server.output
            assert (stop(server, number), server.output) == (0, before)
    assert staged_files(local) == [] and not (local.data_dir / "turnlens.db-wal").exists()


def half_an_upload(server, settings):
    client = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    client.sendall(
        b"POST /graphql HTTP/1.1\r\nHost: localhost\r\nGraphQL-Preflight: 1\r\nContent-Length: 9000000\r\n"
        b"Content-Type: multipart/form-data; boundary=edge\r\n\r\n"
        b'--edge\r\nContent-Disposition: form-data; name="0"; filename="a.jsonl"\r\n\r\n' + b"x" * 3_000_000
    )
    eventually(lambda: any(file.name == "0" for file in staged_files(settings)))
    return client


def test_an_upload_that_is_cut_off_at_either_end_leaves_no_file(local):
    with serving(local) as server:
        half_an_upload(server, local).close()
        eventually(lambda: not any((local.data_dir / "staging").iterdir()))
        assert server.ask("{ sessions { totalCount } }")["data"] == {"sessions": {"totalCount": 0}}
        assert len(server.output.splitlines()) == 1
        with half_an_upload(server, local):
            (local.data_dir / "staging" / ".DS_Store").touch()
            assert run(local, "status").status == 0
            assert any(file.name == "0" for file in staged_files(local)), "A live upload was swept."
            stop(server, signal.SIGKILL)
    assert run(local, "status").status == 0
    assert [file.name for file in staged_files(local)] == [".DS_Store"]


def test_workers_die_with_a_killed_import(local, large):
    with started(local, "import", large) as importing:
        eventually(importing.workers)
        children = psutil.Process(importing.process.pid).children()
        stop(importing, signal.SIGKILL)
    assert gone(children)


def test_a_worker_that_dies_loses_no_session(local, large):
    with started(local, "import", large, "--json") as importing:
        eventually(importing.workers)[0].kill()
        assert importing.wait() == 0
        assert json.loads(importing.output)["importedCount"] == 6


def test_a_session_whose_workers_keep_dying_is_reported(local, large):
    def kill_workers_until_the_end():
        for worker in importing.workers():
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        return importing.process.poll() is not None

    with started(local, "import", large, "--json") as importing:
        eventually(kill_workers_until_the_end)
        assert importing.wait() == 1
        assert [error["code"] for error in json.loads(importing.output)["errors"]] == ["WORKER_DIED"] * 6


async def fill_disk(lens):
    """Each database then fails as it does for want of space. Returns what frees it."""
    if lens.store.location.postgres_url:
        fail = "BEGIN RAISE disk_full; END"
        statements = [
            f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS '{fail}'",
            "CREATE TRIGGER no_room BEFORE INSERT ON packs EXECUTE FUNCTION fail()",
            "DROP TRIGGER no_room ON packs",
        ]
    else:
        statements = ["PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000"]
    for statement in statements[:-1]:
        await lens.store.maintain(lambda db, statement=statement: db.fetch(statement))
    return lambda: lens.store.maintain(lambda db: db.fetch(statements[-1]))


async def test_a_full_disk_loses_nothing_and_the_same_process_goes_on_once_there_is_room(lens):
    log = working_session("stored")
    await lens.add(log)
    before = await lens.everything()
    log.prompt(random.Random(1).randbytes(200_000).hex())
    logs = [log, working_session("new", 50_000)]
    free = await fill_disk(lens)
    receipt = await lens.import_paths(*(each.write(lens.logs) for each in logs))
    assert [error.code for error in receipt.errors] == ["DISK_FULL"] * 2
    assert await lens.everything() == before
    await free()
    assert (await lens.add(*logs)).imported_count == 2


async def test_a_store_that_could_not_be_opened_for_a_while_is_used_again(local, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EMFILE, "Too many open files")

    async with open_lens(local) as lens, AsyncExitStack() as busy, asyncio.timeout(30):
        for _ in range(READER_COUNT - 1):  # So that the query needs the last connection, which is not open yet.
            await busy.enter_async_context(lens.store.read())
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", refuse)
            assert await lens.error_code("{ stats { cost } }") == "STORE_UNAVAILABLE"
        assert await lens.query("{ stats { cost } }") == {"stats": {"cost": None}}


@pytest.mark.parametrize("room", [8_000, 100_000, 900_000])
def test_a_command_that_cannot_write_says_so_and_can_be_run_again(local, tmp_path, room):
    log = tmp_path / "logs"
    for name in ("big", "bigger"):
        working_session(name, 100_000).write(log)
    failed = run(local, "import", log, prepare=partial(limit_file_size, room))
    assert failed.status == 1 and failed.err.count("free space") == 1 and "Traceback" not in failed.err
    assert run(local, "import", log, "--json").json["importedCount"] == 2
