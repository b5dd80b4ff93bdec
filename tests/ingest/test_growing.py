"""Importing each prefix of a log in turn gives what one fresh import gives, and writes little each time."""

import random

import pytest

from tests.builders.claude_code import SessionLog, agent, lines, tool
from turnlens.store.db.models import MessageRow, SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import COLUMNS
from turnlens.store.tables.content import read_bodies
from turnlens.store.tables.rows import read_rows
from turnlens.store.write.author import Author
from turnlens.store.write.deletion import delete_session

WORDS = ["apple", "pear", "plum", "quince", "medlar"]


def work(log, chance, calls):
    for _ in range(calls):
        result = " ".join(chance.choices(WORDS, k=2)) + chance.randbytes(chance.randrange(600)).hex()
        log.call(chance.choice(WORDS), tool("Read", result, file_path=f"src/{chance.randrange(40)}.py"))


def made_up(chance):
    def helper(child):
        work(child, chance, chance.randrange(1, 5))
        child.call("Done.")

    log = SessionLog()
    log.prompt("Begin.")
    work(log, chance, 30)
    for rewinds in chance.sample([True, False], 2):
        log.call("Delegating.", agent(f"Look for a {chance.choice(WORDS)}.", helper))
        work(log, chance, chance.randrange(4))
        prompt = log.prompt(chance.choice(WORDS))
        work(log, chance, 1)
        if rewinds:
            log.rewind(prompt)
        else:
            log.compact("A summary of plum.")
        log.prompt("Go on.")
    return log


def write_until(log, folder, moment):
    """Write the files as they were at that moment."""
    for name, data in log.files().items():
        own = next((each for each in log.subagents if each.agent_id in name), log)
        late = (at for at, record in enumerate(own.records) if record.get("timestamp", "") > moment)
        records = own.records[: next(late, None)]
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if records:
            (folder / name).write_bytes(lines(records) if name.endswith(".jsonl") else data)


async def stored(lens):
    async with lens.store.read() as db:
        session = await db.select(SessionRow).get()
        messages = sorted(await db.rows(MessageRow, in_session(session.id)), key=lambda row: row.id)
        held = await read_rows(db, session.id), await read_bodies(db, messages), session.totals
    return held, [await lens.search(word, "snippet turn { id }") for word in WORDS]


@pytest.mark.parametrize("seed", range(2))
async def test_every_prefix_in_turn_equals_a_fresh_import(lens, seed):
    chance = random.Random(seed)
    log = made_up(chance)
    stamps = {record.get("timestamp", "") for each in (log, *log.subagents) for record in each.records}
    moments = sorted(stamps)[-45:]
    checked = sorted({*chance.sample(moments, 4), moments[-1]})

    grown = []
    for moment in moments:
        write_until(log, lens.logs / "growing", moment)
        assert (await lens.import_paths(lens.logs / "growing", following=True)).errors == []
        if moment in checked:
            grown.append(await stored(lens))

    for number, moment in enumerate(checked):
        await lens.store.write(lambda db: delete_session(db, log.id, Author()))
        write_until(log, lens.logs / str(number), moment)
        await lens.import_paths(lens.logs / str(number), named=frozenset([log.id]))
        assert await stored(lens) == grown[number]


async def test_a_new_call_of_the_main_agent_rewrites_no_row_of_a_subagent(lens, monkeypatch):
    chance, log = random.Random(0), SessionLog()
    log.prompt("Begin.")
    log.call("Delegating.", agent("Look.", lambda child: (work(child, chance, 10), child.call("Done."))))
    work(log, chance, 32)
    await lens.add(log)
    rewritten_executions, execute_many = set(), Db.execute_many

    async def noting(db, sql, rows):
        if (table := sql.split()[1]) in ("turns", "messages", "tool_calls"):
            rewritten_executions.update(row[COLUMNS[table].index("execution_no")] for row in rows)
        await execute_many(db, sql, rows)

    monkeypatch.setattr(Db, "execute_many", noting)
    log.call("One more.", tool("Read", "Its text.", file_path="never/read/before.py"))
    await lens.add(log, following=True)

    assert rewritten_executions == {0}
