"""Removing text on a tight disk or a busy database, and saying truly what is left."""

import asyncio
import random
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime

import asyncpg
import pytest

from tests.builders.claude_code import SessionLog
from tests.store.test_retention import DELETE, saying, states, traces
from tests.support.lens import open_lens
from tests.support.processes import PATIENCE_S, run, started
from turnlens.settings import Budgets, Settings
from turnlens.store.upkeep import deleting, postgres_scrub, space
from turnlens.store.upkeep import scrub as scrubbing
from turnlens.store.upkeep.backup import back_up
from turnlens.store.upkeep.inventory import take_inventory
from turnlens.store.upkeep.pruning import prune
from turnlens.store.write.author import Author
from turnlens.transcript import TurnlensError

REMOVE_TRACES = "mutation { removeTraces }"


@pytest.fixture
async def sqlite_lens(tmp_path):
    async with open_lens(Settings(tmp_path / "data", None), tmp_path / "logs") as lens:
        yield lens


def wordy(name, turns=20, **options):
    """About 40 KB of the store for each turn, most of it in the search index."""
    log, chance = SessionLog(name, **options), random.Random(name)
    for _ in range(turns):
        log.prompt(chance.randbytes(8000).hex(" ", 4))
        log.call("Done.")
    return log


async def traces_remain(lens):
    async with lens.store.read() as db:
        return (await take_inventory(db, lens.store.location)).traces_remain


class Disk:
    """Makes the store's disk look small, and notes the least room that it had whenever that was looked at."""

    def __init__(self, lens, monkeypatch, free):
        self.folder = lens.store.settings.data_dir
        self.capacity, self.least_free = self.used() + free, free
        empty_log = space.empty_log

        async def measure_and_empty_log(db):
            self.free()
            return await empty_log(db)

        monkeypatch.setattr(space, "free_bytes", lambda _: self.free())
        monkeypatch.setattr(space, "empty_log", measure_and_empty_log)

    def used(self):
        return sum(file.stat().st_size for file in self.folder.glob("turnlens.db*"))

    def free(self):
        free = self.capacity - self.used()
        self.least_free = min(self.least_free, free)
        return free


@pytest.mark.parametrize("removal", ["delete", "prune"])
async def test_space_is_freed_with_less_room_than_what_is_removed(sqlite_lens, monkeypatch, removal):
    lens, doomed, kept = sqlite_lens, wordy("doomed", 100), wordy("kept", 100, start=datetime.now(UTC))
    await lens.add(doomed)
    await lens.add(kept)
    survivor = (await lens.everything())[kept.id]
    await lens.store.maintain(space.empty_log)
    disk = Disk(lens, monkeypatch, free=800_000)
    if removal == "delete":
        assert await lens.query(DELETE, id=doomed.id) == {"deleteSession": True}
    else:
        await prune(lens.store, Budgets(max_age_ms=86_400_000), exact=True)
    assert disk.least_free > 0
    assert disk.free() > 2_000_000
    assert (await lens.everything())[kept.id] == survivor
    assert await lens.search(survivor["query"].split()[0])
    automerge = "SELECT v FROM search_index_config WHERE k = 'automerge'"
    assert await lens.store.maintain(lambda db: db.value(automerge)) == 16


@pytest.mark.parametrize("made_by_first_release", [False, True])
async def test_a_rewrite_waits_for_room_and_says_so(sqlite_lens, monkeypatch, made_by_first_release):
    lens, doomed = sqlite_lens, saying("zanzibar", "doomed")
    await lens.add(wordy("kept", 60), doomed)
    if made_by_first_release:
        await lens.store.maintain(lambda db: db.client.execute_script("PRAGMA auto_vacuum = NONE; VACUUM"))
    await lens.store.maintain(space.empty_log)
    disk = Disk(lens, monkeypatch, free=800_000)
    assert await lens.query(DELETE, id=doomed.id) == {"deleteSession": True}
    reason = (await lens.query(REMOVE_TRACES))["removeTraces"]
    assert "MiB free" in reason and ("cannot shrink" in reason) == made_by_first_release
    assert disk.least_free > 0 and await traces_remain(lens)

    disk.capacity += 10_000_000
    assert await lens.query(REMOVE_TRACES) == {"removeTraces": None}
    assert await traces(lens, "zanzibar") == set()
    assert await lens.store.maintain(lambda db: db.value("PRAGMA auto_vacuum"))


async def test_a_committed_delete_is_not_reported_as_failed(lens, monkeypatch):
    async def fail(_):
        raise OSError(28, "No space left on device")

    log = saying("zanzibar")
    await lens.add(log)
    monkeypatch.setattr(space, "rewrite", fail)
    monkeypatch.setattr(postgres_scrub, "rewrite", fail)
    assert await lens.query(DELETE, id=log.id) == {"deleteSession": True}
    reason = (await lens.query(REMOVE_TRACES))["removeTraces"]
    assert "is full" in reason and "lost" not in reason
    assert await lens.everything() == {} and await traces_remain(lens)


async def test_a_forbidden_delete_evicts_nothing_on_a_tight_disk(sqlite_lens, monkeypatch):
    log = saying("a", bulk=5)
    await sqlite_lens.add(log)
    Disk(sqlite_lens, monkeypatch, free=500_000)
    with pytest.raises(TurnlensError, match="an admin"):
        await deleting.delete(sqlite_lens.store, log.id, Author("someone", is_admin=False))
    assert await states(sqlite_lens, log) == {"AVAILABLE"}


@asynccontextmanager
async def open_transaction(lens):
    """A reader of the SQLite file, or a writer in another database of the PostgreSQL server."""
    location = lens.store.location
    if location.sqlite_file:
        async with lens.store.read() as db:
            await db.value("SELECT COUNT(*) FROM sessions")
            yield
        return
    other = await asyncpg.connect(location.postgres_url, database="postgres")
    try:
        await other.execute("BEGIN; SELECT txid_current()")
        yield
    finally:
        await other.close()


async def in_postgres_files(lens, word):
    """The tables and indexes whose files hold `word`, the planner's statistics among them."""
    await lens.store.maintain(lambda db: db.fetch("CHECKPOINT"))
    content = "pg_read_binary_file(pg_relation_filepath(oid), 0, 100000000, TRUE)"
    async with lens.store.read() as db:
        rows = await db.fetch(f"SELECT relname FROM pg_class WHERE position(? IN {content}) > 0", (word.encode(),))
    return {name for (name,) in rows}


async def test_an_open_transaction_puts_the_scrub_off_and_the_next_import_finishes_it(lens, monkeypatch):
    monkeypatch.setattr(space, "_READER_WAIT_MS", 50)
    log = saying("zanzibar")
    await lens.add(log)
    async with open_transaction(lens):
        assert await lens.query(DELETE, id=log.id) == {"deleteSession": True}
        assert "transaction open" in (await lens.query(REMOVE_TRACES))["removeTraces"]
        assert await traces_remain(lens)
    await lens.add(saying("kilimanjaro", "later"))
    assert not await traces_remain(lens)
    assert await traces(lens, "zanzibar") == set()
    if lens.store.location.postgres_url:
        assert await in_postgres_files(lens, "zanzibar") == set()
        assert "sessions" in await in_postgres_files(lens, "kilimanjaro")


async def leave_a_scrub(lens):
    log = saying("zanzibar")
    await lens.add(log)
    await deleting.delete(lens.store, log.id, Author())
    assert await traces_remain(lens)


async def scrubbed(lens):
    async with asyncio.timeout(PATIENCE_S):
        while await traces_remain(lens):
            await asyncio.sleep(0.1)
    assert await traces(lens, "zanzibar") == set()
    if lens.store.location.postgres_url:
        assert await in_postgres_files(lens, "zanzibar") == set()


@pytest.mark.parametrize("command", ["serve", "import"])
async def test_a_server_or_watcher_finishes_a_scrub_that_another_process_left(lens, tmp_path, command):
    watched = saying("kilimanjaro", "watched").write(tmp_path / "watched")
    options = ("--port", "0") if command == "serve" else (watched, "--watch")
    with started(lens.store.settings, command, *options) as running:
        running.wait_for("is at|Watching")
        await leave_a_scrub(lens)
        await scrubbed(lens)


async def test_a_scrub_is_tried_until_its_obstacle_is_gone(lens, monkeypatch):
    monkeypatch.setattr(scrubbing, "_FIRST_RETRY_S", 0.01)
    real, obstacles = scrubbing._scrub, [OSError(28, "No space left on device")] * 2

    async def obstructed(*arguments):
        if obstacles:
            raise obstacles.pop()
        return await real(*arguments)

    monkeypatch.setattr(scrubbing, "_scrub", obstructed)
    await leave_a_scrub(lens)
    async with scrubbing.finishing_upkeep(lens.store):
        await scrubbed(lens)


@pytest.mark.parametrize("command", ["sessions", "status"])
async def test_any_command_finishes_the_scrub_of_a_small_store(lens, command):
    await leave_a_scrub(lens)
    assert (await asyncio.to_thread(run, lens.store.settings, command)).status == 0
    assert not await traces_remain(lens)


async def test_a_command_does_not_wait_for_the_scrub_of_a_busy_or_large_store(lens, monkeypatch):
    attempts = []
    async with open_transaction(lens):
        await leave_a_scrub(lens)
        monkeypatch.setattr(scrubbing, "_attempt", lambda *_, **__: attempts.append(1))
        await scrubbing.scrub_if_quick(lens.store)
    monkeypatch.setattr(scrubbing, "_QUICK_STORE_BYTES", 0)
    await scrubbing.scrub_if_quick(lens.store)
    assert attempts == []


async def test_only_one_process_rewrites_at_a_time_and_a_delete_waits_its_turn(lens):
    await leave_a_scrub(lens)
    async with scrubbing._sole_scrubber(lens.store.location):
        assert "Another program is rewriting" in await scrubbing.scrub(lens.store)
        waiting = asyncio.create_task(scrubbing.scrub(lens.store, at_once=True))
        await asyncio.sleep(0.1)
        assert not waiting.done()
    assert await waiting is None


async def test_postgres_statistics_forget_the_last_session(postgres, tmp_path):
    url, log = await postgres.new_database(), saying("zanzibar")
    sampled = "SELECT COUNT(*) FROM pg_stats WHERE schemaname = 'public' AND pg_stats::text LIKE '%zanzibar%'"
    async with open_lens(Settings(tmp_path / "data", url), tmp_path / "logs") as lens:
        await lens.add(log)
        await lens.store.maintain(lambda db: db.fetch("ANALYZE"))
        assert await lens.store.maintain(lambda db: db.value(sampled)) > 0
        await lens.query(DELETE, id=log.id)
        assert await lens.store.maintain(lambda db: db.value(sampled)) == 0
        assert await in_postgres_files(lens, "zanzibar") == set()
    await postgres.drop_database(url)


async def test_a_backup_holds_no_removed_text_while_a_scrub_is_pending(sqlite_lens, tmp_path):
    lens, doomed, target = sqlite_lens, saying("zanzibar", "doomed"), tmp_path / "copy.db"
    await lens.add(doomed, saying("kilimanjaro", "kept"))
    await deleting.delete(lens.store, doomed.id, Author())
    assert "search_index_data" in await traces(lens, "zanzibar")
    await back_up(lens.store.settings, target)
    assert b"zanzibar" not in target.read_bytes()
    with closing(sqlite3.connect(target)) as copy:
        assert copy.execute("SELECT rowid FROM search_index WHERE search_index MATCH 'kilimanjaro'").fetchall()


async def test_pruning_leaves_no_more_than_previews(lens):
    log = saying(f"{'.' * 250} zanzibar")
    await lens.add(log)
    whole = await lens.everything()
    assert {"sessions", "records"} <= await traces(lens, "zanzibar")
    await prune(lens.store, Budgets(max_total=0), exact=True)
    assert await traces(lens, "zanzibar") == set()
    assert await lens.session(log, "query") == {"query": "." * 200}
    await lens.add(log)
    assert await lens.everything() == whole


@pytest.mark.parametrize("budgets", [Budgets(max_total=800_000), Budgets(max_session=100_000)])
async def test_a_growing_log_at_its_budget_rewrites_the_store_once(new_settings, tmp_path, monkeypatch, budgets):
    rewrites = []
    for module in (space, postgres_scrub):
        monkeypatch.setattr(module, "rewrite", lambda db, real=module.rewrite: rewrites.append(db) or real(db))
    if budgets.max_session:  # No headroom can help, so this rests on the store being taken for a large one.
        monkeypatch.setattr(scrubbing, "_SMALL_STORE_BYTES", 0)
        monkeypatch.setattr(scrubbing, "_BYTES_PER_SECOND_OF_REST", 1)
    live, chance = wordy("live"), random.Random(1)
    async with open_lens(await new_settings(budgets=budgets), tmp_path) as lens:
        assert (await lens.add(wordy("old", 100), live)).evicted_bytes
        for _ in range(5):
            live.prompt(chance.randbytes(4000).hex())
            await lens.add(live, restore=False)
        assert len(rewrites) == 1
        assert await traces_remain(lens) == bool(budgets.max_session)
        assert await lens.query(REMOVE_TRACES) == {"removeTraces": None}


async def test_text_edited_out_of_a_log_is_in_no_new_backup(sqlite_lens, tmp_path):
    await sqlite_lens.add(saying("zanzibar"))
    await sqlite_lens.add(saying("kilimanjaro"))
    await back_up(sqlite_lens.store.settings, tmp_path / "copy.db")
    copy = (tmp_path / "copy.db").read_bytes()
    assert (b"zanzibar" in copy, b"kilimanjaro" in copy) == (False, True)


def no_room_to_rewrite():
    space._SPARE_BYTES = 2**60


def test_the_commands_report_a_removal_that_left_traces_as_done(tmp_path):
    settings, first, second = Settings(tmp_path / "data", None), saying("a", "first"), saying("b", "second")
    run(settings, "import", first.write(tmp_path / "logs"), second.write(tmp_path / "logs"))
    deleted = run(settings, "delete", first.id, prepare=no_room_to_rewrite)
    assert deleted.status == 0 and f"Deleted {first.id}." in deleted.out and "--session ID" in deleted.out
    assert "Traces of the removed text may remain" in deleted.err
    pruned = run(settings, "prune", "--max-total", "0", "--json", prepare=no_room_to_rewrite)
    assert pruned.status == 0 and "MiB free" in pruned.json["tracesRemain"]
    assert run(settings, "status", "--json", prepare=no_room_to_rewrite).json["tracesRemain"] is True
    assert "tracesRemain" not in run(settings, "prune", "--max-total", "0", "--json").json
    assert run(settings, "status", "--json").json["tracesRemain"] is False
