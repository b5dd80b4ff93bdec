"""Logs to import under stress."""

import random

from tests.builders.claude_code import SessionLog, agent, tool


def working_session(name, words=300):
    pick, log = random.Random(name), SessionLog(name)
    log.prompt(f"Fix the cart of {name}.")
    result = " ".join(pick.randbytes(4).hex() for _ in range(words))
    log.call("Looking.", tool("Read", result, file_path="cart.py"))
    log.call("Asking.", agent("Find the rounding.", lambda helper: helper.call("It is in tax.py.")))
    log.call("Fixed.")
    return log


def family():
    """A session and two generations of forks, whose calls are each paid for once."""
    logs = [working_session("original")]
    for name in ("fork", "grandchild"):
        logs.append(logs[-1].fork(name))
        logs[-1].prompt(f"Go on, {name}.")
        logs[-1].call("Done.")
    return logs


def write_large(folder, count=6):
    """Enough to need worker processes, and to keep them busy for a moment."""
    logs = []
    for number in range(count):
        log = working_session(f"large {number}")
        for _ in range(150):
            log.call("Reading.", tool("Read", "a line of some file\n" * 500))
        log.write(folder)
        logs.append(log)
    return logs
