"""Import a large folder, and time whole-store questions on it: `python -m benchmarks.scale FOLDER`.

With `--gb 2 10`, a smaller folder will do. After the import, its rows are copied in SQL, with new ids, keys and dates,
until the store holds what that many gigabytes of such logs would leave.

`python -m benchmarks.scale --store STORE` times a store that already exists: a data folder, or the URL of a PostgreSQL
database on this machine. It is served as `turnlens serve` would serve it, so an older store is brought up to date.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncpg
import psutil

from benchmarks.compare import database
from benchmarks.product import MB, Product, folder_mb, scratch
from benchmarks.queries import time_whole_store
from turnlens.analysis.graph import QUARTER_MS
from turnlens.settings import Settings
from turnlens.store.db.database import open_store
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.sql import Db
from turnlens.store.encode.rows import COLUMNS
from turnlens.store.tables.ledger import ROLL_UPS
from turnlens.store.upkeep.indexing import finish_index
from turnlens.store.upkeep.weeks import roll_up_weeks

_TABLES = ("sessions", *COLUMNS, *ROLL_UPS)
_KEYS = ("public_id", "shared_key")
_QUARTERS_BETWEEN_COPIES = 3 * 96 + 5  # Three days and a little, so that copies do not share quarters of an hour.


def _copied_value(table: str, column: str, copy: int, session_count: int) -> str:
    """The SQL for one column of a copy. What lies in its records stays as it is."""
    name, quarters = f'"{column}"', copy * _QUARTERS_BETWEEN_COPIES
    if column == "is_indexed":
        return "FALSE"
    if column in ("id", "subject_id"):
        return f"{name} + {copy * session_count if table == 'sessions' else first_row_id(copy * session_count)}"
    if column in ("task_id", "project", "repository"):
        return f"{name} || '-{copy}'"
    if column == "subject_key":
        # Each copy works on files of its own, with the same tools and commands.
        return f"CASE WHEN kind IN ('file', 'instructions') THEN {name} - {copy} ELSE {name} END"
    if column in _KEYS:
        return f"{name} - {copy}"
    if column == "quarter":
        return f"quarter - {quarters}"
    if column.endswith("_at") or column in ("start_time", "end_time", "at"):
        return f"{name} - {quarters * QUARTER_MS}"
    return name


async def _add_copies(db: Db, copies: range, session_count: int) -> None:
    end_id = first_row_id(session_count + 1)
    for table in _TABLES:
        sample = await db.fetch(f"SELECT * FROM {table} LIMIT 1")
        columns = list(sample[0].keys()) if sample else []
        names = ", ".join(f'"{column}"' for column in columns)
        original = f"id <= {session_count}" if table == "sessions" else f"id < {end_id}"
        for copy in copies if columns else ():
            values = ", ".join(_copied_value(table, column, copy, session_count) for column in columns)
            await db.fetch(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {original} ORDER BY id")
    await db.fetch("DELETE FROM week_subjects")


async def grow(settings: Settings, copies: range, session_count: int) -> None:
    """Add these copies of the first `session_count` sessions. The import itself is copy 0."""
    async with open_store(settings) as store:
        await store.write(lambda db: _add_copies(db, copies, session_count))
        await roll_up_weeks(store)
        await finish_index(store)
        if settings.database_url:
            await store.maintain(lambda db: db.fetch("VACUUM ANALYZE"))  # As autovacuum would in time.


async def _postgres_server(url: str) -> psutil.Process:
    connection = await asyncpg.connect(url)
    try:
        return psutil.Process(psutil.Process(connection.get_server_pid()).ppid())
    finally:
        await connection.close()


def _cpu_s(processes: list[psutil.Process], parents: list[psutil.Process]) -> float:
    """The CPU used by these processes, and by the children of `parents`, including those that have ended."""
    total = 0.0
    for process in [*processes, *parents, *(child for parent in parents for child in parent.children())]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def report(product: Product, url: str | None, only: str) -> None:
    status = json.loads(product.output("status", "--json"))
    print(f"  {status['sessionCount']} sessions, {status['bytes']['total'] / MB:.0f} MB stored")
    with product.serving() as client:
        [server] = [child for child in psutil.Process().children() if "serve" in child.cmdline()]
        databases = [asyncio.run(_postgres_server(url))] if url else []
        for name, milliseconds, pages in time_whole_store(client, partial(_cpu_s, [server], databases), only):
            print(f"  {name}: {milliseconds:.0f} ms of CPU, {pages:.1f} times a page of 50 sessions", flush=True)


def measure_at(logs: Path, sizes_gb: list[float], postgres: bool, only: str) -> None:
    logs_mb = folder_mb(logs)
    with scratch() as home, database(postgres) as url:
        product = Product(home, url)
        print(f"{logs_mb:.0f} MB of logs imported: {product.run('import', '--all', logs)}")
        if url:
            print(f"  the PostgreSQL server: {_cpu_s([], [asyncio.run(_postgres_server(url))]):.0f} s CPU")
        print(f"  nothing changed: {product.run('import', '--all', logs)}")
        if not sizes_gb:
            report(product, url, only)
        session_count = json.loads(product.output("status", "--json"))["sessionCount"]
        held = 1
        for size_gb in sorted(sizes_gb):
            wanted = max(held, round(1000 * size_gb / logs_mb))
            asyncio.run(grow(Settings(product.data, url), range(held, wanted), session_count))
            held = wanted
            print(f"Its rows copied in SQL to equal {held * logs_mb:.0f} MB")
            report(product, url, only)


def measure_existing(store: str, only: str) -> None:
    url = store if "://" in store else None
    if not (url or Path(store).is_dir()):
        sys.exit(f"{store} is neither a data folder nor a database URL.")
    with scratch() as home:
        report(Product(home, url, data=None if url else Path(store).absolute()), url, only)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    origin = parser.add_mutually_exclusive_group(required=True)
    origin.add_argument("logs", type=Path, nargs="?", help="the folder of logs to build a store from")
    origin.add_argument("--store", help="the data folder or database URL of a store that exists")
    parser.add_argument("--only", default="", metavar="TEXT", help="time only the questions whose name holds this")
    parser.add_argument("--gb", type=float, nargs="+", default=[], help="the sizes of logs to grow the store to")
    parser.add_argument("--postgres", action="store_true", help="use a PostgreSQL server started for the purpose")
    arguments = parser.parse_args()
    if arguments.store:
        measure_existing(arguments.store, arguments.only)
    else:
        measure_at(arguments.logs.absolute(), arguments.gb, arguments.postgres, arguments.only)
