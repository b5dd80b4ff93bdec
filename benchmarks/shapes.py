"""Whether odd logs cost in proportion to their size: `python -m benchmarks.shapes`."""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable
from pathlib import Path

from benchmarks import made_up
from benchmarks.product import Product, folder_mb, scratch
from tests.builders.claude_code import SessionLog


def fork_chain(logs: Path, count: int) -> list[Path]:
    """Each session is a fork of the one before, with one more exchange."""
    log = SessionLog("fork 0")
    for number in range(1, count + 1):
        log.prompt(f"Question {number}.")
        log.call(f"Answer {number}.")
        log.write(logs)
        log = log.fork(f"fork {number}")
    return [logs]


def rewinds(logs: Path, count: int) -> list[Path]:
    log = SessionLog("rewinds")
    for number in range(count):
        log.prompt(f"Question {number}.")
        log.call("An answer that stays.")
        undone = log.prompt("A mistake.")
        log.call("An answer that is undone.")
        log.rewind(undone)
    log.write(logs)
    return [logs]


def missing_parents(logs: Path, count: int) -> list[Path]:
    """Each log's first record follows one that is in no file."""
    for number in range(count):
        log = made_up.session(f"orphan {number}", 2, 0, 0)
        next(record for record in log.records if "uuid" in record)["parentUuid"] = f"gone-{number}"
        log.write(logs)
    return [logs]


def named_files(logs: Path, count: int) -> list[Path]:
    """As a shell expands `DIR/*`."""
    chance = random.Random(0)
    files = [made_up.session(f"named {number}", 2, chance.randrange(2), 1).write(logs) for number in range(count)]
    return sorted(files[0].parent.iterdir())


SHAPES: dict[Callable[[Path, int], list[Path]], tuple[int, int]] = {
    fork_chain: (50, 200),
    rewinds: (500, 2000),
    missing_parents: (300, 1200),
    named_files: (400, 1600),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[shape.__name__ for shape in SHAPES], action="append")
    only = parser.parse_args().only
    for shape, counts in SHAPES.items():
        for count in counts if not only or shape.__name__ in only else ():
            with scratch() as logs, scratch() as home:
                product = Product(home)
                cost = product.run("import", *shape(logs, count))
                sizes = f"{folder_mb(logs):.1f} MB of logs, {folder_mb(product.data):.1f} MB stored"
                print(f"{shape.__name__}, {count:,}: {cost}; {sizes}", flush=True)
