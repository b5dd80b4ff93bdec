"""A session as an ATIF document."""

import asyncio

from turnlens.analysis.graph import RECORDS
from turnlens.analysis.merging.restore import known_price
from turnlens.api.context import Info
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.session import EncodedSession
from turnlens.store.read.lookups import text_bytes
from turnlens.store.read.whole import stored_copy


async def atif(root: SessionRow, info: Info) -> str:
    loaders = info.context.loaders

    async def measure(db: Db, session_ids: list[int]) -> list[int]:
        return [await text_bytes(db, each) for each in session_ids]

    async def load(db: Db, sessions: list[tuple[SessionRow, int]]) -> list[str]:
        documents = []
        for session, charged in sessions:
            stored = await stored_copy(db, session, with_images=False)  # ATIF leaves them out.
            documents.append(await asyncio.to_thread(_document, stored))
            loaders.budget.take_text(max(len(documents[-1]) - charged, 0))  # So that a list of sessions stops in time.
        return documents

    await loaders.take_session(root.id, *RECORDS)
    size = await loaders.loader("text bytes", measure).load(root.id)
    loaders.budget.take_text(size)
    loaders.sessions_read.add(root.id)
    return await loaders.loader("atif", load).load((root, size))


def _document(stored: EncodedSession) -> str:
    """The transcript, with what only the store knows: each call's price, and who pays for it."""
    from turnlens.sources.atif.export import write_atif  # It is slow to load, and only an export needs it.

    graph = stored.graph()
    transcript, inherited = stored.reading().transcript, set()
    for execution, turn_nos in zip(transcript.root.walk(), graph.turn_numbers(), strict=True):
        for turn, no in zip(execution.turns, turn_nos, strict=True):
            record = graph.turns[no]
            if record.inherited:
                inherited.add(turn)
            if turn.call:
                turn.call.price = known_price(record)
    return write_atif(transcript, inherited)
