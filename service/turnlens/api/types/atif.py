"""A session as an ATIF document."""

import asyncio

from turnlens.api.context import Info
from turnlens.limits import MAX_REQUEST_TEXT_BYTES, LimitExceeded
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.prepared import StoredCopy
from turnlens.store.read.lookups import stored_copy, text_bytes
from turnlens.transcript import KnownPrice, TurnlensError


async def atif(root: SessionRow, info: Info) -> str:
    loaders = info.context.loaders

    async def load(db: Db, sessions: list[SessionRow]) -> list[str]:
        documents = []
        for session in sessions:
            size = await text_bytes(db, session.id)
            if size > MAX_REQUEST_TEXT_BYTES:
                limit = MAX_REQUEST_TEXT_BYTES // 2**20
                raise LimitExceeded(f"Session {session.task_id} is over the limit of {limit} MiB of text for ATIF.")
            stored = await stored_copy(db, session.task_id)
            if stored is None:
                raise TurnlensError("NOT_FOUND", f"Session {session.task_id} is no longer in the store.")
            documents.append(await asyncio.to_thread(_document, stored))
            loaders.budget.take_text(len(documents[-1]))  # At once, so that a list of sessions stops in time.
        return documents

    loaders.sessions_read.add(root.id)
    return await loaders.loader("atif", load).load(root)


def _document(stored: StoredCopy) -> str:
    """The transcript, with what only the store knows: each call's price, and who pays for it."""
    # These are slow to load, and only an export needs them.
    from turnlens.analysis.merging.restore import restore
    from turnlens.sources.atif.export import write_atif

    graph = stored.graph
    transcript, inherited = restore(graph, stored.bodies).transcript, set()
    for execution, turn_nos in zip(transcript.root.walk(), graph.turn_numbers(), strict=True):
        for turn, no in zip(execution.turns, turn_nos, strict=True):
            record = graph.turns[no]
            if record.inherited:
                inherited.add(turn)
            if turn.call and record.cost is not None and record.rates and record.price_source:
                turn.call.price = KnownPrice(record.cost, record.rates, record.price_source, record.long_context)
    return write_atif(transcript, inherited)
