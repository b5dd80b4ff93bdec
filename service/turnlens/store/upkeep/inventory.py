"""What a store holds, and how much room each kind of thing takes."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.store.db.location import Location
from turnlens.store.db.migrate import known_versions
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db


@dataclass(frozen=True, slots=True)
class Inventory:
    location: str
    database: str
    version: int  # How many migrations it has had.
    session_count: int
    evicted_session_count: int
    total_bytes: int
    bytes_by_kind: dict[str, int]
    traces_remain: bool  # Text was removed, and the database's files have not been rewritten since.


async def total_bytes(db: Db) -> int:
    if db.is_postgres:
        tables = "FROM pg_tables WHERE schemaname = current_schema()"
        return int(await db.value(f"SELECT SUM(pg_total_relation_size(quote_ident(tablename))) {tables}"))
    return int(await db.value("PRAGMA page_count") * await db.value("PRAGMA page_size"))


async def take_inventory(db: Db, location: Location) -> Inventory:
    async def total(sql: str) -> int:
        return int(await db.value(sql) or 0)

    kinds = {
        "messages": await total("SELECT SUM(size) FROM packs"),
        "shared": await total("SELECT SUM(size) FROM blobs WHERE media_type IS NULL"),
        "images": await total("SELECT SUM(size) FROM blobs WHERE media_type IS NOT NULL"),
    }
    if db.is_postgres:
        kinds["searchIndex"] = await total("SELECT pg_total_relation_size('search_index')")
    else:
        kinds["searchIndex"] = await total("SELECT SUM(LENGTH(block)) FROM search_index_data")
    size = await total_bytes(db)
    kinds["metadata"] = max(size - sum(kinds.values()), 0)
    sessions = db.select(SessionRow)
    return Inventory(
        location=str(location),
        database="PostgreSQL" if db.is_postgres else "SQLite",
        version=len(known_versions(location)),
        session_count=await sessions.count(),
        evicted_session_count=await sessions.filter(evicted=True).count(),
        total_bytes=size,
        bytes_by_kind=kinds,
        traces_remain=bool(await db.value("SELECT needs_scrub FROM store_state")),
    )
