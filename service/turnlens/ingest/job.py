"""The work on one session that needs no database: read, mask, analyse and pack. A worker process does it."""

from __future__ import annotations

import logging
from dataclasses import dataclass

from turnlens.analysis.analyse import analyse
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.price_file import PriceRules
from turnlens.analysis.privacy.masking import mask_secrets
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.analysis.salvage import salvage
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for
from turnlens.store.prepared import PreparedSession, prepare
from turnlens.transcript import Part, Problem, TurnlensError

ANALYSIS_VERSION = 1  # Raise it when the same transcript would now be stored differently.

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Retention:
    keep_secrets: bool = False
    metadata_only: bool = False


@dataclass(frozen=True, slots=True)
class Job:
    session: SessionRef
    retention: Retention
    price_rules: PriceRules
    stored: tuple[SessionGraph, list[list[Part]]] | None = None  # The stored copy, if the log has lost some of it.


def fingerprint(session: SessionRef, retention: Retention) -> str:
    """While it stays the same, importing the session again would change nothing."""
    versions = f"{ANALYSIS_VERSION}.{adapter_for(session.source).version}"
    return f"{session.source}:{versions}:{retention.keep_secrets:d}{retention.metadata_only:d}:{session.fingerprint}"


def run_job(job: Job) -> PreparedSession | Problem:
    """It never raises, since one bad session must not stop the others."""
    name = job.session.files[0].name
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
    masked_count = None if job.retention.keep_secrets else mask_secrets(transcript)
    remains = salvage(transcript, *job.stored) if job.stored else {}
    if job.stored and masked_count is not None:
        masked_count += mask_secrets(transcript)  # The stored copy may have been imported with its secrets.
    graph, bodies = analyse(transcript, job.price_rules, remains)
    del transcript  # So that each body is freed once it is packed.
    if job.retention.metadata_only:
        drop_text(graph)
    kept = None if job.retention.metadata_only else bodies
    prepared = prepare(graph, kept, fingerprint(job.session, job.retention), masked_count)
    prepared.salvaged = job.stored is not None
    return prepared
