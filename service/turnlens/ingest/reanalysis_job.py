"""Analyse a stored session again, without its log. It needs no database, so a worker process can do it."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from turnlens.analysis.analyse import analyse
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.merging.restore import Restored, restore
from turnlens.analysis.privacy.masking import Masker, mask_secrets
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.ingest.job import LARGE_SESSION_BYTES
from turnlens.ingest.prices import PriceInputs
from turnlens.sources.corrections import correct_stored
from turnlens.sources.registry import vocabulary_of
from turnlens.store.encode.prepared import PreparedSession, StoredCopy, prepare
from turnlens.transcript import Problem, TurnlensError

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ReanalysisJob:
    stored: StoredCopy
    prices: PriceInputs
    fingerprint: str
    masked_secret_count: int | None  # None: its secrets were kept, and still are.
    metadata_only: bool
    evicted: bool

    @property
    def name(self) -> str:
        return f"session {self.stored.graph.session.task_id}"

    @property
    def size(self) -> int:
        return sum(message.byte_count for message in self.stored.graph.messages)

    @property
    def ends_worker(self) -> bool:
        return self.size > LARGE_SESSION_BYTES

    def run(self) -> PreparedSession | Problem:
        try:
            return _prepare(self)
        except Exception as error:
            return as_problem(error)


def as_problem(error: Exception) -> Problem:
    """A failure as a result, since one bad session must not stop the others."""
    if isinstance(error, TurnlensError):
        return error.problem
    if isinstance(error, MemoryError):
        return Problem("OUT_OF_MEMORY", "There is not enough memory to analyse it.")
    _log.error("Analysing a stored session failed", exc_info=error)
    return Problem("INTERNAL", f"Analysing it met a fault in turnlens ({type(error).__name__}). Please report it.")


def _prepare(job: ReanalysisJob) -> PreparedSession:
    old = job.stored.graph
    restored = restore(old, job.stored.bodies)
    transcript = restored.transcript
    correct_stored(transcript)
    masked_count, query = job.masked_secret_count, old.session.query
    if masked_count is not None:
        masked_count += _mask(restored)
        query = Masker().mask(query)

    graph, bodies = analyse(transcript, vocabulary_of(transcript), job.prices.book, restored.kept)
    if job.evicted:
        graph.session.query = query
    if job.evicted or job.metadata_only:
        _keep_repeats(old, graph)
    if job.metadata_only:
        drop_text(graph)
    return prepare(graph, None if job.metadata_only else bodies, job.stored.contents, job.fingerprint, masked_count)


def _mask(restored: Restored) -> int:
    """Mask the text, and the previews of text that is gone. Returns how many credentials were new."""
    in_previews = Masker()
    for fields in restored.kept.values():
        fields |= {name: in_previews.mask(value) for name, value in fields.items() if isinstance(value, str)}
    return mask_secrets(restored.transcript) + len(in_previews.secrets)


def _keep_repeats(old: SessionGraph, new: SessionGraph) -> None:
    """Without their text, only the stored rows tell which messages repeat an earlier one."""
    if len(old.messages) == len(new.messages):
        for before, after in zip(old.messages, new.messages, strict=True):
            after.duplicate_of_no = before.duplicate_of_no
