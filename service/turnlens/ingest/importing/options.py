"""What a person asks of an import, and what they are told while it runs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from turnlens.ingest.workers.retention import Retention
from turnlens.sources.adapter import SessionRef
from turnlens.store.write.author import Author
from turnlens.store.write.matching import Match


@dataclass(frozen=True, slots=True)
class ImportOptions:
    retention: Retention = field(default_factory=Retention)
    user: str | None = None
    author: Author = field(default_factory=Author)
    force: bool = False  # Read even what is unchanged, and replace even if turns are lost.
    is_local: bool = True  # The logs were not uploaded, so the folders that they name may be looked at.
    restore: bool = True  # Read an unchanged session again if some of its text was evicted.
    following: frozenset[str] = frozenset()  # The sessions whose logs have just changed, and likely will again.
    named: frozenset[str] = frozenset()  # The sessions asked for by name, which come back if they were deleted.
    is_cancelled: Callable[[], bool] = lambda: False  # Once it is, no further session is read.

    def leaves_deleted(self, session: SessionRef, match: Match) -> bool:
        return match.was_deleted and session.task_id not in self.named


@dataclass(slots=True)
class Progress:
    """How far an import has come, counting only the sessions that have to be read."""

    import_id: str
    session_count: int
    byte_count: int
    done_session_count: int = 0
    done_byte_count: int = 0
    finished: bool = False
