"""All the files of a session, read into one transcript."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec import UNSET

from turnlens.sources.adapter import SessionRef
from turnlens.sources.claude_code import side_calls, skills, stream, subagents
from turnlens.sources.claude_code.compactions import note_unlogged_compactions
from turnlens.sources.claude_code.files import layout
from turnlens.sources.claude_code.files.heads import Kind, head_of
from turnlens.sources.claude_code.files.joining import read_joined
from turnlens.sources.claude_code.files.log import Log, Row, first_value, read_log
from turnlens.sources.claude_code.files.siblings import sibling_ending_with
from turnlens.sources.claude_code.queued import add_queued_rows
from turnlens.sources.claude_code.requests.rebuild import Rebuilder
from turnlens.sources.claude_code.subagents.relayed import relayed_traces
from turnlens.sources.claude_code.thread import Index, Thread, split_sidechains
from turnlens.sources.claude_code.turns import read_turns
from turnlens.sources.common.fields import Json, mapping, text
from turnlens.sources.common.jsonl import parse_json
from turnlens.sources.common.warnings import damaged_json
from turnlens.transcript import (
    NO_BRANCH,
    BridgeStatus,
    CallPurpose,
    Execution,
    Problem,
    Source,
    Transcript,
    TurnlensError,
)


class Reading(NamedTuple):
    """A transcript, with what it was made from."""

    transcript: Transcript
    agents: list[Thread]  # The main one first.
    logs: list[Log]
    rebuilder: Rebuilder


def read_session(session: SessionRef, read: Callable[[Path], Log] = read_log) -> Reading:
    index = Index()
    threads, call_logs = _open_threads(session, index, read)
    root = threads[0]
    logs = [*{id(thread.log): thread.log for thread in threads}.values(), *call_logs]
    if not any(log.rows for log in logs):
        message = f"{session.files[0].name} no longer holds a Claude Code conversation. Import its folder again."
        raise TurnlensError("EMPTY_LOG", message)
    _read_predecessor(root, index)
    for thread in threads:
        read_turns(thread, index)

    launches = subagents.find_launches(threads)
    named = {root} | {launch.trace for launch in launches}
    purposes = {thread: side_calls.purpose_of(thread) for thread in threads if thread not in named}
    aside = {thread: purpose for thread, purpose in purposes.items() if purpose is not CallPurpose.CONVERSATION}
    agents = [thread for thread in threads if thread not in aside]
    launches = [launch for launch in launches if launch.parent not in aside]
    subagents.match_by_content(launches, [thread for thread in agents if thread not in named])
    subagents.add_dispatches(launches, agents)

    served = [(thread, side_calls.served_by(thread, index) or root) for thread in aside]
    served += [pair for log in call_logs for pair in side_calls.read_call_log(log, root, index)]
    sides_of: defaultdict[Thread, list[Thread]] = defaultdict(list)
    for thread, named_host in served:
        host = named_host if named_host in agents else root
        thread.execution.pool = host.execution.pool
        sides_of[host].append(thread)
    rebuilder = Rebuilder(index)
    for thread in agents:
        rebuilder.fill(thread, sides_of.get(thread, ()))
    for host, sides in sides_of.items():
        side_calls.join(host, sides, aside)

    transcript = _describe(session.task_id, root, logs)
    transcript.offered_skills = skills.offered_skills(root.execution)
    transcript.record_ids = index.record_ids
    if any(warning.code == "OUTPUT_STREAM" for warning in index.warnings):
        stream.add_results(transcript, threads)
    is_named_here = names_session(root.rows, session.task_id)
    for thread in threads:
        mark_origins(thread.rows, session.task_id, in_main_log=thread.log is root.log, is_named_here=is_named_here)
    _make_keys_unique(transcript)
    transcript.warnings += index.warnings + _tree_warnings(agents, transcript.created_at)
    note_unlogged_compactions(transcript)
    return Reading(transcript, agents, logs, rebuilder)


def _open_threads(session: SessionRef, index: Index, read: Callable[[Path], Log]) -> tuple[list[Thread], list[Log]]:
    """Open a session's files. Return its threads, the main one first, and the logs of calls made outside them."""
    metas = {layout.agent_of_meta(file): file for file in session.files if file.name.endswith(layout.META_SUFFIX)}
    root = Thread(Log(session.files[0]), [], Execution("root"))
    traces, call_logs = [], []
    for files in _by_conversation(session.files):
        head = head_of(files[0])
        log = read_joined(files, stream.read_stream if head.is_stream else read)
        if head.is_stream:
            index.warnings.append(Problem.of("OUTPUT_STREAM", file=files[0].name))
        index.record_ids[head.agent_id or head.kind.name] = log.record_ids
        if head.kind is Kind.CALL_LOG:
            call_logs.append(log)
        elif head.agent_id:
            meta = _read_meta(metas[head.agent_id], index) if head.agent_id in metas else {}
            if meta:
                index.record_ids[f"{head.agent_id} meta"] = [f"{head.agent_id} meta"]
            kind = "aside_question" if head.agent_id.startswith("aside_question-") else text(meta.get("agentType"))
            execution = Execution(f"agent:{head.agent_id}", head.agent_id, text(meta.get("description")), kind)
            traces.append(Thread(log, log.rows, execution, meta))
        elif head.kind is Kind.MAIN:
            root.log = log
            add_queued_rows(log)
            root.rows, sidechains = split_sidechains(log)
            for rows in sidechains:
                execution = Execution(f"sidechain:{rows[0].uuid}", rows[0].record.agent_id)
                traces.append(Thread(log, rows, execution))
    traces += relayed_traces(root.log, {trace.execution.agent_id for trace in traces}, index)
    # An original comes before whatever replays it.
    traces.sort(key=_reading_order)
    if not root.log.rows:
        index.warnings.append(Problem.of("MISSING_MAIN_LOG"))
    return [root, *traces], call_logs


def _reading_order(trace: Thread) -> tuple[bool, int]:
    is_side_conversation = trace.execution.key.startswith(("agent:acompact-", "agent:aside_question-"))
    may_be_fork = bool(trace.rows) and trace.rows[0].type == "assistant"
    return is_side_conversation, (trace.rows[0].at or 0) if may_be_fork else 0


def _by_conversation(files: tuple[Path, ...]) -> list[list[Path]]:
    parts = defaultdict(list)
    for file in files:
        if not file.name.endswith(layout.META_SUFFIX):
            head = head_of(file)
            parts[head.kind, head.agent_id].append(file)
    return list(parts.values())


def _read_meta(file: Path, index: Index) -> Json:
    try:
        return mapping(parse_json(file.read_bytes()))
    except (OSError, ValueError):
        index.warnings.append(damaged_json(file.name))
        return {}


def _read_predecessor(root: Thread, index: Index) -> None:
    """If the log begins in mid-conversation, read the project's log that it continues, for the context."""
    first = next((row for row in root.rows if row.type != "api-request"), None)
    if first is None or not first.parent_id or any(row.uuid == first.parent_id for row in root.rows):
        return
    file = sibling_ending_with(root.log.path, first.parent_id)
    if file is None:
        return
    log, own = read_log(file), {row.uuid for row in root.log.rows}
    rows = [row for row in split_sidechains(log)[0] if row.uuid not in own]
    theirs = Index()
    read_turns(Thread(log, rows, Execution("predecessor")), theirs)
    if first.parent_id in theirs.rows:
        index.rows[first.parent_id] = theirs.rows[first.parent_id]
        index.calls |= theirs.calls
        index.record_ids["predecessor"] = [f"after {first.parent_id}"]


def _describe(task_id: str, root: Thread, logs: list[Log]) -> Transcript:
    rows = next(log for log in logs if log.rows).rows
    branch = first_value(rows, "git_branch")
    return Transcript(
        source=Source.CLAUDE_JSONL,
        task_id=task_id,
        root=root.execution,
        title=root.log.title,
        project=first_value(rows, "cwd"),
        git_branch=branch if branch != NO_BRANCH else None,
        pull_requests=list(root.log.pull_requests.values()),
        agent_version=first_value(reversed(rows), "version"),
        created_at=root.log.began_at or min((log.began_at for log in logs if log.began_at), default=None),
        agent_cost=root.log.agent_cost,
        skipped_lines=sum(log.skipped_lines for log in logs),
        warnings=[warning for log in logs for warning in log.warnings],
    )


def names_session(rows: list[Row], task_id: str) -> bool:
    """In a file that was renamed every row names another session, which then proves nothing."""
    return any(row.record.session_id == task_id for row in rows)


def mark_origins(rows: list[Row], task_id: str, *, in_main_log: bool, is_named_here: bool) -> None:
    """Say on which branch each turn was made, and whether it is a copy."""
    for row in rows:
        if row.turn:
            record = row.record
            row.turn.branch = row.turn.branch or record.git_branch or None
            session_id = task_id if record.session_id is UNSET else record.session_id
            row.turn.copied = (
                bool(record.forked_from)
                # A background copy does not mark where the rows that it took from its original end.
                or (in_main_log and record.session_kind == "bg")
                or record.request_session_id not in (UNSET, session_id)
                or (in_main_log and is_named_here and session_id != task_id)
            )


def _make_keys_unique(transcript: Transcript) -> None:
    """Number any turn keys that repeat, which happens only in a damaged log."""
    seen: dict[str, int] = {}
    for execution in transcript.root.walk():
        for turn in execution.turns:
            while turn.key in seen:
                seen[turn.key] += 1
                turn.key = f"{turn.key}#{seen[turn.key]}"
            seen[turn.key] = 1


def _tree_warnings(agents: list[Thread], began_at: int | None) -> list[Problem]:
    dispatches = [dispatch for thread in agents for dispatch in thread.execution.dispatches]
    ran = [each for each in dispatches if each.background or each.status is BridgeStatus.COMPLETED]
    # A fork copies the dispatches from before it began, and leaves their traces with the original.
    ran = [
        each
        for each in ran
        if not (each.turn and each.turn.copied) and not 0 < (each.dispatched_at or 0) < (began_at or 0)
    ]
    dispatched = {dispatch.child for dispatch in dispatches}
    warnings = []
    if missing := sum(dispatch.child is None for dispatch in ran):
        warnings.append(Problem.of("MISSING_TRACE.count", count=missing))
    stray = [each for each in agents[1:] if each.execution not in dispatched]
    if stray := [each for each in stray if each.execution.subagent_type != "aside_question" and agents[0].rows]:
        warnings.append(Problem.of("MISSING_DISPATCH.count", count=len(stray)))
    return warnings
