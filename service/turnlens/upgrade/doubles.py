"""Make one session of two, where release 0.1.0 stored a log, or an agent's printed output, under its file's name."""

from __future__ import annotations

from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.store.db.database import Store
from turnlens.store.db.ids import id_range, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph
from turnlens.store.write.session_data import remove_session
from turnlens.transcript import Provenance

_NAMED_BY_FILE = Where("id IN (SELECT session_id FROM logs WHERE log_id LIKE 'named-by-file:%')")  # See the migration.
_SHARED_TURNS = f"""
SELECT {session_id_sql("other.id")}, COUNT(DISTINCT own.id), COUNT(DISTINCT other.id)
FROM turns own JOIN turns other ON other.shared_key = own.shared_key AND other.copied = own.copied
WHERE own.id BETWEEN ? AND ? AND other.id NOT BETWEEN ? AND ? GROUP BY 1 ORDER BY 2 DESC, 1
"""


async def remove_doubles(store: Store) -> None:
    """Call it again after an import, which may have brought the same session under its real id."""

    async def remove_next(db: Db) -> None:
        if pair := await _next_pair(db):
            lesser, fuller = pair
            await db.fetch("UPDATE logs SET session_id = ? WHERE session_id = ?", (fuller.id, lesser.id))
            await db.fetch("DELETE FROM logs WHERE log_id = ?", (f"named-by-file:{lesser.id}",))
            await remove_session(db, lesser)
            await announce(db, EventKind.SESSION_DELETED, task_id=lesser.task_id)

    while True:
        async with store.read() as db:
            if await _next_pair(db) is None:
                return
        await store.write(remove_next)


async def _next_pair(db: Db) -> tuple[SessionRow, SessionRow] | None:
    """A session, and another that holds all of it. A fork is none, since its turns are marked as copies."""
    for session in await db.rows(SessionRow, _NAMED_BY_FILE):
        for other_id, own_count, other_count in await db.fetch(_SHARED_TURNS, id_range(session.id) * 2):
            other = await db.select(SessionRow).get(id=other_id)
            for lesser, fuller, shared_count in ((session, other, own_count), (other, session, other_count)):
                is_candidate = shared_count == _turn_count(lesser) and _is_double(lesser, fuller)
                if is_candidate and _holds_all(await load_graph(db, fuller), await load_graph(db, lesser)):
                    return lesser, fuller
    return None


def _turn_count(session: SessionRow) -> int:
    return session.turn_count + session.inherited_turn_count


def _is_double(lesser: SessionRow, fuller: SessionRow) -> bool:
    # Printed output begins later than its log, and has a record that 0.1.0 did not know.
    is_printed = any("result (" in warning.get("message", "") for warning in lesser.warnings)
    loses_text = not lesser.metadata_only and (fuller.metadata_only or fuller.evicted)
    is_alike = (lesser.source, lesser.uploaded_by) == (fuller.source, fuller.uploaded_by)
    return is_alike and not loses_text and (is_printed or lesser.created_at in (None, fuller.created_at))


def _holds_all(fuller: SessionGraph, lesser: SessionGraph) -> bool:
    """Two copies can have the same turns, and one of them more of a turn."""
    extents = {turn.shared_key: _extent(fuller, turn) for turn in fuller.turns}
    return all(
        own <= other
        for turn in lesser.turns
        for own, other in zip(_extent(lesser, turn), extents[turn.shared_key], strict=True)
    )


def _extent(graph: SessionGraph, turn: TurnRecord) -> tuple[int, ...]:
    """What a turn gains after its first line: text, tool calls, their results, usage and a captured request."""
    tool_calls = [graph.tool_calls[no] for no in turn.all_tool_call_nos()]
    return (
        graph.messages[turn.message_no].byte_count,
        len(tool_calls),
        sum(call.result_no is not None for call in tool_calls),
        turn.total_tokens or 0,
        turn.context_provenance is Provenance.CAPTURED,
    )
