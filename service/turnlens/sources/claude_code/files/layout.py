"""Which files make up which session."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionRef, size_of
from turnlens.sources.claude_code.files.heads import UUID, Head, Kind, head_of
from turnlens.sources.claude_code.files.joining import is_start_of
from turnlens.sources.claude_code.files.siblings import sibling_ending_with
from turnlens.sources.listing import entries_under, matching, once_per_search, openable
from turnlens.transcript import Problem, Source
from turnlens.unicode import valid_unicode

META_SUFFIX = ".meta.json"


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
        if head.kind in (Kind.FOREIGN, Kind.DAMAGED, Kind.LOOK_ALIKE):
            return []
        folder = _session_folder(file)
        project = folder.parent if folder else file.parent
        if head.kind in (Kind.AGENT, Kind.CALL_LOG):
            names = [folder.name if folder else head.session_id]
        else:
            names = [file.stem, head.task_id, head.session_id if not UUID.match(file.stem) else None]
        loose = once_per_search(_loose_subagents, project)
        found = {each for name in (*names, head.session_id) for each in loose.get(name, ())}
        for name in filter(None, names):
            found.update(entries_under(project / name / "subagents"))
        if head.kind is not Kind.MAIN and names[0]:
            found.add(project / f"{names[0]}.jsonl")
        return openable(sorted(each for each in found if each != file and _may_be_ours(each)))
    except OSError:
        return []  # Grouping reports the file that cannot be read.


def _loose_subagents(project: Path) -> dict[str | None, list[Path]]:
    """Older versions kept subagents' files beside the main logs. These are those, by the session that each names."""
    files = openable(matching(project, "agent-*"))
    metas = {agent_of_meta(file): file for file in files if file.name.endswith(META_SUFFIX)}
    by_session: defaultdict[str | None, list[Path]] = defaultdict(list)
    for file in (file for file in files if _may_be_ours(file) and not file.name.endswith(META_SUFFIX)):
        with suppress(OSError):
            head = head_of(file)
            meta = metas.get(head.agent_id or "")
            by_session[head.session_id] += [file, meta] if meta else [file]
    return by_session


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
            found.ignored[file] = Problem.of("IGNORED.lone_meta")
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
            found.failed[file] = Problem.of("DAMAGED_FILE.encoding", file=file.name)
        elif head.kind is Kind.LOOK_ALIKE:
            found.failed[file] = Problem.of("UNRECOGNISED.look_alike", file=file.name, agent=str(head.written_by))
        elif head.kind is Kind.NO_CONVERSATION and (file != named or file.suffix == ".jsonl"):
            found.ignored[file] = Problem.of("IGNORED.no_conversation")
        elif file.name == "journal.jsonl" and _session_folder(file):
            found.ignored[file] = Problem.of("IGNORED.journal")

    prints: list[SessionRef] = []
    sessions = _main_logs(mains, found, prints)
    renamed = {
        name: head.task_id
        for file, head in mains.items()
        for name in (head.session_id, valid_unicode(file.stem))
        if head.task_id in sessions
    }
    copies: dict[tuple[str, str | None], list[Path]] = defaultdict(list)
    for file, head in companions.items():
        folder = _session_folder(file)
        names = [valid_unicode(name) for name in (folder and folder.name, head.session_id) if name]
        owners = [name for name in names if name in sessions] or [renamed[name] for name in names if name in renamed]
        copies[owners[0] if owners else names[-1] if names else valid_unicode(file.stem), head.agent_id].append(file)
    printed = {task_id: logs[0] for task_id, logs in sessions.items() if mains[logs[0]].is_stream}
    for (task_id, agent_id), same in copies.items():
        if task_id in printed:
            found.ignored |= dict.fromkeys(same, Problem.of("IGNORED.printed", file=str(printed[task_id])))
            continue
        parts = _without_copies(sorted(same, key=size_of, reverse=True), found)
        sessions.setdefault(task_id, []).extend(parts)
        if described := metas.get(agent_id or ""):
            meta = next((each for each in described if each.parent == parts[0].parent), described[0])
            sessions[task_id].append(meta)
            found.ignored.pop(meta, None)

    for task_id, own in sessions.items():
        if session := found.session_of(Source.CLAUDE_JSONL, task_id, own):
            found.sessions.append(_with_head(session, mains[own[0]]) if own[0] in mains else session)
    found.sessions += prints
    return found


def _with_head(session: SessionRef, head: Head) -> SessionRef:
    """A log reads differently once the one that it goes on from lies beside it."""
    has_predecessor = head.follows and sibling_ending_with(session.files[0], head.follows)
    return replace(session, began_at=head.began_at, fingerprint=session.fingerprint + ("+" if has_predecessor else ""))


def _main_logs(mains: dict[Path, Head], found: Discovery, prints: list[SessionRef]) -> dict[str, list[Path]]:
    """Each session's main logs: first those that are named as Claude Code names them, and the longest first.

    What was printed of a session that also has its own log is another copy, and is added to `prints`.
    """
    logs = {file: head for file, head in mains.items() if not head.is_stream}
    by_session: dict[str, list[Path]] = defaultdict(list)
    for file, head in logs.items():
        by_session[head.task_id].append(file)
    logged = {head.task_id: file for file, head in logs.items()}
    for file, head in mains.items():
        if not head.is_stream:
            continue
        # Claude Desktop keeps its audit.jsonl beside the folder that holds the logs, and may give it another id.
        beside = (log for log in logs if log.is_relative_to(file.parent / ".claude"))
        if head.task_id in logged:
            if copy := found.session_of(Source.CLAUDE_JSONL, head.task_id, [file]):
                prints.append(copy)
        elif log := file.name == "audit.jsonl" and next(beside, None):
            found.ignored[file] = Problem.of("IGNORED.second_record", file=str(log))
        else:
            by_session[head.task_id].append(file)
    for task_id, files in by_session.items():
        if len(files) > 1:
            files.sort(key=lambda file: (file.stem != task_id, -size_of(file)))
    return {task_id: _without_copies(files, found) for task_id, files in by_session.items()}


def _without_copies(files: list[Path], found: Discovery) -> list[Path]:
    """Leave out each file that is only the start of an earlier one. The others are read together."""
    kept: list[Path] = []
    for file in files:
        if whole := next((each for each in kept if is_start_of(file, each)), None):
            found.ignored[file] = Problem.of("IGNORED.copy", file=str(whole))
        else:
            kept.append(file)
    return kept


def agent_of_meta(file: Path) -> str:
    return valid_unicode(file.name).removeprefix("agent-").removesuffix(META_SUFFIX)


def workflow_of(file: Path) -> str | None:
    return valid_unicode(file.parent.name) if file.parent.parent.name == "workflows" else None
