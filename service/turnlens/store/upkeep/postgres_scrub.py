"""Remove deleted rows from PostgreSQL's table files and statistics. Run it outside any transaction."""

from __future__ import annotations

import asyncio

from turnlens.store.db.sql import Db
from turnlens.store.encode.rows import COLUMNS
from turnlens.store.tables.ledger import ROLL_UPS

_TABLES_WITH_TEXT = ("sessions", *COLUMNS, *ROLL_UPS, "blobs", "search_index", "events")
_WAITS, _WAIT_S = 30, 0.1

# Every write updates `store_state`, so that row's `xmin` is the last write. This query's own `backend_xmin` stands for
# the writes that are open in the server's other databases, which hold old rows back too.
_OLDER_TRANSACTIONS = """
SELECT COUNT(*) FROM (
    SELECT backend_xmin AS oldest FROM pg_stat_activity WHERE datname = current_database() OR datname IS NULL
    UNION ALL SELECT slot.xmin FROM pg_replication_slots slot
) holders WHERE age(oldest) >= (SELECT age(xmin) FROM store_state)
"""
_SAMPLED_COLUMNS = """
SELECT quote_ident(attname), format_type(atttypid, atttypmod) FROM pg_attribute
WHERE attrelid = ?::text::regclass AND atttypid = ANY('{text,json,jsonb,bytea,tsvector}'::regtype[])
AND attname IN (SELECT attname FROM pg_stats WHERE schemaname = current_schema() AND tablename = ?::text)
"""


async def older_transactions_end(db: Db, *, wait: bool = True) -> bool:
    """Wait a little for the transactions older than the last write. Even `VACUUM FULL` keeps old rows for them."""
    for _ in range(_WAITS if wait else 1):
        if not await db.value(_OLDER_TRANSACTIONS):
            return True
        await asyncio.sleep(_WAIT_S)
    return False


async def forget_statistics(db: Db) -> None:
    """Drop the planner's samples of text, which `ANALYZE` would leave in place for a table that is now empty.

    Giving a column the type that it already has drops them, and needs no superuser.
    """
    for table in _TABLES_WITH_TEXT:
        if columns := await db.fetch(_SAMPLED_COLUMNS, (table, table)):
            changes = ", ".join(f"ALTER COLUMN {name} TYPE {kind}" for name, kind in columns)
            await db.fetch(f"ALTER TABLE {table} {changes}")
    await db.fetch("UPDATE store_state SET needs_scrub = TRUE")  # Makes this the last write.


async def rewrite(db: Db) -> bool:
    """Rewrite the tables without their deleted rows.

    False if a table was skipped, which PostgreSQL does without an error for a role that does not own it.
    """
    before = await _file_numbers(db)
    await db.fetch(f"VACUUM (FULL, ANALYZE) {', '.join(_TABLES_WITH_TEXT)}")
    await db.fetch("VACUUM FULL pg_catalog.pg_statistic")
    return before.isdisjoint(await _file_numbers(db))


async def reuse_space(db: Db) -> None:
    """Let new rows take the place of deleted ones. Unlike `rewrite`, it needs no room for a copy."""
    await db.fetch(f"VACUUM {', '.join(_TABLES_WITH_TEXT)}")


async def _file_numbers(db: Db) -> set[int]:
    sql = "SELECT pg_relation_filenode(name::regclass) FROM unnest(?::text[]) name"
    return {number for (number,) in await db.fetch(sql, (list(_TABLES_WITH_TEXT),))}
