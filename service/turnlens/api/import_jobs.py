"""The imports that a server remembers, so that a client can follow one, cancel it, and read its receipt later."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from turnlens.transcript import TurnlensError

if TYPE_CHECKING:
    from turnlens.ingest.importing.options import Progress
    from turnlens.ingest.importing.receipt import Receipt

_KEPT_FOR_EACH_USER = 20
_LONGEST_ID = 100


@dataclass(slots=True)
class Job:
    is_running: bool = False
    is_cancelled: bool = False
    progress: Progress | None = None
    receipt: Receipt | None = None

    def note(self, progress: Progress) -> None:
        self.progress = progress


class Jobs:
    def __init__(self) -> None:
        self._by_user: dict[str | None, dict[str, Job]] = {}

    def find(self, user: str | None, job_id: str) -> Job | None:
        return self._by_user.get(user, {}).get(job_id)

    def open(self, user: str | None, job_id: str) -> Job:
        """A cancellation may overtake its upload, so either of them can be the first to name a job."""
        if len(job_id) > _LONGEST_ID:
            raise TurnlensError("BAD_ARGUMENT", f"A job's id has at most {_LONGEST_ID} characters.")
        own = self._by_user.setdefault(user, {})
        job = own.setdefault(job_id, Job())
        for old_id in [each for each in own if not own[each].is_running][:-_KEPT_FOR_EACH_USER]:
            del own[old_id]
        return job
