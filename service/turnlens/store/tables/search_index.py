"""The search index: for each term, the messages that have it. It holds no copy of the text.

It is a contentless FTS5 table on SQLite and a GIN index, without positions, on PostgreSQL. It only narrows a
search down: each candidate is then checked against its body.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager

from turnlens.store.db.ids import first_row_id_sql, session_id_sql
from turnlens.store.db.models import MessageRow
from turnlens.store.db.sql import Db, Where, parse_integers
from turnlens.store.encode.terms import Phrase, index_terms, joints, searchable_text
from turnlens.store.tables.content import read_bodies

MERGE_ALL = "INSERT INTO search_index (search_index) VALUES ('optimize')"

_BATCH = 500
_MERGES_PUT_OFF = {"automerge": 0, "crisismerge": 500}  # FTS5 allows 2,000 segments.
_POSTGRES_LONGEST_TERM = 40
_POSTGRES_MAX_CHARACTERS = 150_000  # A tsvector holds 1 MB.
_POSTGRES_LATEST_ROWS = 5000
_MATCHES_ANYTHING = "_"  # No text has this term. It stands for all those of a message that has too many.
# A subquery is worked out once, and hides the words from the planner. It takes every prefix for common, and would read
# the whole table for one that is not.
_POSTGRES_MATCH = "terms @@ (SELECT ?::text::tsquery)"
# With too little memory the index remembers only pages, and every row on them is unpacked and checked again.
_POSTGRES_ENOUGH_MEMORY = "SET LOCAL work_mem = '64MB'"


async def add(db: Db, messages: Where) -> int:
    """Add stored messages to the index. Returns how many are searchable."""
    total = 0
    async for documents in _documents(db, messages):
        await _add_documents(db, documents)
        total += len(documents)
    return total


async def _add_documents(db: Db, documents: Sequence[tuple[int, bytes]]) -> None:
    """Each document is a message's id and its terms."""
    if db.is_postgres:
        sql = "INSERT INTO search_index VALUES (?, array_to_tsvector(string_to_array(?, ' ')))"
        await db.execute_many(sql, [(message_id, _as_lexemes(terms)) for message_id, terms in documents])
    else:
        await db.execute_many("INSERT INTO search_index (rowid, terms) VALUES (?, CAST(? AS TEXT))", documents)


def _as_lexemes(terms: bytes) -> str:
    words = set(terms.decode().split())
    distinct = {term[:_POSTGRES_LONGEST_TERM] for term in " ".join(words).replace(".", " ").split()}
    lexemes = " ".join([*distinct, *joints(words)])
    return lexemes if len(lexemes) < _POSTGRES_MAX_CHARACTERS else _MATCHES_ANYTHING


async def remove(db: Db, where: Where) -> None:
    """Remove messages of an indexed session, by a condition on their ids.

    Call it while the bodies are still stored: SQLite has to be told each message's terms again.
    """
    if db.is_postgres:
        await db.fetch(f"DELETE FROM search_index WHERE {where.sql}", where.params)
        return
    async for documents in _documents(db, where):
        await db.execute_many(
            "INSERT INTO search_index (search_index, rowid, terms) VALUES ('delete', ?, CAST(? AS TEXT))", documents
        )


async def rebuild(db: Db) -> int:
    """Build the index again from the stored bodies. Returns how many messages it holds."""
    emptying = "INSERT INTO search_index (search_index) VALUES ('delete-all')"
    await db.fetch("DELETE FROM search_index" if db.is_postgres else emptying)
    total = await add(db, Where())
    await db.fetch("UPDATE sessions SET is_indexed = TRUE WHERE NOT is_indexed")
    await merge(db)
    return total


async def merge(db: Db) -> None:
    """Merge the index's segments. Until then, FTS5 still holds the terms of what was removed."""
    if not db.is_postgres:
        await db.fetch(MERGE_ALL)


@asynccontextmanager
async def merges_put_off(db: Db) -> AsyncIterator[None]:
    """Keep FTS5 from merging segments within a transaction, which would write many times what the work itself does.

    If the work fails, the rollback restores the settings.
    """
    if db.is_postgres:
        yield
        return
    configure = "INSERT INTO search_index (search_index, rank) VALUES (?, ?)"
    usual = [(name, value) for name, value in await db.fetch("SELECT k, v FROM search_index_config")]
    await db.execute_many(configure, list(_MERGES_PUT_OFF.items()))
    yield
    await db.fetch("SAVEPOINT flush")  # FTS5 writes what it holds in memory at a savepoint.
    await db.fetch("RELEASE flush")
    await db.execute_many(configure, [(name, value) for name, value in usual if name in _MERGES_PUT_OFF])


async def merge_some(db: Db, pages: int, *, starting: bool) -> bool:
    """One step of `merge` on SQLite, which writes about that many pages. False once there is nothing left to do."""
    before = await db.value("SELECT total_changes()")
    # A negative number starts a merge of all segments, and a positive one carries it on.
    await db.fetch(
        "INSERT INTO search_index (search_index, rank) VALUES ('merge', ?)", (-pages if starting else pages,)
    )
    return bool(await db.value("SELECT total_changes()") - before > 1)


async def candidates(
    db: Db, phrases: Sequence[Phrase], low: int, high: int, limit: int, session_ids: Collection[int] | None = None
) -> list[int]:
    """Up to `limit` ids, from `high` down to `low`, of the messages that may match."""
    session_id = session_id_sql("id" if db.is_postgres else "rowid")
    chosen = Where() if session_ids is None else db.among(session_id, session_ids)
    if db.is_postgres:
        return await _postgres_candidates(db, phrases, low, high, limit, chosen)
    where = _matching(db, phrases, low, high) & chosen
    sql = f"SELECT rowid FROM search_index WHERE {where.sql} ORDER BY rowid DESC LIMIT {limit:d}"
    return [id_ for (id_,) in await db.fetch(sql, where.params)]


async def _postgres_candidates(
    db: Db, phrases: Sequence[Phrase], low: int, high: int, limit: int, chosen: Where
) -> list[int]:
    """Find candidates on PostgreSQL: first among the latest rows, which suits common words, then by the index."""
    within = f"SELECT id, terms FROM search_index WHERE id BETWEEN {low:d} AND {high:d}"
    latest = f"({within} ORDER BY id DESC LIMIT {_POSTGRES_LATEST_ROWS}) latest"
    where = chosen & Where(_POSTGRES_MATCH, (_as_tsquery(phrases),))
    rows = await db.fetch(f"SELECT id FROM {latest} WHERE {where.sql} ORDER BY id DESC LIMIT {limit:d}", where.params)
    if len(rows) < limit:
        await db.fetch(_POSTGRES_ENOUGH_MEMORY)
        where = _matching(db, phrases, low, high) & chosen
        # Adding 0 keeps the planner from walking the primary key.
        sql = f"SELECT id FROM search_index WHERE {where.sql} ORDER BY id + 0 DESC LIMIT {limit:d}"
        rows = await db.fetch(sql, where.params)
    return [id_ for (id_,) in rows]


async def all_candidates(db: Db, phrases: Sequence[Phrase], low: int, high: int) -> list[int]:
    """The ids from `low` up to `high` of the messages that may match.

    To look up the start of a word, both indexes read all its entries, however narrow the range. So ask only once.
    """
    if db.is_postgres:
        await db.fetch(_POSTGRES_ENOUGH_MEMORY)
    return await _sorted_ids(db, "search_index", _matching(db, phrases, low, high))


async def scan_sessions(db: Db, phrases: Sequence[Phrase], session_ids: Sequence[int]) -> list[int]:
    """The candidates of these sessions, found by reading their rows and not the index. Only PostgreSQL can do it."""
    own_rows = f"id >= {first_row_id_sql('session_id')} AND id < {first_row_id_sql('session_id + 1')}"
    # OFFSET 0 keeps the planner from moving the match into the subquery, where it could use the index.
    rows = f"unnest(?::bigint[]) session_id, LATERAL (SELECT * FROM search_index WHERE {own_rows} OFFSET 0) own"
    return await _sorted_ids(db, rows, Where(_POSTGRES_MATCH, (list(session_ids), _as_tsquery(phrases))))


async def _sorted_ids(db: Db, rows: str, where: Where) -> list[int]:
    joined = db.joined("id" if db.is_postgres else "rowid")
    return sorted(parse_integers(await db.value(f"SELECT {joined} FROM {rows} WHERE {where.sql}", where.params)))


def _matching(db: Db, phrases: Sequence[Phrase], low: int, high: int) -> Where:
    """The condition for the candidates in a range of ids. No term can hold a quote."""
    if db.is_postgres:
        # The bounds are written out, since a cached plan would take any range for a narrow one.
        return Where(f"id BETWEEN {low:d} AND {high:d} AND {_POSTGRES_MATCH}", (_as_tsquery(phrases),))
    query = " ".join(f'"{" ".join(phrase.terms)}"' + "*" * phrase.open_ended for phrase in phrases)
    return Where("search_index MATCH ? AND rowid BETWEEN ? AND ?", (query, low, high))


def _as_tsquery(phrases: Sequence[Phrase]) -> str:
    required = [
        f"'{term[:_POSTGRES_LONGEST_TERM]}'" + (":*" if phrase.open_ended and place == len(phrase.terms) else "")
        for phrase in phrases
        for place, term in enumerate(phrase.terms, 1)
    ]
    # A joint with one letter after its dot may have two in the text: `main.c` finds `main.cpp`.
    required += [f"'{joint}'" + (":*" if joint[-2] == "." else "") for phrase in phrases for joint in phrase.joints]
    return f"({' & '.join(required)}) | '{_MATCHES_ANYTHING}'"


async def _documents(db: Db, where: Where) -> AsyncIterator[list[tuple[int, bytes]]]:
    sql = f"SELECT id FROM messages WHERE searchable AND {where.sql} ORDER BY id"
    ids = [message_id for (message_id,) in await db.fetch(sql, where.params)]
    for start in range(0, len(ids), _BATCH):
        batch = await db.rows(MessageRow, db.among("id", ids[start : start + _BATCH]))
        batch.sort(key=lambda message: message.id)
        bodies = await read_bodies(db, batch)
        yield [(each.id, index_terms(searchable_text(parts))) for each, parts in zip(batch, bodies, strict=True)]
