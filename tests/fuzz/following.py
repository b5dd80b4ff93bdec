"""Fuzz the following of Claude Code logs: `python -m tests.fuzz.following [CASES] [FIRST_SEED]`.

Whatever is done to a session's records, reading on from the last lines gives what a whole reading gives.
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.fuzz.claude_code import change_records
from tests.support.growth import Follower, append, eventful, lines_in_order

JUNK = [None, True, 7, "", "x", [], {}]


def follow_a_damaged_log(seed, outcomes):
    chance = random.Random(seed)
    log = eventful(chance, capture=chance.random() < 0.5)
    records = {each.agent_id: each.records for each in (log, *log.subagents)}
    for _ in range(chance.randrange(6)):
        change_records(records, chance, JUNK)
    with tempfile.TemporaryDirectory() as folder:
        follower = Follower(Path(folder))
        for name, line in lines_in_order(log):
            cut = chance.choice([-1, chance.randrange(len(line))])
            for part in (line[:cut], line[cut:]) if chance.random() < 0.1 else (line,):
                append(Path(folder), name, part)
                if chance.random() < 0.4:
                    outcomes["read on" if follower.catch_up() else "read whole"] += 1


if __name__ == "__main__":
    cases, first_seed = (int(each) for each in [*sys.argv[1:], *["200", "0"][len(sys.argv) - 1 :]])
    outcomes, failed = Counter(), []
    for seed in range(first_seed, first_seed + cases):
        try:
            follow_a_damaged_log(seed, outcomes)
        except AssertionError:
            failed.append(seed)
    print(dict(outcomes))
    sys.exit(f"These seeds differ: {failed}" if failed else 0)
