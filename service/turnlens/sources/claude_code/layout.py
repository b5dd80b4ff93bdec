"""Which files make up which session, judged by their names and first records."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from turnlens.sources.adapter import Discovery, printable, size_of
from turnlens.sources.claude_code.log import KNOWN_TYPES
from turnlens.sources.fields import text
from turnlens.sources.jsonl import JsonLines
from turnlens.sources.listing import entries_under, matching, openable
from turnlens.transcript import Problem, Source

META_SUFFIX = ".meta.json"
_CALL_LOG_AGENT = "model-calls"
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SAFE_NAME = re.compile(r"\w[\w.-]{0,199}")
_MAX_FOREIGN_RECORDS = 200
_TAIL_BYTES = 2**17


class Kind(Enum):
    MAIN = auto()
    AGENT = auto()
    CALL_LOG = auto()  # Model calls made outside the conversation, such as compactions.
    NO_CONVERSATION = auto()
    DAMAGED = auto()
    FOREIGN = auto()


@dataclass(frozen=True, slots=True)
class Head:
    """What the first records of a file say of it."""

    kind: Kind
    session_id: str | None = None
    agent_id: str | None = None


def head_of(file: Path) -> Head:
    status = file.stat()
    return _read_head(file, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=2**15)  # A watcher asks again about every file whenever one changes.
def _read_head(file: Path, size: int, modified: int) -> Head:
    lines, recognised, foreign = JsonLines(file, peek=True), False, 0
    named_agent = printable(file.stem).removeprefix("agent-") if file.name.startswith("agent-") else None
    for record in lines:
        kind, agent_id, session_id = text(record.get("type")), text(record.get("agentId")), record.get("sessionId")
        session_id = session_id if isinstance(session_id, str) and _SAFE_NAME.fullmatch(session_id) else None
        if agent_id == _CALL_LOG_AGENT:
            return Head(Kind.CALL_LOG, session_id)
        if kind in ("user", "assistant") and "message" in record and ("uuid" in record or session_id):
            inline = _UUID.fullmatch(file.stem) or not record.get("isSidechain")
            agent_id = (agent_id or named_agent) if named_agent or not inline else None
            return Head(Kind.AGENT if agent_id else Kind.MAIN, session_id, agent_id)
        if kind in KNOWN_TYPES and kind not in ("user", "assistant"):
            recognised = True
        elif not recognised and (foreign := foreign + 1) >= _MAX_FOREIGN_RECORDS:
            break
    if recognised or not (foreign or lines.skipped or lines.unfinished):
        return Head(Kind.NO_CONVERSATION)
    if foreign or not (named_agent or _UUID.fullmatch(file.stem)):
        return Head(Kind.FOREIGN)
    return Head(Kind.DAMAGED if lines.skipped else Kind.NO_CONVERSATION)


def discover(root: Path, files: Sequence[Path]) -> Discovery:
    if list(files) != [root]:
        return _group([file for file in files if _may_be_ours(file)])
    whole = _group([root, *_companions(root)], named=root)
    return Discovery(
        sessions=[session for session in whole.sessions if root in session.files],
        ignored={file: why for file, why in whole.ignored.items() if file == root},
        failed={file: problem for file, problem in whole.failed.items() if file == root},
    )


def _may_be_ours(file: Path) -> bool:
    name = file.name.lower()
    return name.endswith((".jsonl", ".record", META_SUFFIX)) and not name.startswith("._")


def _companions(file: Path) -> list[Path]:
    """The files around one log that may belong to its session."""
    try:
        head = head_of(file)
        if head.kind in (Kind.FOREIGN, Kind.DAMAGED):
            return []
        folder = _session_folder(file)
        project = folder.parent if folder else file.parent
        if head.kind in (Kind.AGENT, Kind.CALL_LOG):
            names = [folder.name if folder else head.session_id]
        else:
            names = [file.stem, head.session_id if not _UUID.fullmatch(file.stem) else None]
        found = set(matching(project, "agent-*"))
        for name in filter(None, names):
            found.update(entries_under(project / name / "subagents"))
        if head.kind is not Kind.MAIN and names[0]:
            found.add(project / f"{names[0]}.jsonl")
        return openable(sorted(each for each in found if each != file and _may_be_ours(each)))
    except OSError:
        return []  # Grouping reports the file that cannot be read.


def _session_folder(file: Path) -> Path | None:
    """The `<session>` of `<session>/subagents/…/file`."""
    folders = file.parts[:-1]
    depth = next((up for up in range(1, min(len(folders), 5)) if folders[-up] == "subagents"), None)
    return file.parents[depth] if depth else None


def _group(files: Sequence[Path], named: Path | None = None) -> Discovery:
    found = Discovery()
    mains: dict[Path, Head] = {}
    companions: dict[Path, Head] = {}
    metas: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        if file.name.startswith("agent-") and file.name.endswith(META_SUFFIX):
            metas[agent_of_meta(file)].append(file)
            found.ignored[file] = "describes a subagent whose log is not here"
            continue
        try:
            head = head_of(file)
        except OSError as error:
            found.cannot_read(file, error)
            continue
        if head.kind is Kind.MAIN:
            mains[file] = head
        elif head.kind in (Kind.AGENT, Kind.CALL_LOG):
            companions[file] = head
        elif head.kind is Kind.DAMAGED:
            message = f"{file.name} is named like a Claude Code log, but its lines are not JSON in UTF-8."
            found.failed[file] = Problem("DAMAGED_FILE", f"{message} Import the file as Claude Code wrote it.")
        elif head.kind is Kind.NO_CONVERSATION and (file != named or file.suffix == ".jsonl"):
            found.ignored[file] = "holds no conversation"
        elif file.name == "journal.jsonl" and _session_folder(file):
            found.ignored[file] = "a workflow's journal, not a conversation"

    sessions = {task_id: [file] for task_id, file in _name_sessions(mains, found).items()}
    renamed = {mains[own[0]].session_id: task_id for task_id, own in sessions.items()}
    copies: dict[tuple[str, str | None], list[Path]] = defaultdict(list)
    for file, head in companions.items():
        folder = _session_folder(file)
        names = [printable(name) for name in (folder and folder.name, head.session_id) if name]
        owners = [name for name in names if name in sessions] or [renamed[name] for name in names if name in renamed]
        copies[owners[0] if owners else names[-1] if names else printable(file.stem), head.agent_id].append(file)
    for (task_id, agent_id), same in copies.items():
        file = _longest(same, found)
        sessions.setdefault(task_id, []).append(file)
        if described := metas.get(agent_id or ""):
            meta = next((each for each in described if each.parent == file.parent), described[0])
            sessions[task_id].append(meta)
            found.ignored.pop(meta, None)

    for task_id, own in sessions.items():
        if session := found.session_of(Source.CLAUDE_JSONL, task_id, own):
            found.sessions.append(session)
    return found


def _name_sessions(mains: dict[Path, Head], found: Discovery) -> dict[str, Path]:
    """A session is named by its file, since a resumed log's records carry the id of the log that they came from."""
    ids_by_name: dict[str, set[str | None]] = defaultdict(set)
    for file, head in mains.items():
        ids_by_name[file.stem].add(head.session_id)
    copies: dict[str, list[Path]] = defaultdict(list)
    for file, head in mains.items():
        ambiguous = len(ids_by_name[file.stem]) > 1 and not _UUID.fullmatch(file.stem)
        copies[head.session_id if ambiguous and head.session_id else printable(file.stem)].append(file)
    return {task_id: _longest(same, found) for task_id, same in copies.items()}


def _longest(copies: list[Path], found: Discovery) -> Path:
    if len(copies) == 1:
        return copies[0]
    kept = max(copies, key=size_of)
    found.ignored |= {file: f"a copy of {kept}, which is at least as long" for file in copies if file != kept}
    return kept


def agent_of_meta(file: Path) -> str:
    return printable(file.name).removeprefix("agent-").removesuffix(META_SUFFIX)


def workflow_of(file: Path) -> str | None:
    return printable(file.parent.name) if file.parent.parent.name == "workflows" else None


def usual_path(file: Path, task_id: str) -> Path:
    """Where Claude Code would keep one of a session's files, from the project folder."""
    kind = None if file.name.endswith(META_SUFFIX) else head_of(file).kind
    if kind is Kind.MAIN:
        return Path(f"{task_id}.jsonl")
    folder = Path(task_id if task_id.strip(".") else "session", "subagents")
    if kind is Kind.CALL_LOG:
        return folder / _CALL_LOG_AGENT / "calls.jsonl.record"
    workflow = workflow_of(file)
    return (folder / "workflows" / workflow if workflow else folder) / file.name


def sibling_ending_with(file: Path, uuid: str) -> Path | None:
    """The project's other session log that has this record near its end."""
    needle = f'"uuid":"{uuid}"'.encode()
    for sibling in openable(each for each in matching(file.parent, "*.jsonl") if _UUID.fullmatch(each.stem)):
        if sibling == file:
            continue
        with suppress(OSError), sibling.open("rb", buffering=0) as opened:
            opened.seek(max(opened.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            if needle in opened.read(_TAIL_BYTES):
                return sibling
    return None


def unreadable(error: OSError) -> Problem:
    return Problem("UNREADABLE", f"Cannot read {error.filename}: {error.strerror}. Check it, and import again.")
