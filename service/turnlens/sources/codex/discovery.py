"""Find Codex's sessions among some files, with the files elsewhere in its home folder that they need."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from turnlens.sources.adapter import Discovery, SessionRef
from turnlens.sources.codex.layout import TITLES_FILE, Layout, read_titles
from turnlens.sources.codex.rollouts import Rollout, read_head
from turnlens.sources.listing import matching, openable
from turnlens.transcript import Source

_ROLLOUTS = "rollout-*.jsonl*"


def discover(root: Path, files: Sequence[Path]) -> Discovery:
    found = Discovery()
    named = _rollouts_among(files, found)
    indexes = [file for file in files if file.name == TITLES_FILE]
    found.shared |= dict.fromkeys(indexes, Source.CODEX)
    if not named:
        return found

    given = set(map(os.path.abspath, files))
    nearby = openable(file for file in _companions(root, named) if os.path.abspath(file) not in given)
    layout = Layout([*named, *_rollouts_among(nearby, Discovery())])
    titles: dict[str, tuple[Path, str]] = {}
    for index in [*indexes, *(file for file in nearby if file.name == TITLES_FILE)]:
        with suppress(OSError):  # A session without a title is named by its first prompt.
            titles |= {thread_id: (index, title) for thread_id, title in read_titles(index).items()}

    wanted = {rollout.thread_id for rollout in named}
    other_copies = [each for each in named if layout.by_id[each.rollout_id] is not each]
    for family in layout.families():
        if wanted.isdisjoint(family):
            continue
        own = [rollout.path for thread_id in family for rollout in layout.threads[thread_id]]
        referred_to = [rollout.path for thread_id in family for rollout, _ in layout.history_of(thread_id)]
        best = list(dict.fromkeys(own + referred_to))
        choices = [best]
        for copy in (each for each in other_copies if each.thread_id in family):
            choices.append([copy.path if file == layout.by_id[copy.rollout_id].path else file for file in best])
        ids = {"parent_id": layout.threads[family[0]][0].parent_id, "part_ids": tuple(family[1:])}
        for session in filter(None, (found.session_of(Source.CODEX, family[0], each, **ids) for each in choices)):
            found.sessions.append(_with_title(session, *titles[family[0]]) if family[0] in titles else session)
    return found


def _rollouts_among(files: Sequence[Path], found: Discovery) -> list[Rollout]:
    rollouts = []
    for file in files:
        try:
            head = read_head(file)
        except OSError as error:
            if file.name.startswith("rollout-"):  # Any other file may be another agent's.
                found.cannot_read(file, error)
            continue
        if isinstance(head, Rollout):
            rollouts.append(head)
        elif head:
            found.ignored[file] = head
    return rollouts


def _companions(root: Path, named: list[Rollout]) -> list[Path]:
    """A subagent may lie under another day, and a fork's original may have been archived."""
    homes = {home for folder in {rollout.path.parent for rollout in named} if (home := _home_of(folder))}
    patterns = (f"sessions/*/*/*/{_ROLLOUTS}", f"archived_sessions/{_ROLLOUTS}", TITLES_FILE)
    if homes or root.is_dir():
        return [file for home in sorted(homes) for file in matching(home, *patterns)]
    return matching(root.parent, _ROLLOUTS, TITLES_FILE)


def _home_of(folder: Path) -> Path | None:
    match Path(os.path.abspath(folder)).parts:
        case [*home, "archived_sessions"]:
            return Path(*home)
        case [*home, "sessions", year, month, day] if (year + month + day).isdigit():
            return Path(*home)
    return None


def _with_title(session: SessionRef, index: Path, title: str) -> SessionRef:
    """The index changes whenever any thread is named, so only this session's title goes in its fingerprint."""
    fingerprint = session.fingerprint + xxh3_64_hexdigest(title.encode())
    return replace(session, files=(*session.files, index), fingerprint=fingerprint)
