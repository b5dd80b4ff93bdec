"""Decide whether a new import may replace a stored session, and what to warn of if it does."""

from __future__ import annotations

from turnlens.analysis.merging.sessions import is_rewrite
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.columns import Rows
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.losses import find_losses, removes_text, supersedes_stream, turns_losing_text
from turnlens.transcript import Problem, TurnlensError


class NeedsMerge(Exception):
    """The log lacks things that are stored. Prepare the session again, together with its stored copy."""


async def check_losses(db: Db, old: SessionRow, new: PreparedSession, force: bool) -> list[Problem]:
    """Warn of stored records that the new import lacks, or raise if it must not replace them as it is.

    What an agent removed from its own log is kept even by a forced import, since it was still spent.
    """
    rewritten = is_rewrite(new.columns["rewritten_at"], old.rewritten_at)
    if new.merged_with == old.digest:
        return [] if rewritten else [Problem.of("KEPT_FROM_STORE")]
    if not force and (turn_count := await turns_losing_text(db, old, new)):
        raise TurnlensError(
            "WOULD_LOSE_TEXT",
            f"This file lacks the text of {turn_count} turn(s) of the stored session {old.task_id}, which was kept. "
            "Force the import only to drop that text.",
        )
    if await supersedes_stream(db, old, new):
        return []
    losses = await find_losses(db, old.id, new)
    if not losses.any:
        return []
    if force and not rewritten:
        await request_scrub(db)
        return [Problem.of("DROPPED_BY_FORCE", turns=losses.turn_count, others=losses.detail_count)]
    if losses.is_older_copy and not rewritten and not _keeps_less(old, new):
        raise TurnlensError(
            "WOULD_LOSE_TURNS",
            f"This log of session {old.task_id} has nothing new, and lacks {losses.turn_count} turn(s) of the stored "
            "copy, which was kept. It is an older or damaged copy. Force the import only to drop those turns.",
        )
    raise NeedsMerge


def _keeps_less(old: SessionRow, new: PreparedSession) -> bool:
    newly_masked = old.masked_secret_count is None and new.columns["masked_secret_count"] is not None
    return bool(newly_masked or new.columns["metadata_only"] > old.metadata_only)


async def check_retention(db: Db, old: SessionRow, stored: Rows, new: PreparedSession) -> list[Problem]:
    """Warn if the session starts or stops keeping its text, and ask for a scrub if stored text goes."""
    metadata_only = new.columns["metadata_only"]
    if _keeps_less(old, new) or await removes_text(db, old, stored, new):
        await request_scrub(db)
    if metadata_only > old.metadata_only:
        return [Problem.of("TEXT_REMOVED")]
    if metadata_only < old.metadata_only:
        return [Problem.of("TEXT_ADDED")]
    return []
