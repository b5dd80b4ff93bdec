"""Filters for sessions, turns and tool calls. A field that is None filters nothing out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.store.db.ids import number_sql, session_id_sql
from turnlens.store.db.sql import Where, in_session, like_literal, one_of
from turnlens.store.read.pull_requests import is_in_any
from turnlens.transcript import TurnKind

_IS_OWN = {"tool_entries": "call_count > 0", "skill_events": "NOT inherited"}  # Cells hold nothing inherited.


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
    has_user: bool | None = None
    users: Sequence[str] | None = None
    models: Sequence[str] | None = None
    projects: Sequence[str] | None = None
    repositories: Sequence[str] | None = None
    branches: Sequence[str] | None = None
    sources: Sequence[str] | None = None
    pull_requests: Sequence[str] | None = None
    skills: Sequence[str] | None = None
    without_skills: Sequence[str] | None = None

    def where(self) -> Where:
        """A condition on the `sessions` table."""
        words = storable(self.text or "", NOTE_LENGTH).casefold().split()
        return _all(
            _any("task_id", self.task_ids and [storable(each) for each in self.task_ids]),
            *(Where("folded_text LIKE ? ESCAPE '!'", (f"%{like_literal(word)}%",)) for word in words),
            _equal("user_name", self.user),
            _equal("project", project_name(self.project)),
            _in_repositories(None if self.repository is None else [self.repository]),
            _equal("source", self.source),
            _session_has("cells", "model", self.model),
            _session_has("cells", "subagent_type", self.subagent_type),
            _session_has("tool_entries", "tool_name", self.tool_name),
            _session_has("tool_entries", "mcp_server", self.mcp_server),
            _session_has("skill_events", "name", self.skill_name),
            _compare("end_time >=", self.since),
            _compare("start_time <", self.until),
            _flag("subagent_count > 0", self.has_subagents),
            _flag("skill_use_count > 0", self.has_skills),
            _flag("error_count > 0", self.has_errors),
            _flag("has_prompt", self.has_prompt),
            _flag("user_name IS NOT NULL", self.has_user),
            _among("user_name", self.users),
            _session_has("cells", "model", self.models),
            self._in_any_place(),
            None if self.of_cells() == Where() else _has_row("cells", self.of_cells()),
            _among("source", self.sources),
            _used_skill(self.skills, wanted=True),
            _used_skill(self.without_skills, wanted=False),
        )

    def of_cells(self) -> Where:
        """A branch and a pull request belong to each call, so they choose within sessions too."""
        in_pull_request = None if self.pull_requests is None else is_in_any(self.pull_requests)
        return _all(_equal("cells.branch", self.branch), _among("cells.branch", self.branches), in_pull_request)

    def _in_any_place(self) -> Where | None:
        folders = _among("project", self.projects and [project_name(each) or "" for each in self.projects])
        repositories = _in_repositories(self.repositories)
        if folders and repositories:
            return Where(f"{folders.sql} OR {repositories.sql}", folders.params + repositories.params)
        return folders or repositories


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
            _any("kind", self.roles and [str(kind) for kind in TurnKind if kind.role in self.roles]),
            _any("kind", self.kinds and list(map(str, self.kinds))),
            _equal("model", self.model),
            listed(number, "turn_no", "tool_calls", _equal("name", self.tool_name)),
            listed(number, "turn_no", "skill_events", _equal("name", self.skill_name)),
            _flag("has_errors", self.has_errors),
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


def tool_call_where(tool_name: str | None, state: str | None, outcome: str | None) -> Where:
    return _all(_equal("name", tool_name), _equal("state", state), _equal("outcome", outcome))


def _all(*conditions: Where | None) -> Where:
    where = Where()
    for condition in filter(None, conditions):
        where &= condition
    return where


def _equal(column: str, value: str | None) -> Where | None:
    return None if value is None else Where(f"{column} = ?", (storable(str(value), NOTE_LENGTH),))


def _among(column: str, values: Sequence[str] | None) -> Where | None:
    return _any(column, values and [storable(str(each), NOTE_LENGTH) for each in values])


def _any(column: str, values: Sequence[object] | None) -> Where | None:
    return None if values is None else one_of(column, list(dict.fromkeys(values)))


def _compare(left: str, value: int | None) -> Where | None:
    return None if value is None else Where(f"{left} ?", (value,))


def _flag(condition: str, wanted: bool | None) -> Where | None:
    return None if wanted is None else Where(condition if wanted else f"NOT ({condition})")


def _session_has(table: str, column: str, values: str | Sequence[str] | None) -> Where | None:
    match = _among(f"{table}.{column}", [values] if isinstance(values, str) else values)
    if match and table in _IS_OWN:
        match &= Where(_IS_OWN[table])
    return match and _has_row(table, match)


def _used_skill(names: Sequence[str] | None, *, wanted: bool) -> Where | None:
    """A name may be followed by `@` and a version."""
    by_name, by_version = _among("name", names), _among("name || '@' || run_version", names)
    if by_name is None or by_version is None:
        return None
    named = Where(f"{by_name.sql} OR {by_version.sql}", by_name.params + by_version.params)
    used = _has_row("skill_events", Where("is_use AND NOT inherited") & named)
    return used if wanted else Where(f"NOT ({used.sql})", used.params)


def _has_row(table: str, match: Where) -> Where:
    return Where(f"sessions.id IN (SELECT {session_id_sql('id')} FROM {table} WHERE {match.sql})", match.params)


def _in_repositories(names: Sequence[str] | None) -> Where | None:
    """A repository answers to its own path, its name, and the folder or remote of any of its sessions."""
    if names is None:
        return None
    wanted = [storable(each, NOTE_LENGTH) for each in names]
    columns = [one_of(column, wanted) for column in ("repository", "repository_name", "folder", "remote")]
    known = " OR ".join(each.sql for each in columns)
    return Where(f"repository IN (SELECT repository FROM sessions WHERE {known})", tuple(wanted) * len(columns))
