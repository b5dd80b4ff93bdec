"""Work out which rollouts make up each session, and what the sessions are called."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from turnlens.sources.adapter import size_of
from turnlens.sources.codex.rollouts import Rollout, read_head
from turnlens.sources.common.family import families
from turnlens.sources.common.fields import text
from turnlens.sources.common.jsonl import JsonLines
from turnlens.sources.listing import once_per_change

TITLES_FILE = "session_index.jsonl"


class Layout:
    """Some rollouts, arranged by thread. Of several copies of one rollout, only the best is used."""

    def __init__(self, rollouts: Iterable[Rollout]) -> None:
        self.by_id = {rollout.rollout_id: rollout for rollout in sorted(rollouts, key=_merit)}
        threads: defaultdict[str, list[Rollout]] = defaultdict(list)
        for rollout in sorted(self.by_id.values(), key=_order_in_thread):
            threads[rollout.thread_id].append(rollout)
        self.threads = dict(threads)

    @classmethod
    def of_files(cls, files: Iterable[Path]) -> Layout:
        return cls(head for file in files if isinstance(head := read_head(file), Rollout))

    def families(self) -> list[list[str]]:
        """The thread ids of each session: its main thread, then its subagents, parents first."""
        return families({thread_id: rollouts[0].parent_id for thread_id, rollouts in self.threads.items()})

    def history_of(self, thread_id: str) -> list[tuple[Rollout, int]]:
        """The rollouts that a fork refers to, oldest first, each with the ordinal at which the fork leaves it."""
        history: list[tuple[Rollout, int]] = []
        seen = {rollout.rollout_id for rollout in self.threads[thread_id]}
        base = self.threads[thread_id][0].base
        while base and base.rollout_id in self.by_id and base.rollout_id not in seen:
            seen.add(base.rollout_id)
            history.append((self.by_id[base.rollout_id], base.end))
            base = self.by_id[base.rollout_id].base
        return history[::-1]


def _merit(rollout: Rollout) -> tuple[bool, int, Path]:
    return rollout.path.suffix != ".zst", size_of(rollout.path), rollout.path


def _order_in_thread(rollout: Rollout) -> tuple[bool, int, str]:
    return rollout.rollout_id != rollout.thread_id, rollout.created_at or 0, rollout.rollout_id


@partial(once_per_change, most_files=4)
def read_titles(index: Path) -> dict[str, str]:
    """The title of each thread. A later line renames it."""
    entries = ((text(line.get("id")), text(line.get("thread_name"))) for line in JsonLines(index))
    return {thread_id: title for thread_id, title in entries if thread_id and title}
