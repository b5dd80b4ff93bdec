"""The work on one session that needs no database: read, mask, analyse and pack. A worker process does it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from turnlens.analysis.analyse import analyse
from turnlens.analysis.merging.contents import Comparison, LogContents
from turnlens.analysis.merging.restore import restore
from turnlens.analysis.merging.sessions import merge
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.privacy.masking import mask_secrets
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.ingest.prices import PriceInputs
from turnlens.ingest.retention import Retention, fingerprint
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.store.encode.prepared import PreparedSession, StoredCopy, prepare
from turnlens.transcript import Problem, Transcript, TurnlensError

Result = TypeVar("Result")

LARGE_SESSION_BYTES = 32 * 2**20
_LARGE_FOLLOWED_BYTES = 128 * 2**20  # Its worker is soon needed again, so it is kept for longer.

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    session: SessionRef
    retention: Retention
    prices: PriceInputs
    stored: StoredCopy | None = None  # Given if the log lacks some of it.
    stored_under: str | None = None  # The id that the store has it under, if that is not its log's.
    is_followed: bool = False  # It is growing, so the store holds nearly all of it, or soon will.

    @property
    def name(self) -> str:
        return self.session.files[0].name

    @property
    def ends_worker(self) -> bool:
        return self.session.size > (_LARGE_FOLLOWED_BYTES if self.is_followed else LARGE_SESSION_BYTES)

    def run(self) -> PreparedSession | Problem:
        return run_job(self)


def run_job(job: Job) -> PreparedSession | Problem:
    return guarded(lambda: _prepare(job), job.name)


def guarded(prepare_session: Callable[[], Result], name: str) -> Result | Problem:
    """A failure is returned, not raised, since one bad session must not stop the others."""
    try:
        return prepare_session()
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
    with_terms = not job.is_followed and job.session.size < LARGE_SESSION_BYTES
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
