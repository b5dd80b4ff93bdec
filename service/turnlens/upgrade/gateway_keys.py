"""Give a gateway's calls that release 0.1.0 stored the marked keys that they have now.

Only the log has what a mark is made from, so this waits for an import that holds the call. It changes every stored
copy, since a fork and its original must keep the same key even if one of their logs is gone.
"""

from __future__ import annotations

import uuid

from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.identity import derive_id
from turnlens.marked_keys import without_mark
from turnlens.sources.claude_code.answers import needs_mark
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.session import EncodedSession
from turnlens.store.tables.rows import load_graph, replace_graph, update_session
from turnlens.store.write.ownership import stored_copies
from turnlens.transcript import Source

_NOTE = "unmarked-calls:"  # In `logs`, before the id of a session that has some.


async def note_unmarked_calls(db: Db, session_id: int, graph: SessionGraph) -> None:
    await db.fetch("DELETE FROM logs WHERE log_id = ?", (f"{_NOTE}{session_id}",))
    unmarked = (turn.key == turn.call.response_id and needs_mark(turn.key) for turn in graph.turns)
    if graph.session.source is Source.CLAUDE_JSONL and any(unmarked):
        sql = "INSERT INTO logs (log_id, session_id, is_part) VALUES (?, ?, TRUE)"
        await db.fetch(sql, (f"{_NOTE}{session_id}", session_id))


async def has_unmarked_calls(db: Db) -> bool:
    return bool(await db.fetch(f"SELECT 1 FROM logs WHERE log_id LIKE '{_NOTE}%' AND session_id IS NOT NULL LIMIT 1"))


async def mark_stored_copies(db: Db, new: EncodedSession) -> None:
    """A session that this changes gets a new digest, so whatever was merged with it is merged again."""
    turns = new.records(TurnRecord, new.rows["turns"]).values()
    marked = {without_mark(turn.key): turn for turn in turns if without_mark(turn.key) != turn.key}
    copies = await stored_copies(db, [derive_id(Source.CLAUDE_JSONL, key) for key in marked], Where())
    # A copy from an export has the shared key too, but a key of another form.
    for session_id in {copy.holder.id for copy in copies if copy.turn.key in marked}:
        session = await db.select(SessionRow).get(id=session_id)
        graph = await load_graph(db, session)
        for turn in graph.turns:
            if same := marked.get(turn.key):
                turn.key, turn.shared_key = same.key, same.shared_key
        await replace_graph(db, session, graph)
        await update_session(db, session, {"digest": uuid.uuid4().hex})
        await note_unmarked_calls(db, session_id, graph)
