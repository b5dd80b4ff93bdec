"""A session and its subagent sessions, as one transcript."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from turnlens.sources.common.fields import text
from turnlens.sources.common.warnings import missing_parent_session, skipped_records, unknown_records
from turnlens.sources.opencode.conversation import Conversation
from turnlens.sources.opencode.log import SessionLog, header, is_v1, message_id, time_of
from turnlens.sources.opencode.subagents import link
from turnlens.sources.opencode.v1 import V1Reader
from turnlens.sources.opencode.v2 import V2Reader
from turnlens.sources.opencode.vocabulary import assign_servers
from turnlens.transcript import ContentState, Execution, Problem, Source, Transcript

_FORK_COPY_ID = re.compile(r"msg_[0-9A-Za-z]{26}_\d+")
_SANITIZED = re.compile(r"\[redacted:[\w-]+:[\w-]+\]")


def build_transcript(family: list[SessionLog]) -> Transcript:
    """Read a session and its subagents. `family` is the root session, then those below it, parents first."""
    root = family[0]
    lineages: set[str] = set()
    conversations = {
        log.id: _read(log, lineages) for log in sorted(family, key=lambda log: (log.created_at or 0, log.id))
    }
    transcript = Transcript(
        Source.OPENCODE_DB,
        root.id,
        conversations[root.id].execution,
        title=root.given_title,
        project=root.directory,
        agent_version=root.version,
        created_at=root.created_at,
        skipped_lines=sum(log.unreadable for log in family),
    )
    children: dict[str | None, list[Execution]] = defaultdict(list)
    for conversation in conversations.values():
        if conversation.log is not root:
            children[conversation.log.parent_id].append(conversation.execution)
    for log in family:
        transcript.warnings += link(conversations[log.id], children[log.id])
    transcript.root.name = transcript.root.subagent_type = transcript.root.agent_id = None
    assign_servers(transcript.root)

    sanitized = _mark_sanitized(transcript.root)
    unknown = sum((conversation.unknown_types for conversation in conversations.values()), Counter[str]())
    transcript.warnings += _gaps(root, transcript.skipped_lines, unknown, sanitized)
    # Only an undo may explain turns that are gone, so a log with other losses makes no claim to be the latest.
    if not (transcript.skipped_lines or sanitized):
        transcript.rewritten_at = max(map(last_change, family)) or None
    return transcript


def last_change(log: SessionLog) -> int:
    times = (time_of(header(message), moment) or 0 for message in log.messages for moment in ("created", "completed"))
    return max(log.updated_at or 0, max(times, default=0))


def _read(log: SessionLog, lineages: set[str]) -> Conversation:
    conversation = Conversation(log, lineages)
    v1, v2 = V1Reader(conversation), V2Reader(conversation)
    revert_from, reverted = text(log.revert.get("messageID")), False
    seen: set[tuple[str | None, int | None, bool]] = set()
    for message in log.messages:
        key, at = message_id(message), time_of(header(message), "created")
        # A secret scanner may have replaced many ids with one word, so an id alone does not prove a repeat.
        identity = (key, at, "user" in (header(message).get("role"), message.get("type")))
        if key and identity in seen:
            continue
        seen.add(identity)
        is_boundary = key is not None and key == revert_from
        # An undo that starts at one part of a message leaves the message itself standing.
        undone = reverted or (is_boundary and not log.revert.get("partID")) or message.get("undone") is True
        reverted = reverted or is_boundary
        copied = bool(at and log.created_at and at < log.created_at) or bool(_FORK_COPY_ID.fullmatch(key or ""))
        conversation.begin(key, at, copied=copied, undone=undone)
        (v1 if is_v1(message) else v2).read(message)
    return conversation


def _mark_sanitized(root: Execution) -> bool:
    """Mark what `export --sanitize` replaced, and say whether there is any."""
    found = False
    for execution in root.walk():
        for turn in execution.turns:
            for message in (turn.message, *(call.result for call in turn.tool_calls)):
                if message and any(_SANITIZED.fullmatch(part.text) for part in message.parts):
                    message.state, found = ContentState.REDACTED, True
    return found


def _gaps(root: SessionLog, unreadable: int, unknown: Counter[str], sanitized: bool) -> list[Problem]:
    gaps = []
    if root.parent_id:
        gaps.append(missing_parent_session(root.parent_id))
    if unreadable:
        gaps.append(skipped_records(unreadable))
    if unknown:
        gaps.append(unknown_records(unknown))
    if sanitized:
        gaps.append(Problem.of("SANITIZED_EXPORT"))
    return gaps
