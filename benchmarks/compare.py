"""Import a folder of logs with turnlens and with agentsview, then time queries: `make bench LOGS=folder`."""

from __future__ import annotations

import argparse
import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.product import MB, Cost, Product, folder_mb, run_peer, scratch
from benchmarks.queries import time_queries
from tests.support.postgres import PostgresServer, find_programs


@contextmanager
def database(postgres: bool) -> Iterator[str | None]:
    if not postgres:
        yield None
        return
    server = PostgresServer(find_programs(), durable=True)
    try:
        yield asyncio.run(server.new_database())
    finally:
        server.remove()


def middle(costs: list[Cost]) -> Cost:
    return Cost(*(median(getattr(cost, name) for cost in costs) for name in ("wall_s", "cpu_s", "peak_mb")))


def compare(logs: Path, peer: str | None = None, runs: int = 1, postgres: bool = False) -> None:
    """The two take turns, so that a machine whose speed drifts treats them alike."""
    print(f"Logs: {folder_mb(logs):.0f} MB; store: {'PostgreSQL' if postgres else 'SQLite'}; median of {runs} run(s)")
    own, theirs, their_mb = [], [], 0.0
    for run in range(1, runs + 1):
        if peer:
            with scratch() as home:
                cost, their_mb = run_peer(peer, logs, home)
                theirs.append(cost)
        with scratch() as home, database(postgres) as url:
            product = Product(home, url)
            own.append(product.run("import", "--all", logs))
            if run < runs:
                continue
            status = json.loads(product.output("status", "--json"))
            own_mb = status["bytes"]["total"] / MB if postgres else folder_mb(product.data)
            ours = middle(own)
            print(f"  turnlens: {ours}, {own_mb:.1f} MB stored, {status['sessionCount']} sessions")
            print("    " + ", ".join(f"{kind} {size / MB:.1f}" for kind, size in status["bytes"].items()))
            if peer:
                other = middle(theirs)
                print(f"  agentsview: {other}, {their_mb:.1f} MB stored")
                times = f"CPU {ours.cpu_s / other.cpu_s:.2f}, wall {ours.wall_s / other.wall_s:.2f}"
                print(f"  turnlens / agentsview: {times}, size {own_mb / their_mb:.2f}")
            print(f"  nothing changed: {middle([product.run('import', '--all', logs) for _ in range(3)])}")
            print(f"  the first search, which builds the index: {product.run('search', 'the')}")
            print(f"    {json.loads(product.output('status', '--json'))['bytes']['total'] / MB:.1f} MB stored with it")
            with product.serving() as client:
                for name, milliseconds in time_queries(client):
                    print(f"  {name}: {milliseconds:.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("--peer", help="the agentsview program; without it only turnlens is measured")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--postgres", action="store_true", help="use a PostgreSQL server started for the purpose")
    arguments = parser.parse_args()
    compare(arguments.logs.absolute(), arguments.peer, arguments.runs, arguments.postgres)
