"""What a watcher costs when nothing happens, and when a large log never rests: `python -m benchmarks.watching`."""

from __future__ import annotations

import random
import time
from collections.abc import Callable

import psutil

from benchmarks import made_up
from benchmarks.product import Product, folder_mb, scratch
from tests.builders.claude_code import lines

_SECONDS = 30


def cpu_seconds(process: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(True)])


def share_of_a_core(process: psutil.Process, every_half_second: Callable[[], None]) -> str:
    settled = -1.0
    while (now := cpu_seconds(process)) - settled > 0.05:
        settled = now
        time.sleep(2)
    started = time.monotonic()
    while time.monotonic() - started < _SECONDS:
        every_half_second()
        time.sleep(0.5)
    return f"{100 * (cpu_seconds(process) - now) / (time.monotonic() - started):.1f}% of a core"


def idle() -> None:
    with scratch() as logs, scratch() as home:
        for number in range(1000):
            made_up.session(f"session {number}", 2, 0, 0).write(logs)
        with Product(home).started("import", "--watch", logs) as watcher:
            print(f"Idle over 1,000 files: {share_of_a_core(watcher, lambda: None)}")


def busy() -> None:
    with scratch() as logs, scratch() as home:
        log, chance = made_up.session("busy", 7500, 0, 0), random.Random(0)
        file = log.write(logs)

        def append() -> None:
            written = len(log.records)
            made_up.work(log, chance, 1)
            with file.open("ab") as opened:
                opened.write(lines(log.records[written:]))

        with Product(home).started("import", "--watch", logs) as watcher:
            print(f"A log of {folder_mb(logs):.0f} MB that grows twice a second: {share_of_a_core(watcher, append)}")


if __name__ == "__main__":
    idle()
    busy()
