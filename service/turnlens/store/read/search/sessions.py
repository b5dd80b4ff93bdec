"""Find the sessions whose title or id is searched for."""

from __future__ import annotations

from turnlens.store.db.sql import Db
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.search.candidates import Scope
from turnlens.store.read.search.query import Closeness, Query

# Shorter pieces of an id would be met by chance.
_SHORTEST_ID_START = 4
_SHORTEST_ID_PART = 8


async def named_sessions(db: Db, query: Query, scope: Scope) -> list[int]:
    """Their row ids: first those whose title has the words together, and among equals the latest."""
    if not query.index_phrases or scope.roles is not None:
        return []
    text = " ".join(query.words)
    where = scope.session_where() & SessionFilter(text=text).where()
    sql = f"SELECT id, task_id, title FROM sessions WHERE {where.sql} ORDER BY COALESCE(end_time, 0) DESC, id DESC"
    closest: list[int] = []
    others: list[int] = []
    for session_id, task_id, title in await db.fetch(sql, where.params):
        folded = (title or "").casefold()
        if _names_id(text, task_id.casefold()):
            closest.append(session_id)
        elif query.matches(folded):
            (closest if query.is_as_close(Closeness.PHRASE_START, folded) else others).append(session_id)
    return closest + others


def _names_id(text: str, task_id: str) -> bool:
    if len(text) >= _SHORTEST_ID_PART:
        return text in task_id
    return text == task_id or (len(text) >= _SHORTEST_ID_START and task_id.startswith(text))
