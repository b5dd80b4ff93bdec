"""Large made-up logs. Their text is pieces of Python's standard library, which compresses as real code does."""

from __future__ import annotations

import random
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tests.builders import opencode
from tests.builders.claude_code import Agent, SessionLog, agent, tool

_CALLS_BETWEEN_COMPACTIONS = 150


@cache
def _source_text() -> str:
    return "".join(file.read_text(errors="ignore") for file in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")))


def code(chance: random.Random, length: int) -> str:
    start = chance.randrange(len(_source_text()) - length)
    return _source_text()[start : start + length]


def work(log: Agent, chance: random.Random, calls: int, *, compacting: bool = True) -> None:
    """Calls that each read about 4 KB, which is the mean of real tool results."""
    for number in range(1, calls + 1):
        if number % 25 == 0:
            log.prompt(code(chance, 200))
        read = tool("Read", code(chance, chance.randrange(200, 8000)), file_path=f"src/module_{number}.py")
        log.call(code(chance, 300), read)
        if compacting and number % _CALLS_BETWEEN_COMPACTIONS == 0:
            log.compact(code(chance, 5000))


def session(name: str, calls: int, subagents: int, subagent_calls: int, *, compacting: bool = True) -> SessionLog:
    chance, log = random.Random(name), SessionLog(name)

    def helper(child: Agent) -> None:
        work(child, chance, subagent_calls)
        child.call(code(chance, 1500))

    log.prompt(code(chance, 300))
    for _ in range(subagents):
        work(log, chance, calls // subagents, compacting=compacting)
        log.call("Delegating.", agent(code(chance, 800), helper))
    work(log, chance, calls % subagents if subagents else calls, compacting=compacting)
    log.call("Done.")
    return log


def opencode_sessions(megabytes: int) -> Iterator[opencode.Session]:
    """About 1 MB each."""
    for number in range(megabytes):
        chance, made = random.Random(number), opencode.Session(f"ses_{number:06d}")
        made.user(code(chance, 300))
        for _ in range(80):
            read = opencode.Tool("read", {"filePath": "src/module.py"}, code(chance, chance.randrange(200, 18_000)))
            made.assistant(code(chance, 300), tools=[read])
        yield made
