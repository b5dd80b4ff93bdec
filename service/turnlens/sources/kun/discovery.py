"""Finds Kun's data folders among some files, and the sessions in them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionRef
from turnlens.sources.common.family import families
from turnlens.sources.common.fields import text
from turnlens.sources.kun.layout import (
    BLOBS,
    THREAD_FILES,
    ThreadFiles,
    data_folder_of,
    group_by_thread,
    holds_key,
    listed_files,
    lone_thread,
    read_object,
)
from turnlens.sources.kun.thread import read_metadata
from turnlens.transcript import Problem, Source

_OWN_ID = re.compile(rb'"(?:threadId"\s*:|thread"\s*:\s*\{\s*"id"\s*:)\s*"((?:thr|child)_[\w-]+)"')


def discover(root: Path, files: Sequence[Path]) -> Discovery:
    found, named = Discovery(), {file.absolute(): file for file in files}
    for folder in _data_folders(root, files):
        inside = [file for file in files if file.is_relative_to(folder) or file.absolute().is_relative_to(folder)]
        blobs = folder / BLOBS
        for file in inside:
            if file.parent == blobs:
                found.shared[file] = Source.KUN
            else:
                found.ignored[file] = Problem.of("IGNORED.kun_other")
        threads = group_by_thread(folder, listed_files(folder))
        for members in _sessions(threads):
            # Where one thread was named, its subagents are found beside it and the other threads are left alone.
            if any(path.absolute() in named for member in members for path in member.paths()):
                _offer(found, members)
    for file in files:
        if file.name in THREAD_FILES and file not in found.ignored and (thread_id := _thread_id_in(file)):
            thread = lone_thread(thread_id, file.parent)
            found.ignored |= dict.fromkeys(thread.paths(), Problem.of("IGNORED.kun_part"))
            _offer(found, [thread])
    for session in found.sessions:
        for file in session.files:
            spelling = named.get(file.absolute(), file)
            if spelling == file:
                found.ignored.pop(file, None)
            else:  # A relative path from inside the data folder.
                found.ignored[spelling] = Problem.of("IGNORED.kun_read")
    return found


def _data_folders(root: Path, files: Sequence[Path]) -> list[Path]:
    parents = {file.parent for file in files}
    searched = {folder for parent in parents for folder in (parent, *parent.parents) if folder.is_relative_to(root)}
    with_threads = filter(None, map(data_folder_of, files))
    return list(dict.fromkeys([*with_threads, *filter(holds_key, sorted(searched))]))


def threads_of(session: SessionRef) -> dict[str, ThreadFiles]:
    folder = next(filter(None, map(data_folder_of, session.files)), None)
    if folder is None:
        return {session.task_id: lone_thread(session.task_id, session.files[0].parent)}
    return group_by_thread(folder, session.files)


def parent_of(thread: ThreadFiles) -> str | None:
    """Find a subagent's parent. Forks name a parent too, so a run file or a subagent's id is also needed."""
    if thread.run and (parent := text(read_object(thread.run).get("parentThreadId"))):
        return parent
    if thread.run or thread.id.startswith("child_"):
        return text(read_metadata(thread).info.get("parentThreadId"))
    return None


def _parent_if_readable(thread: ThreadFiles) -> str | None:
    try:
        return parent_of(thread)
    except OSError:  # Reading the thread will report it.
        return None


def _sessions(threads: dict[str, ThreadFiles]) -> list[list[ThreadFiles]]:
    parents = {thread.id: _parent_if_readable(thread) for thread in threads.values()}
    grouped = [[threads[member] for member in family] for family in families(parents)]
    return [members for members in grouped if any(member.records or _has_items(member) for member in members)]


def _has_items(thread: ThreadFiles) -> bool:
    """Whether a thread was ever used. An unused one has only metadata and events."""
    return "messages.jsonl" in thread.own or bool(thread.archives)


def _offer(found: Discovery, members: list[ThreadFiles]) -> None:
    files = [path for member in members for path in member.paths()]
    # No one file is the main one, so any that is still there may lead.
    ids = {"parent_id": _parent_if_readable(members[0]), "part_ids": tuple(member.id for member in members[1:])}
    tries = (found.session_of(Source.KUN, members[0].id, files[start:], **ids) for start in range(len(files)))
    session = next(filter(None, tries), None)
    if session is None:
        return
    # Blobs never change, and are written before their manifest. Only a copy can lack them.
    if any(member.manifests and member.data_folder and os.path.isdir(member.data_folder / BLOBS) for member in members):
        session = replace(session, fingerprint=f"{session.fingerprint}+blobs")
    found.sessions.append(session)


def _thread_id_in(file: Path) -> str | None:
    try:
        with file.open("rb") as opened:
            match = _OWN_ID.search(opened.read(1024))
    except OSError:
        return None
    return match[1].decode() if match else None
