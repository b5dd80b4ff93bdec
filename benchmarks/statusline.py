"""Time the status line beside `turnlens sessions`: `python -m benchmarks.statusline FOLDER`.

The folder's logs are imported. The line is timed for the smallest and the largest of its Claude Code logs, each with a
new reading every time, and with the store locked by a writer.
"""

from __future__ import annotations

import argparse
import json
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.product import MB, TURNLENS, Product, measure, scratch
from tests.builders.plans import status_input
from turnlens.sources.registry import adapter_for
from turnlens.transcript import Source

RUNS = 11


def time_line(product: Product, log: Path) -> None:
    now, costs = int(time.time()), []
    for percent in range(RUNS + 1):
        given = json.dumps(status_input(now, session_id=log.stem, five_hour=percent, transcript_path=str(log))).encode()
        if percent:
            costs.append(measure([TURNLENS, "statusline"], product.environment, given))
            continue
        started = time.perf_counter()
        subprocess.run([TURNLENS, "statusline"], input=given, env=product.environment, stdout=subprocess.DEVNULL)
        while any((product.data / "status").glob("*.request")) and time.perf_counter() - started < 120:
            time.sleep(0.02)
        studied_s = time.perf_counter() - started
    wall_ms, cpu_ms = (1000 * median(getattr(each, name) for each in costs) for name in ("wall_s", "cpu_s"))
    size = f"{log.stat().st_size / MB:.1f} MB"
    print(f"statusline, {size}: {wall_ms:.0f} ms wall, {cpu_ms:.0f} ms CPU; studied in {studied_s:.1f} s")


def main(logs: Path) -> None:
    found = adapter_for(Source.CLAUDE_JSONL).discover(logs, sorted(logs.rglob("*.jsonl"))).sessions
    main_logs = sorted((session.files[0] for session in found), key=lambda file: file.stat().st_size)
    with scratch() as home:
        product = Product(home)
        product.run("import", "--all", logs)
        print(f"sessions: {sorted((product.run('sessions') for _ in range(3)), key=lambda each: each.cpu_s)[1]}")
        with closing(sqlite3.connect(product.data / "turnlens.db")) as writer:
            writer.execute("BEGIN EXCLUSIVE")
            for log in (main_logs[0], main_logs[-1]):
                time_line(product, log)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", type=Path, help="a folder that holds Claude Code logs")
    main(parser.parse_args().logs.absolute())
