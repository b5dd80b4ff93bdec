"""Importing each prefix of a log in turn gives what one fresh import gives, and writes little each time."""

import asyncio
import os
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.builders.claude_code import SessionLog, agent, tool
from tests.support.growth import WORDS, append, eventful, lines_in_order, work
from tests.support.processes import workers_of
from turnlens.ingest.pricing.prices import load_prices
from turnlens.ingest.workers import following
from turnlens.settings import Budgets
from turnlens.store.db.models import MessageRow, SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.session import Growth
from turnlens.store.tables.content import read_bodies
from turnlens.store.tables.rows import read_rows
from turnlens.store.upkeep.pruning import prune
from turnlens.store.write import session_data
from turnlens.store.write.author import Author
from turnlens.store.write.deletion import delete_session
from turnlens.store.write.repricing import reprice_session


@pytest.fixture(autouse=True)
def reused(monkeypatch):
    """Small logs are followed too. Gives the task id of each result that a worker made from new lines alone."""
    monkeypatch.setattr(following, "SMALLEST_BYTES", 0)
    task_ids, applied_to = [], Growth.applied_to
    monkeypatch.setattr(Growth, "applied_to", lambda *both: task_ids.append(both[1].task_id) or applied_to(*both))
    return task_ids


def working(name="session", calls=4):
    log = SessionLog(name)
    log.prompt("Begin.")
    work(log, random.Random(name), calls)
    return log


async def grow(lens, log):
    work(log, random.Random(len(log.records)), 1)
    return await lens.add(log, following=True)


async def delete(lens, log):
    await lens.store.write(lambda db: delete_session(db, log.id, Author()))


async def stored(lens, log):
    async with lens.store.read() as db:
        session = await db.select(SessionRow).get(task_id=log.id)
        messages = sorted(await db.rows(MessageRow, in_session(session.id)), key=lambda row: row.id)
        held = await read_rows(db, session.id), await read_bodies(db, messages), session.totals
    return held, [await lens.search(word, "snippet turn { id }") for word in WORDS]


async def imported_afresh(lens, log, path):
    await delete(lens, log)
    await lens.import_paths(path, named=frozenset([log.id]))
    return await stored(lens, log)


@pytest.mark.parametrize("seed", range(2))
async def test_every_prefix_in_turn_equals_a_fresh_import(lens, reused, seed):
    chance = random.Random(seed)
    log = eventful(chance, capture=bool(seed), opening_calls=60)
    written = lines_in_order(log)
    ends = range(len(written) - 70, len(written) + 1)
    checked = sorted({*chance.sample(ends, 3), ends[-1]})

    grown = []
    for end, (name, line) in enumerate(written, 1):
        for folder in ("growing", *(str(each) for each in checked if end <= each)):
            append(lens.logs / folder, name, line)
        if end in ends:
            assert (await lens.import_paths(lens.logs / "growing", following=True)).errors == []
        if end in checked:
            grown.append(await stored(lens, log))

    assert len(reused) > 20
    assert [await imported_afresh(lens, log, lens.logs / str(end)) for end in checked] == grown


async def test_a_new_call_rewrites_no_turn_and_few_messages(lens, monkeypatch):
    chance, log = random.Random(0), SessionLog()
    log.prompt("Begin.")
    log.call("Delegating.", agent("Look.", lambda child: (work(child, chance, 10), child.call("Done."))))
    log.row("system", subtype="note", content="No call is sent this.")
    work(log, chance, 68)
    await lens.add(log)
    rewritten, execute_many = Counter(), Db.execute_many

    async def noting(db, sql, values):
        if sql.startswith("DELETE"):
            rewritten[sql.split()[2]] += len(values)
        await execute_many(db, sql, values)

    monkeypatch.setattr(Db, "execute_many", noting)
    log.call("One more.", tool("Read", "Its text.", file_path="never/read/before.py"))
    await lens.add(log, following=True)

    assert rewritten["turns"] == 0
    assert 0 < rewritten["messages"] < 10


async def test_a_growing_fork_is_added_up_by_the_writer_only_once(lens, monkeypatch):
    original = working()
    fork = original.fork("fork")
    fork.prompt("Go on.")
    work(fork, random.Random(0), 2)
    await lens.add(original)
    accounted, account = [], session_data.account
    monkeypatch.setattr(session_data, "account", lambda graph: accounted.append(graph) or account(graph))
    for _ in range(3):
        await grow(lens, fork)

    assert len(accounted) == 1
    assert await stored(lens, fork) == await imported_afresh(lens, fork, fork.write(lens.logs))


async def test_a_followed_fork_takes_over_when_its_original_is_deleted(lens, reused):
    original = working()
    fork = original.fork("fork")
    fork.prompt("Go on.")
    await lens.add(original)
    for _ in range(3):
        await grow(lens, fork)
    await delete(lens, original)
    for _ in range(2):
        await grow(lens, fork)

    assert len(reused) == 4
    assert await stored(lens, fork) == await imported_afresh(lens, fork, fork.write(lens.logs))


@pytest.mark.parametrize("seed", range(2))
async def test_followed_forks_equal_a_fresh_import_whatever_other_writers_did(lens, reused, seed):
    chance, logs = random.Random(seed), [working()]
    for name in ("fork", "second-fork"):
        logs.append(logs[-1].fork(name))
        logs[-1].prompt("Go on.")
    named = frozenset(log.id for log in logs)

    async def add_a_call(growing, **options):
        for log in growing:
            work(log, chance, 1)
        await lens.add(*growing, named=named, **options)

    async def rows_and_hits():
        found = [await stored(lens, log) for log in logs]
        return [held for held, _ in found], [sorted(map(str, hits)) for hits in found[0][1]]

    await add_a_call(logs, following=True)
    for _ in range(20):
        log = chance.choice(logs)
        match chance.randrange(10):
            case 0:
                await delete(lens, log)
            case 1:
                await prune(lens.store, Budgets(max_session=chance.choice([0, 9000])), exact=True)
            case 2:
                await add_a_call([log])
        await add_a_call([log], following=True, restore=False)
    await add_a_call(logs, following=True)
    followed = await rows_and_hits()
    for log in logs:
        await delete(lens, log)
    await lens.add(*logs, named=named)

    assert len(reused) > 10
    assert followed == await rows_and_hits()


async def test_a_followed_session_keeps_the_prices_that_another_writer_gave_it(lens, tmp_path):
    log = working()
    await grow(lens, log)
    (tmp_path / "free.toml").write_text('[models."*"]\ninput = 0\noutput = 0\n')
    book = load_prices(replace(lens.store.settings, price_file=tmp_path / "free.toml")).book
    await lens.store.write(lambda db: reprice_session(db, log.id, book, dry_run=False))
    for _ in range(2):
        await grow(lens, log)

    costs = [turn["cost"] for turn in await lens.turns(log, "cost")]
    assert [cost > 0 for cost in costs[1:]] == [False] * 5 + [True] * 2


async def test_a_session_that_was_deleted_and_named_again_is_written_whole(lens):
    log = working()
    await grow(lens, log)
    await delete(lens, log)
    work(log, random.Random(0), 1)
    await lens.add(log, following=True, named=frozenset([log.id]))
    await grow(lens, log)
    assert await stored(lens, log) == await imported_afresh(lens, log, log.write(lens.logs))


async def test_an_unchanged_session_is_learnt_and_its_first_new_line_is_read_on(lens, reused):
    log = working()
    await lens.add(log)
    assert (await lens.import_paths(lens.logs, following=True)).imported_count == 0
    assert (await grow(lens, log)).imported_count == 1
    assert reused == [log.id]


async def test_meeting_an_unchanged_log_that_once_lost_turns_is_no_error(lens):
    log = working(calls=8)
    await lens.add(log)
    del log.records[3:7]
    work(log, random.Random(0), 2)
    await lens.add(log)

    receipt = await lens.import_paths(lens.logs, following=True)
    assert (receipt.errors, receipt.imported_count) == ([], 0)


async def test_meeting_an_unchanged_log_does_not_bring_back_pruned_text(lens):
    await lens.add(working())
    await prune(lens.store, Budgets(max_session=0), exact=True)

    await lens.import_paths(lens.logs, following=True, restore=False)
    assert [await lens.search(word) for word in WORDS] == [[]] * len(WORDS)


async def test_the_next_ordinary_import_reads_a_followed_session_whole(lens):
    log, read_counts = working(), []
    for _ in range(2):
        await grow(lens, log)
    for _ in range(2):
        receipt = await lens.import_paths(lens.logs, on_progress=lambda each: read_counts.append(each.import_id))
        assert receipt.imported_count == 0
    assert len(set(read_counts)) == 1


async def test_only_the_sessions_that_grew_last_are_remembered(lens, reused, monkeypatch):
    logs = [working(name, calls=20) for name in "abc"]
    monkeypatch.setattr(following, "TOGETHER_BYTES", 2.7 * logs[0].write(lens.logs).stat().st_size)
    for log in (*logs, *logs[::-1]):
        await grow(lens, log)
    assert reused == [logs[2].id, logs[1].id]


async def test_a_worker_that_dies_or_idles_ends_and_nothing_is_lost(lens, reused, monkeypatch):
    log = working()
    await grow(lens, log)
    [worker] = workers_of(os.getpid())
    worker.kill()
    monkeypatch.setattr(following, "_IDLE_S", 0)
    await grow(lens, log)
    await asyncio.sleep(0)
    assert (reused, workers_of(os.getpid())) == ([], [])
    await grow(lens, log)
    assert await stored(lens, log) == await imported_afresh(lens, log, log.write(lens.logs))
