"""What the store already has of a log."""

from __future__ import annotations

from dataclasses import replace

from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.ingest.workers.job import Job
from turnlens.ingest.workers.retention import Retention
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for
from turnlens.store.db.database import Store
from turnlens.store.db.models import SessionRow
from turnlens.store.read.whole import stored_copy
from turnlens.store.write.author import Author
from turnlens.store.write.matching import Match, Relation, match_logs


def fingerprint(session: SessionRef) -> str:
    """While this stays the same, reading the log again would give the same."""
    return f"{session.source}:{ANALYSIS_VERSION}.{adapter_for(session.source).version}:{session.fingerprint}"


def joining_strays(match: Match, retention: Retention, author: Author) -> list[SessionRow]:
    """The parts that become one with the session. One that keeps its text differently stays apart, as it was chosen."""
    metadata_only = retention.drops_text(bool(match.session and match.session.metadata_only))
    is_asked_for = retention.remove_text or retention.add_text
    alike = (stray for stray in match.strays if is_asked_for or stray.metadata_only == metadata_only)
    return list(filter(author.may_change, alike))


async def with_stored(store: Store, job: Job, author: Author) -> tuple[Job, Match]:
    """Give a job the stored sessions that it has to join its log with, and say how they stood when they were read."""
    async with store.read() as db:
        [match] = await match_logs(db, [job.session])
        stored = await stored_copy(db, match.session) if match.session else None
        joining = joining_strays(match, job.retention, author)
        strays = tuple([await stored_copy(db, each) for each in joining])
    apart = (each.task_id for each in match.strays if each.metadata_only and each not in joining)
    is_part, is_namesake = match.relation is Relation.PART, match.relation is Relation.NAMESAKE
    left_out = frozenset([*apart, *match.deleted_part_ids])
    return replace(
        job, stored=stored, is_part=is_part, is_namesake=is_namesake, strays=strays, left_out=left_out
    ), match
