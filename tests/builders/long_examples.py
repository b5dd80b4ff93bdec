"""Writes the long example sessions: python -m tests.builders.long_examples

They have the proportions of real work: many calls, prompts that grow past 100,000 tokens, and pauses.
"""

import random
from datetime import UTC, datetime, timedelta

from tests.builders.claude_code import SessionLog, agent
from tests.builders.claude_code_examples import FOLDER, LARGE_MODEL, bash, edit, grep, pytest, read

LONG_FOLDER = FOLDER.parent / "claude-code-long"
DEPOT = "/srv/projects/depot"
MODULES = ("stock", "orders", "picking", "returns", "labels", "carriers", "audits", "slots")
VERBS = ("load", "check", "reserve", "release", "merge", "split", "count", "report")
# The day, the job, its branch, and how many rounds of reading, editing and testing it takes.
JOBS = ((5, "Track stock by batch and expiry date", "batches", 24), (19, "Split an order between depots", "split", 12))


def source(module, function_count):
    return "\n".join(
        f"def {VERBS[number % len(VERBS)]}_{module}_{number}(depot, items):\n"
        f"    rows = depot.{module}.matching(items)\n"
        f"    return [row for row in rows if row.quantity > {number}]\n"
        for number in range(function_count)
    )


def explore(helper):
    for module in MODULES[:3]:
        helper.call("", read(f"depot/{module}.py", source(module, 40), DEPOT))
    helper.call("Quantities are changed in stock.py, orders.py and picking.py.")


def long_session(day, job, branch, round_count):
    chance = random.Random(job)
    start = datetime(2026, 2, 9, 9, 20, tzinfo=UTC) + timedelta(days=day)
    log = SessionLog(job, cwd=DEPOT, start=start, model=LARGE_MODEL, branch=branch)
    log.unlogged_tokens = 30_000
    log.prompt(f"{job}.")
    log.title(job)
    log.call("", agent("Find where quantities change.", explore, type="Explore", model=LARGE_MODEL))
    for number in range(round_count):
        module = chance.choice(MODULES)
        path, name = f"depot/{module}.py", f"check_{module}_{number}"
        thought = f"If {name} runs twice for one item, the second run must see the first one's rows. " * 30
        failure = f"tests/test_{module}.py::test_{name} - AssertionError"
        log.call("", grep(name, *(f"depot/{each}.py:{number + 3}: {name}(depot, items)" for each in MODULES)))
        log.call("", read(path, source(module, chance.randint(70, 130)), DEPOT))
        log.call("", edit(path, f"> {number}]", f">= {number}]", DEPOT), thinking=thought)
        log.call("", pytest(f"tests/test_{module}.py", 40 + number, *([failure] if number % 3 == 1 else [])))
        log.call("", bash("git diff", source(module, 12)))
        if number % 3 == 2:
            log.call(f"{module.title()} is done, and its tests pass.")
            log.prompt("Go on.", after=chance.choice([40, 90, 200, 700]))
    log.call("That was the last part.")
    return log


if __name__ == "__main__":
    for each in JOBS:
        long_session(*each).write(LONG_FOLDER)
