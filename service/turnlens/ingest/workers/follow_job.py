"""Prepare a session that keeps growing. The worker remembers it, and redoes only what the new lines change."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnlens.analysis.analyse import Analysis
from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.privacy.cleaning import clean
from turnlens.analysis.privacy.masking import Masker
from turnlens.ingest.workers.checkouts import add_checkout
from turnlens.ingest.workers.job import Job, guarded
from turnlens.sources.following import Follower, MustReadWhole
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.store.encode.packing import Packed, pack
from turnlens.store.encode.records import ChunkMaker
from turnlens.store.encode.session import EncodedSession, Growth, encode_session
from turnlens.store.encode.settlement import Settlement
from turnlens.transcript import Message, Problem, Turn

_remembered: dict[str, _Followed] = {}  # By task id, in the process that runs these jobs.


@dataclass(frozen=True, slots=True)
class FollowJob:
    job: Job
    others_to_keep: frozenset[str]  # Task ids. The worker forgets any other session.
    known_digest: str | None = None  # Of the result that the sender has, and can apply changes to.
    settlement: Settlement = field(default_factory=Settlement)  # What the store made of that result.

    @property
    def name(self) -> str:
        return self.job.name

    @property
    def ends_worker(self) -> bool:
        return False

    def run(self) -> EncodedSession | Growth | Problem:
        return guarded(self._prepare, self.name)

    def _prepare(self) -> EncodedSession | Growth:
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
        add_checkout(self._growing.transcript)
        self._masker = None if job.retention.keep_secrets else Masker()
        self._analysis = Analysis(vocabulary_of(self._growing.transcript), job.prices.book)
        self._chunk_maker, self._packed = ChunkMaker(), Packed()
        self.prepared = self._prepare()

    def can_grow_for(self, asked: FollowJob) -> bool:
        """Whether the settings are as before, and the sender has the result that changes would apply to."""
        is_alike = (asked.job.retention, asked.job.prices) == (self._first_job.retention, self._first_job.prices)
        return is_alike and asked.known_digest == self.prepared.columns["digest"]

    def grow(self, asked: FollowJob) -> Growth | None:
        """None if the session has to be read whole."""
        session, earlier = asked.job.session, self.prepared
        try:
            new = self._growing.read_on(session)
        except MustReadWhole:
            return None
        asked.settlement.apply(self._graph)  # Or the writer would have to do so each time, and add it all up again.
        self.prepared = self._prepare(new)
        return Growth.between(earlier, self.prepared)

    def _prepare(self, new: list[Turn | Message] | None = None) -> EncodedSession:
        transcript = self._growing.transcript
        contents = LogContents.of(transcript)
        clean(transcript, self._masker, new)
        self._graph, bodies = self._analysis.run(transcript)
        self._packed = pack(self._graph, bodies, self._packed)
        masked_count = self._masker.count if self._masker else None
        return encode_session(self._graph, self._packed, contents, masked_count, self._chunk_maker)
