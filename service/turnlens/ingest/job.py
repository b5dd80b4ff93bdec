"""The work on one session that needs no database: read, mask, analyse and pack. A worker process does it."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from turnlens.analysis.analyse import ANALYSIS_VERSION, analyse
from turnlens.analysis.merging.contents import Comparison, LogContents
from turnlens.analysis.merging.restore import restore
from turnlens.analysis.merging.sessions import merge
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.privacy.masking import mask_secrets
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.ingest.prices import PriceInputs
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.store.encode.prepared import PreparedSession, StoredCopy, prepare
from turnlens.transcript import Problem, Transcript, TurnlensError

_LARGEST_WITH_TERMS = 32 * 2**20

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Retention:
    keep_secrets: bool = False
    metadata_only: bool = False


@dataclass(frozen=True, slots=True)
class Job:
    session: SessionRef
    retention: Retention
    prices: PriceInputs
    stored: StoredCopy | None = None  # Given if the log lacks some of it.
    stored_under: str | None = None  # The id that the store has it under, if that is not its log's.
    is_followed: bool = False  # It has just grown, so the store holds nearly all of it.

    @property
    def name(self) -> str:
        return self.session.files[0].name

    @property
    def size(self) -> int:
        return self.session.size

    def run(self) -> PreparedSession | Problem:
        return run_job(self)


def fingerprint(session: SessionRef, retention: Retention) -> str:
    """A digest of what an import depends on. While it stays the same, importing again would change nothing."""
    versions = f"{ANALYSIS_VERSION}.{adapter_for(session.source).version}"
    return f"{session.source}:{versions}:{retention.keep_secrets:d}{retention.metadata_only:d}:{session.fingerprint}"


def run_job(job: Job) -> PreparedSession | Problem:
    """Prepare one session. A failure is returned, not raised, since one bad session must not stop the others."""
    name = job.name
    try:
        return _prepare(job)
    except TurnlensError as error:
        return error.problem
    except OSError as error:
        return Problem("UNREADABLE", f"Cannot read {error.filename or name}: {error.strerror}.")
    except MemoryError:
        return Problem("OUT_OF_MEMORY", f"There is not enough memory to read {name}.")
    except Exception as error:
        _log.exception("Importing %s failed", name)
        return Problem(
            "INTERNAL", f"Importing {name} met a fault in turnlens ({type(error).__name__}). Please report it."
        )


def _prepare(job: Job) -> PreparedSession:
    transcript = adapter_for(job.session.source).read(job.session)
    transcript.task_id = job.stored_under or transcript.task_id
    contents = LogContents.of(transcript)
    transcript.record_ids = {}
    masked_count = None if job.retention.keep_secrets else mask_secrets(transcript)
    kept: KeptFields = {}
    if job.stored:
        kept = _merge_stored(transcript, contents, job.stored, job.retention)
        contents = job.stored.contents.union(contents)
        if masked_count is not None:
            masked_count += mask_secrets(transcript)  # The stored copy may have been imported with its secrets.

    graph, bodies = analyse(transcript, vocabulary_of(transcript), job.prices.book, kept)
    del transcript  # So that each body is freed once it is packed.
    if job.retention.metadata_only:
        drop_text(graph)
    text = None if job.retention.metadata_only else bodies
    made_from = fingerprint(job.session, job.retention)
    # The writer makes the search terms that it lacks. It needs few of a followed session's, and a large one's in turn.
    with_terms = not job.is_followed and job.size < _LARGEST_WITH_TERMS
    prepared = prepare(graph, text, contents, made_from, masked_count, with_terms=with_terms)
    prepared.merged_with = job.stored.digest if job.stored else None
    return prepared


def _merge_stored(
    transcript: Transcript, contents: LogContents, stored: StoredCopy, retention: Retention
) -> KeptFields:
    # A preview can end in the middle of a secret, where masking would not recognise it.
    restored = restore(stored.graph, stored.bodies, keep_previews=stored.is_masked or retention.keep_secrets)
    merge(transcript, restored, Comparison(contents, stored.contents))
    return restored.kept
