"""Check the candidates of a search against their text."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.models import MessageRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.terms import searchable_text
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Scope
from turnlens.store.read.search.query import Query, Snippet, case_folded
from turnlens.store.tables.content import read_bodies

_MAX_BATCH_BYTES = 32 * 2**20


@dataclass(frozen=True, slots=True)
class Hit:
    message: MessageRow
    snippet: Snippet
    position: Position


@dataclass(frozen=True, slots=True)
class Match:
    """A message that matches, with its text, and that text case-folded."""

    message: MessageRow
    text: str
    folded: str
    position: Position

    def as_hit(self, query: Query) -> Hit:
        return Hit(self.message, query.snippet(self.text, self.folded), self.position)


async def matching(db: Db, query: Query, scope: Scope, positions: Sequence[Position]) -> AsyncGenerator[Match]:
    """Those of these candidates that match, highest position first."""
    by_id = {position[1]: position for position in positions}
    messages = await db.rows(MessageRow, db.among("id", by_id))
    messages.sort(key=lambda message: by_id[message.id], reverse=True)
    if scope.session_id is None:
        messages = await _not_inherited(db, messages)
    while fitting := _fitting(messages):
        for message, parts in zip(fitting, await read_bodies(db, fitting), strict=True):
            text = searchable_text(parts)
            if query.matches(folded := case_folded(text)):
                yield Match(message, text, folded, by_id[message.id])
        messages = messages[len(fitting) :]


async def _not_inherited(db: Db, messages: list[MessageRow]) -> list[MessageRow]:
    """Drop the messages that are copies of ones which the search finds in another session.

    A copy stays if the session that paid for it has lost its text, or is another uploader's.
    """
    where = db.among("copy.id", {message.id_of(message.turn_no or 0) for message in messages})
    rows = await db.fetch(
        "SELECT copy.id FROM turns copy JOIN turns owner ON owner.shared_key = copy.shared_key AND NOT owner.inherited "
        f"JOIN sessions paying ON paying.id = {session_id_sql('owner.id')} "
        f"JOIN sessions copying ON copying.id = {session_id_sql('copy.id')} "
        "WHERE copy.inherited AND NOT (paying.metadata_only OR paying.evicted) "
        f"AND COALESCE(paying.uploaded_by, '') = COALESCE(copying.uploaded_by, '') AND {where.sql}",
        where.params,
    )
    inherited = {turn_id for (turn_id,) in rows}
    return [message for message in messages if message.id_of(message.turn_no or 0) not in inherited]


def _fitting(messages: list[MessageRow]) -> list[MessageRow]:
    size = 0
    for index, message in enumerate(messages):
        if size > _MAX_BATCH_BYTES:
            return messages[:index]
        size += message.byte_count
    return messages
