"""Reduce a graph to metadata: usage, timing, tools, sizes, costs and structure, and no text."""

from __future__ import annotations

from types import NoneType
from typing import get_args

from msgspec import Struct

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    MessageRecord,
    SessionGraph,
    SessionRecord,
    SkillEventRecord,
    SubjectRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.ledger.tools import add_up_tools
from turnlens.analysis.privacy.fields import text_fields
from turnlens.analysis.profile.subject_table import WITHHELD_NAME, subject_record
from turnlens.subjects import Subject, SubjectKind
from turnlens.transcript import Attempt, CallFacts, ContentState, PlanReading

WITHHELD_ERROR = "[error text not kept]"
NAMED_BY_CONVERSATION = (
    SubjectKind.FILE,
    SubjectKind.INSTRUCTIONS,
    SubjectKind.COMMAND,
    SubjectKind.WEB,
    SubjectKind.HOOK,
)

# Every field of a record that may hold text is emptied, except these: ids, names, figures and turnlens's own sentences.
# Numbers and enums need no entry. Never add a field that can quote a conversation.
KEPT: dict[type, set[str]] = {
    SessionRecord: {
        *("task_id", "project", "folder", "git_branch", "agent_name", "agent_version", "forked_from"),
        *("remote", "seen_remote", "checkout", "pull_requests"),
        *("model", "models", "offered_skills", "startup_sizes", "compaction_sizes", "agent_cost", "warnings"),
    },
    ExecutionRecord: {"key", "agent_id", "subagent_type", "model", "costs"},
    TurnRecord: {"key", "branch", "skill", "rates", "context_notes"},
    CallFacts: {"model", "provider", "response_id", "finish_reason", "speed", "region", "effort", "cache_miss_reason"},
    Attempt: {"reason"},
    PlanReading: {"allowance"},
    MessageRecord: {"label", "marks"},
    ToolCallRecord: {"call_id", "name", "mcp_server"},
    SkillEventRecord: {"name", "version", "run_version", "sections"},
    BridgeRecord: {"agent_id", "subagent_type"},
    SubjectRecord: {"name"},  # Those that come from what was said are withheld first.
}


def drop_text(graph: SessionGraph) -> None:
    """Empty, in place, every field that may hold text and is not declared as kept."""
    for no, subject in enumerate(graph.subjects):
        if subject.kind in NAMED_BY_CONVERSATION:  # The conversation said it. Its kind and its cost stay.
            graph.subjects[no] = subject_record(Subject(subject.kind, WITHHELD_NAME), None)
    for record in (graph.session, *graph.records()):
        _drop_fields(record)
    for message in graph.messages:
        message.state = ContentState.NOT_CAPTURED
    numbers: dict[int, int] = {}
    for call in graph.tool_calls:
        if call.request_key is not None:  # A command's hash would confirm a guess at it.
            call.request_key = numbers.setdefault(call.request_key, len(numbers))
    if graph.ledger:  # They name commands, hooks and failures.
        graph.ledger.tool_entries = add_up_tools(graph)


def _drop_fields(record: Struct) -> None:
    for name, hint in text_fields(type(record)).items():
        value = getattr(record, name)
        if value is None or name in KEPT.get(type(record), ()):
            continue
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, Struct) for item in items):
            for item in items:
                _drop_fields(item)
        elif name == "error":  # That there was one is metadata, though its words are not.
            setattr(record, name, WITHHELD_ERROR)
        else:
            setattr(record, name, None if NoneType in get_args(hint) else type(value)())
