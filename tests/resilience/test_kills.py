"""`kill -9` at any statement leaves every session old or new, and running again finishes the job."""

import os
import random
import signal
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from tests.resilience.faults import count_statements, die_at_statement
from tests.resilience.logs import working_session
from tests.support.lens import open_lens
from tests.support.processes import run, staged_files
from tests.support.zips import zipped

POINTS = int(os.environ.get("TURNLENS_TEST_KILL_POINTS", 2))


async def state(settings):
    """Opening the store is the next start."""
    async with open_lens(settings) as lens:
        sessions = await lens.everything()
        for hit in await lens.search("cart", "session { taskId }"):
            found = sessions[hit["session"]["taskId"]]
            found["hits"] = found.get("hits", 0) + 1
        totals = (await lens.query("{ stats { llmCallCount } }"))["stats"]
    assert totals["llmCallCount"] == sum(each["totals"]["llmCallCount"] for each in sessions.values())
    assert staged_files(settings) == []
    if not settings.database_url:
        with closing(sqlite3.connect(settings.data_dir / "turnlens.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return sessions


@pytest.fixture
def survives(new_settings, tmp_path):
    async def check(arguments, stored=None):
        async def fresh():
            settings = await new_settings()
            if stored:
                async with open_lens(settings) as lens:
                    await lens.import_paths(stored)
            return settings

        settings, counter = await fresh(), tmp_path / "statements"
        old = await state(settings) if stored else {}
        assert run(settings, *arguments, prepare=partial(count_statements, counter)).status == 0
        new, pick, span = await state(settings), random.Random(6), counter.stat().st_size / POINTS
        assert new != old or not stored
        for point in (int((n + pick.random()) * span * 0.98) for n in range(POINTS)):
            settings = await fresh()
            assert run(settings, *arguments, prepare=partial(die_at_statement, point)).status == -signal.SIGKILL
            found = await state(settings)
            for task_id in old.keys() | new.keys():
                assert found.get(task_id) in (old.get(task_id), new.get(task_id)), point
            assert run(settings, *arguments).status == 0
            assert await state(settings) == new, point

    return check


async def test_a_killed_import(survives, tmp_path):
    grown, added = working_session("grown"), working_session("added")
    grown.write(tmp_path / "old")
    grown.prompt("And the other cart.")
    grown.call("Fixed too.")
    archive = tmp_path / "logs.zip"
    archive.write_bytes(zipped(grown.files() | added.files()))
    await survives(["import", archive], tmp_path / "old")


async def test_a_killed_migration(survives):
    await survives(["status"])


async def test_a_killed_prune(survives, tmp_path):
    for name in ("first", "second"):
        working_session(name).write(tmp_path / "old")
    await survives(["prune", "--max-total", "1"], tmp_path / "old")
