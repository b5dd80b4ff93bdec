"""Many readers during a large import: `python -m benchmarks.load LOGS [--postgres]`.

The logs are uploaded to the server that is being read, then imported again by a command beside it. It fails on any
error.
"""

from __future__ import annotations

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles

import httpx

from benchmarks.product import Product, folder_mb, scratch
from tests.support.lens import EXAMPLES
from tests.support.postgres import PostgresServer, find_programs

_LIST = "{ sessions(first: 20) { totalCount nodes { taskId label totals { cost usage { total } } } } }"
_QUERIES = (
    _LIST,
    """query($id: String!) { session(taskId: $id) {
      turns(first: 30) { nodes { cost content { text } toolCalls { toolName state } } } } }""",
    "query($id: String!) { session(taskId: $id) { executions { depth subtreeTotals { cost } } bridges { status } } }",
    '{ search(text: "error", first: 10) { nodes { snippet } } }',
    "{ stats { cost llmCallCount } breakdown(by: MODEL) { key totals { cost } } }",
)


async def read_during(url: str, readers: int, pause_s: float, product: Product, *arguments: object) -> int:
    """Returns the number of errors."""
    errors: Counter[str] = Counter()
    times: list[float] = []

    async def keep_reading(seed: int) -> None:
        pick, text, task_ids = random.Random(seed), _LIST, [""]
        async with httpx.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:
            while not importing.done():
                started = time.perf_counter()
                try:
                    response = await client.post(
                        "/graphql", json={"query": text, "variables": {"id": pick.choice(task_ids)}}
                    )
                    answer = response.raise_for_status().json()
                except httpx.HTTPError as error:
                    answer = {"errors": [{"message": repr(error)}]}
                times.append(time.perf_counter() - started)
                errors.update(error["message"] for error in answer.get("errors", ()))
                if text is _LIST and "errors" not in answer:
                    task_ids = [each["taskId"] for each in answer["data"]["sessions"]["nodes"]]
                text = pick.choice(_QUERIES)
                await asyncio.sleep(pick.uniform(0, 2 * pause_s))

    importing = asyncio.create_task(asyncio.to_thread(product.run, "import", *arguments))
    await asyncio.gather(*map(keep_reading, range(readers)))
    cuts = quantiles(times, n=100)
    print(
        f"import {(await importing).wall_s:.1f} s, {len(times):,} reads, {errors.total()} errors; "
        f"median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    )
    for message, count in errors.most_common(5):
        print(f"  {count} x {message}")
    return errors.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path)
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--pause", type=float, default=0, help="Mean seconds between an answer and the next query.")
    parser.add_argument("--postgres", action="store_true", help="Use a PostgreSQL server of its own, not SQLite.")
    options = parser.parse_args()
    with ExitStack() as stack:
        database_url = None
        if options.postgres:
            postgres = PostgresServer(find_programs(), durable=True)
            stack.callback(postgres.remove)
            database_url = postgres.url()
        product = Product(stack.enter_context(scratch()), database_url)
        product.output("import", EXAMPLES)
        url = str(stack.enter_context(product.serving()).base_url)
        print(f"{options.readers} readers, {folder_mb(options.logs):.0f} MB of logs")
        errors = 0
        for name, flags in (("Uploaded", ["--server", url]), ("Replaced by a command", ["--force"])):
            arguments = (options.logs, "--all", *flags)
            print(name, end=": ", flush=True)
            errors += asyncio.run(read_during(url, options.readers, options.pause, product, *arguments))
    return int(bool(errors))


if __name__ == "__main__":
    sys.exit(main())
