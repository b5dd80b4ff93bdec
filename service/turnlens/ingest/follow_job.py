"""Prepare a session that keeps growing. The worker remembers it, and redoes only what the new lines change."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnlens.analysis.analyse import Analysis
from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.privacy.masking import Masker, mask_secrets
from turnlens.ingest.job import Job, guarded
from turnlens.ingest.retention import fingerprint
from turnlens.sources.following import Follower, MustReadWhole
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.store.encode.changes import Changes
from turnlens.store.encode.columns import RowMaker
from turnlens.store.encode.overruled import Overruled
from turnlens.store.encode.packing import pack
from turnlens.store.encode.prepared import ImportFacts, PreparedSession, assemble
from turnlens.transcript import Message, Problem, Turn

# Such a fingerprint matches no log. So the next ordinary import reads the session whole, and has the last word.
_READ_IN_PARTS = "followed:"

_remembered: dict[str, _Followed] = {}  # By task id, in the process that runs these jobs.


@dataclass(frozen=True, slots=True)
class FollowJob:
    job: Job
    others_to_keep: frozenset[str]  # Task ids. The worker forgets any other session.
    known_digest: str | None = None  # Of the result that the sender has, and can apply changes to.
    overruled: Overruled = field(default_factory=Overruled)  # What the store made of that result.

    @property
    def name(self) -> str:
        return self.job.name

    @property
    def ends_worker(self) -> bool:
        return False

    def run(self) -> PreparedSession | Changes | Problem:
        return guarded(self._prepare, self.name)

    def _prepare(self) -> PreparedSession | Changes:
        task_id = self.job.session.task_id
        followed = _remembered.pop(task_id, None)  # So that a failure leaves nothing half done.
        for forgotten in _remembered.keys() - self.others_to_keep:
            del _remembered[forgotten]
        if followed and followed.can_grow_for(self) and (changes := followed.grow(self)):
            _remembered[task_id] = followed
            return changes
        del followed  # Before another as large is made.
        _remembered[task_id] = _Followed(self.job)
        return _remembered[task_id].prepared


class _Followed:
    """One session, as each step left it."""

    def __init__(self, job: Job) -> None:
        follower = adapter_for(job.session.source)
        assert isinstance(follower, Follower)
        self._first_job = job
        self._growing = follower.follow(job.session)
        self._masker = None if job.retention.keep_secrets else Masker()
        self._analysis = Analysis(vocabulary_of(self._growing.transcript), job.prices.book)
        self._row_maker = RowMaker()
        self.prepared = self._prepare(fingerprint(job.session, job.retention))

    def can_grow_for(self, asked: FollowJob) -> bool:
        """Whether the settings are as before, and the sender has the result that changes would apply to."""
        is_alike = (asked.job.retention, asked.job.prices) == (self._first_job.retention, self._first_job.prices)
        return is_alike and asked.known_digest == self.prepared.columns["digest"]

    def grow(self, asked: FollowJob) -> Changes | None:
        """None if the session has to be read whole."""
        session, earlier = asked.job.session, self.prepared
        try:
            new = self._growing.read_on(session)
        except MustReadWhole:
            return None
        asked.overruled.apply(self._graph)  # Or the writer would have to do so each time, and add it all up again.
        self.prepared = self._prepare(_READ_IN_PARTS + fingerprint(session, asked.job.retention), new, earlier)
        return Changes.between(earlier, self.prepared)

    def _prepare(
        self, made_from: str, new: list[Turn | Message] | None = None, earlier: PreparedSession | None = None
    ) -> PreparedSession:
        transcript = self._growing.transcript
        contents = LogContents.of(transcript)
        masked_count = mask_secrets(transcript, self._masker, new) if self._masker else None
        self._graph, bodies = self._analysis.run(transcript)
        packed = pack(self._graph, bodies, with_terms=False, earlier=earlier.packed if earlier else None)
        rows = self._row_maker.rows_of(self._graph)
        return assemble(self._graph.session, rows, packed, contents, ImportFacts(made_from, masked_count))
