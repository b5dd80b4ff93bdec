"""Reduce a graph to metadata: usage, timing, tools, sizes, costs and structure, and no text."""

from __future__ import annotations

from dataclasses import Field, is_dataclass
from functools import cache
from typing import Any

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    Json,
    MessageRecord,
    SessionGraph,
    SessionRecord,
    SkillEventRecord,
    SliceRecord,
    SubjectCostRecord,
    SubjectRecord,
    ToolCallRecord,
    ToolSumRecord,
    TurnRecord,
)
from turnlens.analysis.privacy.fields import text_fields, type_names
from turnlens.analysis.profile.subject_costs import note_subjects_digest
from turnlens.analysis.profile.subject_table import WITHHELD_NAME, subject_record
from turnlens.subjects import Subject, SubjectKind
from turnlens.transcript import ContentState

WITHHELD_ERROR = "[error text not kept]"
NAMED_BY_CONVERSATION = (SubjectKind.FILE, SubjectKind.INSTRUCTIONS, SubjectKind.COMMAND, SubjectKind.WEB)

# Every text or JSON field of a record is emptied, except these: ids, names, figures and turnlens's own sentences.
# Numbers and `Choice` fields need no entry. Never add a field that can quote a conversation.
KEPT: dict[type, set[str]] = {
    SessionRecord: {
        "task_id",
        "project",
        "repository",
        "startup_sizes",
        "git_branch",
        "agent_name",
        "agent_version",
        "forked_from",
        "agent_cost",
        "warnings",
        "model",
        "models",
        "offered_skills",
        "totals",
    },
    ExecutionRecord: {
        "key",
        "agent_id",
        "subagent_type",
        "model",
        "totals",
        "subtree_totals",
        "costs",
        "time",
    },
    TurnRecord: {
        "record_id",
        "model",
        "provider",
        "response_id",
        "finish_reason",
        "speed",
        "region",
        "effort",
        "cache_miss_reason",
        "context_note",
    },
    MessageRecord: {"label"},
    ToolCallRecord: {"tool_call_id", "tool_name", "mcp_server"},
    ToolSumRecord: {"tool_name", "mcp_server", "durations"},
    SkillEventRecord: {"skill_name", "version"},
    BridgeRecord: {"subagent_type", "totals"},
    SubjectRecord: {"name"},  # Those that come from what was said are withheld first.
    SubjectCostRecord: {"model"},
    SliceRecord: {"model", "subagent_type", "totals"},
}

# Lists of JSON objects that are kept in part: their numbers, and the text under these keys.
KEPT_KEYS: dict[tuple[type, str], set[str]] = {
    (TurnRecord, "attempts"): {"status", "reason"},
}


def drop_text(graph: SessionGraph) -> None:
    """Empty, in place, every field that may hold text and is not declared as kept."""
    _withhold_names(graph)
    _drop_fields(graph)
    for message in graph.messages:
        message.state = ContentState.NOT_CAPTURED


def _withhold_names(graph: SessionGraph) -> None:
    """A path, a host or a program is something that the conversation said. Its kind and its cost stay."""
    for no, subject in enumerate(graph.subjects):
        if subject.kind in NAMED_BY_CONVERSATION:
            graph.subjects[no] = subject_record(Subject(SubjectKind(subject.kind), WITHHELD_NAME), None)
    for cost in graph.subject_costs:
        cost.subject_key = graph.subjects[cost.subject_no].key
    note_subjects_digest(graph)


def _drop_fields(record: object) -> None:
    kind: type = type(record)
    for field in _dropped_fields(kind):
        value = getattr(record, field.name)
        if value is None:
            continue
        items = value if isinstance(value, list) else [value]
        if all(map(is_dataclass, items)):
            for item in items:
                _drop_fields(item)
        elif (kept_keys := KEPT_KEYS.get((kind, field.name))) is not None:
            setattr(record, field.name, [_without_text(item, kept_keys) for item in items])
        else:
            empty = None if "None" in type_names(field) else type(value)()
            setattr(record, field.name, _stand_in(field.name) or empty)


def _without_text(entry: Json, kept_keys: set[str]) -> Json:
    return {
        key: value if key in kept_keys or isinstance(value, int | float | None) else _stand_in(key)
        for key, value in entry.items()
    }


def _stand_in(name: str) -> str | None:
    """That there was an error is metadata, though its words are not."""
    return WITHHELD_ERROR if name == "error" else None


@cache
def _dropped_fields(kind: type) -> list[Field[Any]]:
    return [field for field in text_fields(kind) if field.name not in KEPT.get(kind, ())]
