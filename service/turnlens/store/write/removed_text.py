"""Tell whether replacing a session removes text from the store, whose traces then have to go too."""

from __future__ import annotations

from turnlens.analysis.graph import MessageRecord
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import MessageRow, SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.rows import Rows, column_of
from turnlens.store.encode.session import EncodedSession
from turnlens.store.tables.content import read_bodies

_MOST_GROWING_MESSAGES = 50  # When more than these change at once, the log was edited and did not just grow.


async def removes_text(db: Db, old: SessionRow, stored: Rows, new: EncodedSession) -> bool:
    """Whether stored text is gone from the new import, as after an edit. A message that only grew has lost none."""
    if not (new.columns["title"] or "").startswith(old.title or ""):
        return True
    digest_of = column_of("messages", "digest")
    old_digests, new_digests = (
        {no: digest_of(row) for no, row in each["messages"].items()} for each in (stored, new.rows)
    )
    gone = set(old_digests.values()).difference(new_digests.values())
    changed_ids = [first_row_id(old.id) + no for no, digest in old_digests.items() if digest in gone]
    if len(changed_ids) > _MOST_GROWING_MESSAGES:
        return True
    if not changed_ids:
        return False

    old_bodies = await read_bodies(db, await db.rows(MessageRow, db.among("id", changed_ids)))
    came = set(new_digests.values()).difference(old_digests.values())
    added = new.bodies(new.records(MessageRecord, [no for no, each in new_digests.items() if each in came]).values())
    new_texts = [part.text for parts in added for part in parts]
    old_texts = (part.text for parts in old_bodies for part in parts if part.text)
    return not all(any(text.startswith(old_text) for text in new_texts) for old_text in old_texts)
