"""Opening a store finishes its upgrade, needs no logs, and can be killed at any moment."""

import random
import signal
import sqlite3
from contextlib import closing
from functools import partial
from importlib.metadata import version

import pytest

from tests.resilience.faults import count_statements, die_at_statement
from tests.support.lens import open_lens
from tests.support.processes import run
from tests.upgrade.stores import RELEASES, restore, saved
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.ingest.workers import reanalysis_job
from turnlens.settings import Settings
from turnlens.store.upkeep import scrub

PROFILE = "{ profile { totals { cost } subjects(first: 500) { nodes { kind cost } } } }"


async def unexplained_share(lens):
    profile = (await lens.query(PROFILE))["profile"]
    subjects, bill = profile["subjects"]["nodes"], profile["totals"]["cost"]
    assert sum(each["cost"] or 0 for each in subjects) == pytest.approx(bill)
    return sum(each["cost"] or 0 for each in subjects if each["kind"] == "UNEXPLAINED") / bill


@pytest.mark.parametrize("release", [each for each in RELEASES if each != version("turnlens")])
async def test_the_first_profile_is_explained_also_after_a_kill(release, new_settings, server_or_none, tmp_path):
    async def state(settings):
        async with open_lens(settings) as lens:
            assert await unexplained_share(lens) < 0.05
            return await lens.everything(), await lens.search("the")

    settings, counter = restore(release, await new_settings(), server_or_none), tmp_path / "statements"
    assert "The store is upgraded." in run(settings, "status", prepare=partial(count_statements, counter)).err
    whole, pick = await state(settings), random.Random(3)
    for low, high in ((0, 0.3), (0.3, 0.9)):
        settings = restore(release, await new_settings(), server_or_none)
        point = int(pick.uniform(low, high) * counter.stat().st_size)
        assert run(settings, "status", prepare=partial(die_at_statement, point)).status == -signal.SIGKILL
        assert await state(settings) == whole, point


async def test_a_session_whose_analysis_fails_still_counts_and_can_be_tried_again(tmp_path, monkeypatch, caplog):
    settings = restore("0.1.0", Settings(tmp_path))
    with monkeypatch.context() as patched:
        patched.setattr(reanalysis_job, "analyse", None)
        async with open_lens(settings) as lens:
            assert await unexplained_share(lens) > 0.1
            bill = await lens.query("{ stats { llmCallCount } }")
    assert "keeps its old analysis" in caplog.text
    async with open_lens(settings) as lens:
        assert (await reanalyse(lens.store)).reanalysed
        assert await unexplained_share(lens) < 0.05
        assert await lens.query("{ stats { llmCallCount } }") == bill


async def test_a_large_store_gives_back_the_space_of_its_old_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(scrub, "_QUICK_STORE_BYTES", 0)
    async with open_lens(restore("0.2.0", Settings(tmp_path))) as lens, lens.store.read() as db:
        assert not await db.value("SELECT needs_scrub FROM store_state")


def applied_migrations(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT COUNT(*) FROM aerich").fetchone()[0]


@pytest.mark.parametrize("removal", [["delete", "last", "--yes"], ["prune", "--max-total", "0"]])
def test_a_sqlite_store_is_copied_first_and_the_copy_goes_with_the_next_text(tmp_path, removal):
    settings, copy = restore("0.2.0", Settings(tmp_path)), tmp_path / "turnlens.db.format-2"
    assert str(copy) in run(settings, "sessions").err
    assert (run(settings, "sessions").err, applied_migrations(copy)) == ("", 2)
    assert run(settings, *removal).status == 0
    assert not copy.exists()


def test_a_backup_leaves_an_old_store_as_it_is(tmp_path):
    settings = restore("0.1.0", Settings(tmp_path))
    assert run(settings, "backup", tmp_path / "copy.db").status == 0
    assert (tmp_path / "turnlens.db").read_bytes() == saved("0.1.0", "sqlite.db")
    assert applied_migrations(tmp_path / "copy.db") == 1
