"""Group chat files into sessions, wherever they lie."""

from __future__ import annotations

import glob
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from turnlens.sources.adapter import Discovery
from turnlens.sources.common.encoding import file_text
from turnlens.sources.common.fields import mapping, mappings, text, timestamp
from turnlens.sources.gemini.heads import Head, head_of
from turnlens.sources.gemini.records import ChatFile, is_document, messages_in
from turnlens.sources.gemini.subagents import prompt_in
from turnlens.sources.listing import matching, openable
from turnlens.transcript import Problem, Source, TurnlensError

CHATS, PROJECT_ROOT = "chats", ".project_root"
_MAX_PATH_BYTES = 4096
_Dispatched = tuple[str | None, str | None, int | None]  # The subagent's id, its prompt, and when it was asked for.


def discover(root: Path, files: Sequence[Path]) -> Discovery:
    found = Discovery()
    heads = _heads(files, found)
    if heads and not os.path.isdir(root):
        heads += _heads(openable(_beside(heads[0])), found)
    heads, other_copies = _best_copies(heads, found)

    sessions: dict[str, list[Head]] = defaultdict(list)
    for head in heads:
        if not head.is_subagent:
            sessions[head.session_id].append(head)
    parents = _Parents([head for head in heads if not head.is_subagent])
    for head in heads:
        if head.is_subagent:
            sessions[parents.of(head)].append(head)

    given, loose_markers = set(files), [file for file in files if file.name == PROJECT_ROOT]
    marker_beside = cache(_marker_beside)
    for task_id, members in sessions.items():
        markers = marker_beside(members[0].path.parent) or _markers_by_hash(members[0], loose_markers)
        part_ids = tuple(dict.fromkeys(head.session_id for head in members if head.session_id != task_id))
        best = [*(head.path for head in members), *markers[:1]]
        swaps = [(head.path, copy) for head in members for copy in other_copies[head.path]]
        for chosen in (best, *([copy if file == path else file for file in best] for path, copy in swaps)):
            if session := found.session_of(Source.GEMINI, task_id, chosen, part_ids=part_ids):
                found.sessions.append(session)
    for folder in {head.path.parent.parent for head in heads}:
        if folder / "logs.json" in given:
            found.ignored[folder / "logs.json"] = Problem.of("IGNORED.gemini_typed")
    return found


def project_in(marker: Path) -> str | None:
    """The working folder that a `.project_root` file names."""
    with suppress(OSError), marker.open("rb") as file:
        return file_text(file.read(_MAX_PATH_BYTES)).strip() or None
    return None


def _heads(files: Iterable[Path], found: Discovery) -> list[Head]:
    heads = []
    for file in files:
        try:
            if head := head_of(file):
                heads.append(head)
        except TurnlensError as error:
            found.failed[file] = error.problem
        except OSError as error:
            if file.name.startswith("session-"):  # Any other file is left to the adapter that knows it.
                found.cannot_read(file, error)
    return heads


def _parent_folder(head: Head) -> Path | None:
    """The folder, named after its parent's id, in which a subagent's file usually lies."""
    folder = head.path.absolute().parent
    return folder if head.is_subagent and folder.parent.name == CHATS else None


def _beside(head: Head) -> list[Path]:
    """The other files of the session that one named file belongs to."""
    own = _parent_folder(head)
    chats, session_id = (own.parent, own.name) if own else (head.path.parent, head.session_id)
    nearby = matching(chats, f"session-*-{glob.escape(session_id[:8])}.json*")
    if Path(session_id).name == session_id != "..":
        nearby += matching(chats, f"{glob.escape(session_id)}/*.json*")
    return [file for file in nearby if file.absolute() != head.path.absolute()]


def _best_copies(heads: list[Head], found: Discovery) -> tuple[list[Head], defaultdict[Path, list[Path]]]:
    """One file for each chat, in order of time, and the other copies of each.

    Resuming a `.json` copies it into a `.jsonl`, and keeps both.
    """
    best: dict[tuple[str, bool, int | None], Head] = {}
    others: defaultdict[Path, list[Path]] = defaultdict(list)
    for head in sorted(heads, key=lambda head: (is_document(head.path), -head.size)):
        if not head.is_used:
            found.ignored[head.path] = Problem.of("IGNORED.gemini_unused")
        elif (kept := best.setdefault((head.session_id, head.is_subagent, head.started_at), head)) is not head:
            others[kept.path].append(head.path)
    return sorted(best.values(), key=lambda head: (head.started_at or 0, head.session_id)), others


class _Parents:
    """Finds the session that a subagent belongs to."""

    def __init__(self, mains: list[Head]) -> None:
        self._mains = mains
        self._ids = {head.session_id for head in mains}
        self._dispatches = cache(_dispatches_in)

    def of(self, child: Head) -> str:
        for session_id in (child.session_id, child.path.parent.name):
            if session_id in self._ids:
                return session_id
        if folder := _parent_folder(child):
            return folder.name
        # It has lost its folder, as in an upload. Only the chats of its project can tell.
        began, guesses = child.started_at or 0, []
        for main in self._mains:
            if main.project_hash != child.project_hash or (main.started_at or 0) > began:
                continue
            for agent_id, prompt, asked_at in self._dispatches(main.path):
                if agent_id == child.session_id:
                    return main.session_id
                if prompt and (child.first_prompt or "").endswith(prompt) and not agent_id and (asked_at or 0) <= began:
                    guesses.append((asked_at or 0, main.session_id))
        return max(guesses)[1] if guesses else child.session_id


def _dispatches_in(path: Path) -> set[_Dispatched]:
    dispatches = set()
    with suppress(OSError, TurnlensError):  # Reading the session will report it.
        for message in (message for record in ChatFile(path) for message in messages_in(record)):
            for tool in mappings(message.get("toolCalls")):
                prompt = prompt_in(mapping(tool.get("args")))
                dispatches.add((text(tool.get("agentId")), prompt, timestamp(message.get("timestamp"))))
    return dispatches


def _marker_beside(folder: Path) -> list[Path]:
    """The `.project_root` next to the `chats` folder that this folder is, or lies in."""
    for chats in (folder, folder.parent, folder.absolute(), folder.absolute().parent):
        if chats.name == CHATS:
            return openable([chats.parent / PROJECT_ROOT])
    return []


def _markers_by_hash(head: Head, markers: list[Path]) -> list[Path]:
    return [each for each in markers if sha256((project_in(each) or "").encode()).hexdigest() == head.project_hash]
