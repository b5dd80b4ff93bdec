"""Delete a session, even where the disk has too little room to do that in one transaction."""

from __future__ import annotations

from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError, without_reassurance
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.tables import search_index
from turnlens.store.upkeep import space
from turnlens.store.upkeep.pruning import evict_session
from turnlens.store.upkeep.scrub import free_what_is_possible
from turnlens.store.write.author import Author
from turnlens.store.write.deletion import delete_session


async def delete(store: Store, task_id: str, author: Author) -> bool:
    """Delete a session. False if there is none.

    If it raises, the session is still stored. Run `scrub` afterwards.
    """

    async def delete_rows(db: Db) -> bool:
        async with search_index.merges_put_off(db):
            return await delete_session(db, task_id, author)

    file = store.location.sqlite_file
    async with store.read() as db:
        session = await db.select(SessionRow).get_or_none(task_id=task_id)
    in_steps = False
    try:
        if file and session and session.content_bytes > space.step_bytes(file):
            author.check_may_change(session)
            in_steps = True
            await evict_session(store, session.id)
        return await store.write(delete_rows)
    except StoreError as error:
        if error.code == "STORE_UNAVAILABLE" and not file:
            raise  # A connection can be lost after the commit, so the outcome is not known.
        if error.code == "DISK_FULL":
            await free_what_is_possible(store)
        evicted = ", but some of its text may have been evicted" if in_steps else ""
        message = f"Session {task_id} was not deleted{evicted}. {without_reassurance(error)}"
        raise StoreError(error.code, message) from error
