"""Filters for sessions, turns and tool calls. A field that is None filters nothing out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.store.db.ids import number_sql, session_id_sql
from turnlens.store.db.sql import Where, in_session, one_of
from turnlens.transcript import TurnKind

# What `project_name` does, in SQL: earlier releases stored a drive letter in the case that was logged.
PROJECT_NAME = (
    "CASE WHEN substr(sessions.project, 2, 1) = ':' "
    "THEN upper(substr(sessions.project, 1, 1)) || substr(sessions.project, 2) ELSE sessions.project END"
)
# A session from 0.1.0 has no repository until it is analysed again.
REPOSITORY = f"COALESCE(sessions.repository, {PROJECT_NAME})"


@dataclass(frozen=True, slots=True)
class SessionFilter:
    task_ids: Sequence[str] | None = None
    text: str | None = None
    user: str | None = None
    model: str | None = None
    project: str | None = None
    repository: str | None = None
    branch: str | None = None
    source: str | None = None
    subagent_type: str | None = None
    tool_name: str | None = None
    mcp_server: str | None = None
    skill_name: str | None = None
    since: int | None = None
    until: int | None = None
    has_subagents: bool | None = None
    has_skills: bool | None = None
    has_errors: bool | None = None
    has_prompt: bool | None = None

    def where(self) -> Where:
        """A condition on the `sessions` table."""
        words = storable(self.text or "", NOTE_LENGTH).casefold().split()
        return _all(
            _any("task_id", self.task_ids and [storable(each) for each in self.task_ids]),
            *(Where("folded_text LIKE ? ESCAPE '!'", (f"%{like_literal(word)}%",)) for word in words),
            _equal("user_name", self.user),
            _equal(PROJECT_NAME, project_name(self.project)),
            _equal(REPOSITORY, self.repository),
            _equal("git_branch", self.branch),
            _equal("source", self.source),
            _session_has("slices", "model", self.model),
            _session_has("slices", "subagent_type", self.subagent_type),
            _session_has("tool_calls", "tool_name", self.tool_name),
            _session_has("tool_calls", "mcp_server", self.mcp_server),
            _session_has("skill_events", "skill_name", self.skill_name),
            _compare("end_time >=", self.since),
            _compare("start_time <", self.until),
            _flag("subagent_count > 0", self.has_subagents),
            _flag("skill_use_count > 0", self.has_skills),
            _flag("error_count > 0", self.has_errors),
            _flag("has_prompt", self.has_prompt),
        )


@dataclass(frozen=True, slots=True)
class TurnFilter:
    execution_public_ids: Sequence[int] | None = None
    roles: Sequence[str] | None = None
    kinds: Sequence[str] | None = None
    model: str | None = None
    tool_name: str | None = None
    skill_name: str | None = None
    has_errors: bool | None = None
    has_tool_calls: bool | None = None
    has_skills: bool | None = None
    has_cache_rebuild: bool | None = None
    inherited: bool | None = None
    from_index: int | None = None
    to_index: int | None = None
    call_number: int | None = None

    def where(self, session_id: int) -> Where:
        """A condition on one session's rows of the `turns` table."""

        def listed(column: str, selected: str, table: str, condition: Where | None) -> Where | None:
            if condition is None:
                return None
            inner = in_session(session_id) & condition
            return Where(f"{column} IN (SELECT {selected} FROM {table} WHERE {inner.sql})", inner.params)

        number = number_sql("id")
        return _all(
            listed("execution_no", number, "executions", _any("public_id", self.execution_public_ids)),
            _any("role", self.roles and list(map(str, self.roles))),
            _any("kind", self.kinds and list(map(str, self.kinds))),
            _equal("model", self.model),
            listed(number, "turn_no", "tool_calls", _equal("tool_name", self.tool_name)),
            listed(number, "turn_no", "skill_events", _equal("skill_name", self.skill_name)),
            _flag("error IS NOT NULL OR tool_error_count > 0", self.has_errors),
            _flag("tool_call_count > 0", self.has_tool_calls),
            _flag("skill_use_count > 0", self.has_skills),
            _flag("rebuild_tokens IS NOT NULL", self.has_cache_rebuild),
            _flag("inherited", self.inherited),
            _compare("turn_index >=", self.from_index),
            _compare("turn_index <=", self.to_index),
            None if self.call_number is None else _is_call(session_id, self.call_number),
        )


def _is_call(session_id: int, call_number: int) -> Where:
    calls = in_session(session_id) & Where("kind = ?", (TurnKind.MODEL_CALL.value,))
    place = "ROW_NUMBER() OVER (PARTITION BY execution_no ORDER BY id)"
    numbered = f"SELECT id, {place} AS place FROM turns WHERE {calls.sql}"
    return Where(f"id IN (SELECT id FROM ({numbered}) AS numbered WHERE place = ?)", (*calls.params, call_number))


def tool_call_where(tool_name: str | None, state: str | None) -> Where:
    return _all(_equal("tool_name", tool_name), _equal("state", state))


def context_item_where(category: str | None, repeated: bool | None) -> Where:
    return _all(Where("call_count > 0"), _equal("category", category), _flag("duplicate_of_no IS NOT NULL", repeated))


def like_literal(text: str) -> str:
    """Escape text so that `LIKE … ESCAPE '!'` matches it literally."""
    return re.sub("[!%_]", r"!\g<0>", text)


def _all(*conditions: Where | None) -> Where:
    where = Where()
    for condition in filter(None, conditions):
        where &= condition
    return where


def _equal(column: str, value: str | None) -> Where | None:
    return None if value is None else Where(f"{column} = ?", (storable(str(value), NOTE_LENGTH),))


def _any(column: str, values: Sequence[object] | None) -> Where | None:
    return None if values is None else one_of(column, list(dict.fromkeys(values)))


def _compare(left: str, value: int | None) -> Where | None:
    return None if value is None else Where(f"{left} ?", (value,))


def _flag(condition: str, wanted: bool | None) -> Where | None:
    return None if wanted is None else Where(condition if wanted else f"NOT ({condition})")


def _session_has(table: str, column: str, value: str | None) -> Where | None:
    match = _equal(f"{table}.{column}", value)
    if match and table != "slices":  # Those hold nothing inherited to begin with.
        match &= Where("NOT inherited")
    return match and Where(
        f"sessions.id IN (SELECT {session_id_sql('id')} FROM {table} WHERE {match.sql})", match.params
    )
