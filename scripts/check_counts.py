"""Import a folder of logs into a temporary store, and hold it against independent counts of its Claude Code lines.

usage: python -m scripts.check_counts FOLDER COUNTS.json

Each key of the file that is in `CHECKS` is checked.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_CALLS = """{
  stats(filter: { source: CLAUDE_JSONL }) { llmCallCount }
  subagents: breakdown(by: SUBAGENT_TYPE, filter: { source: CLAUDE_JSONL }) { key totals { llmCallCount } }
}"""
_BRANCHES = "{ breakdown(by: BRANCH, filter: { source: CLAUDE_JSONL }) { key totals { llmCallCount } } }"
_STOP_HOOKS = """{
  profile(filter: { source: CLAUDE_JSONL }) { actions(kind: HOOK) { rows(first: 500) { nodes { name runMs } } } }
}"""
_PROMPTS = """session(taskId: %s) { turns(first: 500, filter: { kinds: [PROMPT] }) { nodes { content { text } } } }"""


@dataclass
class Store:
    home: str

    def run(self, *arguments: str) -> str:
        homes = dict.fromkeys(("HOME", "USERPROFILE", "TURNLENS_DATA_DIR"), self.home)
        others = {name: value for name, value in os.environ.items() if not name.startswith("TURNLENS_")}
        command = [str(Path(sys.executable).with_name("turnlens")), *arguments]
        done = subprocess.run(command, env=others | homes, capture_output=True, encoding="utf-8", check=False)
        if done.returncode:
            sys.exit(f"turnlens {arguments[0]} failed: {done.stdout[-500:]}{done.stderr[-500:]}")
        return done.stdout

    def query(self, text: str) -> Json:
        answer: Json = json.loads(self.run("query", text))["data"]
        return answer

    @cached_property
    def calls(self) -> Json:
        return self.query(_CALLS)


def differs(got: object, want: object) -> Iterator[str]:
    if got != want:
        yield f"got {got}, want {want}"


def calls(store: Store, want: int) -> Iterator[str]:
    yield from differs(store.calls["stats"]["llmCallCount"], want)


def calls_only_in_progress_lines(store: Store, want: int) -> Iterator[str]:
    """In a folder with no subagent files, those are all the calls of subagents."""
    rows = store.calls["subagents"]
    yield from differs(sum(row["totals"]["llmCallCount"] for row in rows if row["key"]), want)


def calls_by_branch(store: Store, want: dict[str, int]) -> Iterator[str]:
    """A log says `HEAD`, or nothing, where there is no branch."""
    rows = store.query(_BRANCHES)["breakdown"]
    got = Counter({row["key"]: row["totals"]["llmCallCount"] for row in rows})
    named: Counter[str | None] = Counter()
    for branch, count in want.items():
        named[None if branch in ("HEAD", "") else branch] += count
    yield from (f"{branch}: {fault}" for branch in got | named for fault in differs(got[branch], named[branch]))


def pull_requests(store: Store, want: int) -> Iterator[str]:
    yield from differs(len(store.query("{ sessionFacets { pullRequests } }")["sessionFacets"]["pullRequests"]), want)


def stop_hook_ms(store: Store, want: int) -> Iterator[str]:
    hooks = store.query(_STOP_HOOKS)["profile"]["actions"]["rows"]["nodes"]
    yield from differs(sum(hook["runMs"] or 0 for hook in hooks if hook["name"].startswith("Stop: ")), want)


def typed_while_working(store: Store, want: dict[str, list[str]]) -> Iterator[str]:
    for task_id, messages in want.items():
        turns = store.query(f"{{ {_PROMPTS % json.dumps(task_id)} }}")["session"]["turns"]["nodes"]
        prompts = {turn["content"]["text"].strip() for turn in turns}
        yield from (f"{task_id} lacks the prompt {each[:60]!r}" for each in messages if each.strip() not in prompts)


CHECKS: dict[str, Callable[[Store, Any], Iterator[str]]] = {
    "calls": calls,
    "callsOnlyInProgressLines": calls_only_in_progress_lines,
    "callsByBranch": calls_by_branch,
    "pullRequests": pull_requests,
    "stopHookMs": stop_hook_ms,
    "typedWhileWorking": typed_while_working,
}


def main(folder: str, counts_file: str) -> int:
    counts = json.loads(Path(counts_file).read_text("utf-8"))
    with tempfile.TemporaryDirectory() as home:
        store = Store(home)
        store.run("import", "--all", folder)
        faults = {name: list(check(store, counts[name])) for name, check in CHECKS.items() if name in counts}
    for name, own in faults.items():
        print("FAIL" if own else "ok  ", name, *(f"\n       {fault}" for fault in own))
    return int(not faults or any(faults.values()))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
