"""What a watcher costs: idle, for one more call, and when a log never rests: `python -m benchmarks.watching`."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil

from benchmarks import made_up
from benchmarks.product import MB, Product, folder_mb, scratch
from tests.builders.claude_code import SessionLog, lines

_SECONDS = 30


def cpu_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(True)])


def wait_until_settled(process: psutil.Process) -> None:
    settled = -1.0
    while (now := cpu_seconds(process)) - settled > 0.05:
        settled = now
        time.sleep(2)


def share_of_a_core(process: psutil.Process, every_half_second: Callable[[], None]) -> str:
    wait_until_settled(process)
    started, cpu_s = time.monotonic(), cpu_seconds(process)
    while time.monotonic() - started < _SECONDS:
        every_half_second()
        time.sleep(0.5)
    return f"{100 * (cpu_seconds(process) - cpu_s) / (time.monotonic() - started):.1f}% of a core"


def write_short_sessions(logs: Path, count: int) -> None:
    for number in range(count):
        made_up.session(f"session {number}", 2, 0, 0).write(logs)


def idle() -> None:
    with scratch() as logs, scratch() as home:
        write_short_sessions(logs, 1000)
        with Product(home).started("import", "--watch", logs) as watcher:
            print(f"Idle over 1,000 files: {share_of_a_core(watcher, lambda: None)}")


def append_a_call(log: SessionLog, file: Path, chance: random.Random) -> None:
    written = len(log.records)
    made_up.work(log, chance, 1)
    with file.open("ab") as opened:
        opened.write(lines(log.records[written:]))


def busy() -> None:
    with scratch() as logs, scratch() as home:
        log, chance = made_up.session("busy", 7500, 0, 0), random.Random(0)
        file = log.write(logs)
        with Product(home).started("import", "--watch", logs) as watcher:
            share = share_of_a_core(watcher, lambda: append_a_call(log, file, chance))
            print(f"A log of {folder_mb(logs):.0f} MB that grows twice a second: {share}")


def one_more_call(calls: int, subagents: int, subagent_calls: int, other_sessions: int = 0) -> None:
    """The median of several appends, each seen through the API before the next. It needs Linux."""
    with scratch() as logs, scratch() as home, scratch() as other_home:
        log, chance = made_up.session("followed", calls, subagents, subagent_calls), random.Random(0)
        file = log.write(logs)
        size_mb, whole = folder_mb(logs), Product(other_home).run("import", logs)
        write_short_sessions(logs, other_sessions)
        Product(home).run("import", logs)
        query = {"query": f'{{ session(taskId: "{log.id}") {{ totals {{ toolCallCount }} }} }}'}
        with Product(home).serving("--watch", logs) as client:
            [server] = psutil.Process().children()
            wait_until_settled(server)
            measured = []
            for _ in range(7):
                time.sleep(whole.wall_s)  # The watcher rests after each round.
                before = client.post("/graphql", json=query).json()
                cpu_s, written = cpu_seconds(server), _written(server)
                started = time.monotonic()
                append_a_call(log, file, chance)
                while client.post("/graphql", json=query).json() == before:
                    time.sleep(0.1)
                measured.append((time.monotonic() - started, cpu_seconds(server) - cpu_s, _written(server) - written))
            memory_mb = sum(each.memory_info().rss for each in [server, *server.children(True)]) / MB
        wall_s, cpu_s, written = map(median, zip(*measured, strict=True))
        print(
            f"One more call in {size_mb:.0f} MB with {subagents} subagents, beside {other_sessions} other sessions: "
            f"shown in {wall_s:.1f} s, {cpu_s / whole.cpu_s:.2f} of the CPU of `turnlens import`, "
            f"{written / MB:.2f} MB written, {memory_mb:.0f} MB of memory"
        )


def _written(process: psutil.Process) -> int:
    return int(process.io_counters().write_chars)


if __name__ == "__main__":
    idle()
    one_more_call(1000, 20, 50)
    one_more_call(1000, 20, 50, other_sessions=15_000)
    one_more_call(5000, 0, 0)
    busy()
