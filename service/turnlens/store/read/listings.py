"""The lists that can be paged through."""

from __future__ import annotations

from enum import Enum

from turnlens.analysis.graph import ExecutionRecord
from turnlens.store.db.models import SessionRow, ToolCallRow, TurnRow
from turnlens.store.db.sql import Where, in_session
from turnlens.store.read.filters import SessionFilter, TurnFilter
from turnlens.store.read.paging import Listing

Scope = SessionRow | ExecutionRecord
"""A whole session, or one execution without its subagents."""


class SessionOrder(Enum):
    """Each value is the column to sort by."""

    START_TIME = "start_time"
    END_TIME = "end_time"
    COST = "cost"
    TOKENS = "total_tokens"
    DURATION = "duration_ms"
    TURNS = "turn_count"
    SUBAGENTS = "subagent_count"
    SKILLS = "skill_use_count"


def session_id_of(scope: Scope) -> int:
    return scope.id if isinstance(scope, SessionRow) else scope.session_id


def sessions(narrowed: SessionFilter, sort_column: str, descending: bool) -> Listing:
    return Listing(SessionRow, narrowed.where(), sort_column, descending)


def turns(scope: Scope, narrowed: TurnFilter, sort_column: str | None, descending: bool) -> Listing:
    where = _within(scope)
    if isinstance(scope, ExecutionRecord):
        ids = (scope.id_of(scope.first_turn_no), scope.id_of(scope.end_turn_no), scope.no)
        where = Where("id >= ? AND id < ? AND execution_no = ?", ids)
    return Listing(TurnRow, where & narrowed.where(session_id_of(scope)), sort_column, descending)


def tool_calls(
    scope: Scope,
    narrowed: Where,
    inherited: bool | None,
    include_nested: bool,
    sort_column: str | None,
    descending: bool,
) -> Listing:
    where = _within(scope) & narrowed
    if not include_nested:
        where &= Where("parent_no IS NULL")
    if inherited is not None:
        where &= Where("inherited" if inherited else "NOT inherited")
    return Listing(ToolCallRow, where, sort_column, descending)


def _within(scope: Scope) -> Where:
    where = in_session(session_id_of(scope))
    return where if isinstance(scope, SessionRow) else where & Where("execution_no = ?", (scope.no,))
