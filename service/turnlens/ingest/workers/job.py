"""The work on one session that needs no database: read, mask, analyse and pack. A worker process does it."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from turnlens.analysis.analyse import analyse
from turnlens.analysis.merging.decision import Action, decide, fold, is_same_session
from turnlens.analysis.merging.readings import Reading
from turnlens.analysis.privacy.cleaning import clean
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.ingest.finding.sent_sessions import SUFFIX, read_sent
from turnlens.ingest.pricing.prices import PriceInputs
from turnlens.ingest.workers.checkouts import add_checkout, keep_checkout
from turnlens.ingest.workers.retention import Retention
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.store.encode.packing import pack
from turnlens.store.encode.session import EncodedSession, Proposal, encode_session
from turnlens.transcript import ContentState, Execution, Problem, TurnlensError

Result = TypeVar("Result")

LARGE_SESSION_BYTES = 32 * 2**20
_LARGE_FOLLOWED_BYTES = 128 * 2**20  # Its worker is soon needed again, so it is kept for longer.

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    session: SessionRef
    retention: Retention
    prices: PriceInputs
    stored: EncodedSession | None = None  # The session that it belongs to.
    is_part: bool = False  # It is not that session's main log.
    is_namesake: bool = False  # That session may be another, with the same id or start.
    strays: tuple[EncodedSession, ...] = ()  # Parts of it that are stored as sessions of their own.
    left_out: frozenset[str] = frozenset()  # Subagents that were deleted, or that stay sessions of their own.
    force: bool = False
    is_local: bool = True  # It was not uploaded.
    is_followed: bool = False  # It is growing, so the store holds nearly all of it, or soon will.

    @property
    def name(self) -> str:
        return self.session.files[0].name

    @property
    def ends_worker(self) -> bool:
        return self.session.size > (_LARGE_FOLLOWED_BYTES if self.is_followed else LARGE_SESSION_BYTES)

    def run(self) -> Proposal | Problem:
        return guarded(_Import(self).propose, self.name)


def guarded(prepare_session: Callable[[], Result], name: str) -> Result | Problem:
    """A failure is returned, not raised, since one bad session must not stop the others."""
    try:
        return prepare_session()
    except TurnlensError as error:
        return error.problem
    except OSError as error:
        return Problem.of("UNREADABLE.file", file=str(error.filename or name), cause=str(error.strerror))
    except MemoryError:
        return Problem("OUT_OF_MEMORY", f"There is not enough memory to read {name}.")
    except Exception as error:
        _log.exception("Reading %s failed", name)
        return Problem(
            "INTERNAL", f"Reading {name} met a fault in turnlens ({type(error).__name__}). Please report it."
        )


def read_log(session: SessionRef, masker: Masker | None, *, is_local: bool = False) -> Reading:
    """Read a session from all its copies. `is_local` says that the folder which it names may be on this computer."""
    readings = []
    for copy in (session, *session.copies):
        if copy.files[0].suffix == SUFFIX:
            reading, masked_count = read_sent(copy)
            if masker:
                masker.masked_earlier = masked_count
        else:
            reading = Reading.of(adapter_for(copy.source).read(copy))
        if is_local:
            add_checkout(reading.transcript)
        reading.transcript.task_id = session.task_id
        reading.transcript.warnings += copy.warnings
        clean(reading.transcript, masker)
        readings.append(reading)
    printed = [turn for copy in readings if copy.is_printed for turn in copy.turns()]
    whole = fold(readings)
    whole.printed_plan_readings = [each for turn in printed for each in turn.plan_readings or () if each.is_possible]
    return whole


class _Import:
    """Read a log, join it with what is stored of it, and analyse the result."""

    def __init__(self, job: Job) -> None:
        self._job, self._stored = job, job.stored
        self._masker = None if job.retention.keep_secrets else Masker()
        self._is_merged = False

    def propose(self) -> Proposal:
        reading = read_log(self._job.session, self._masker, is_local=self._job.is_local)
        return replace(self._propose(reading), printed_plan_readings=reading.printed_plan_readings)

    def _propose(self, reading: Reading) -> Proposal:
        job = self._job
        reading.leave_out(job.left_out)
        if (
            job.is_namesake
            and job.stored
            and not is_same_session(reading, job.stored.reading(), job.session.files[0].stem)
        ):
            self._stored, reading.transcript.task_id = None, job.session.log_id
        stored, metadata_only = self._stored, self._settle_retention()
        warnings = []
        if stored:
            reading = reading.as_subagent(job.session.task_id) if job.is_part else reading
            reading.transcript.task_id = stored.task_id
            joined, warning = self._join(reading, stored, metadata_only)
            warnings += [warning] if warning else []
            if joined is None:
                return Proposal(None, warnings=warnings)
            reading = joined
            keep_checkout(reading.transcript, stored.columns)
            if metadata_only != stored.columns["metadata_only"]:
                warnings.append(Problem.of("TEXT_REMOVED" if metadata_only else "TEXT_ADDED"))
        for stray in job.strays:
            if (part := self._restored(stray).as_subagent(stray.task_id)).has_more_than(reading):
                self._merge(reading, part)

        held = [each for each in (stored, *job.strays) if each]
        is_forced = any(warning.code == "DROPPED_BY_FORCE" for warning in warnings)
        removes_text = is_forced or any(self._keeps_less(each, metadata_only) for each in held)
        encoded = self._analyse(reading, metadata_only)
        took_evicted = self._is_merged and any(each.columns["evicted"] for each in held)
        return Proposal(
            encoded,
            is_another_run=stored is not job.stored,
            lacks_evicted_text=took_evicted and _has_evicted_message(encoded),
            removes_text=removes_text,
            absorbed=[stray.task_id for stray in job.strays],
            warnings=warnings,
        )

    def _settle_retention(self) -> bool:
        """Whether to store metadata only."""
        stored, retention = self._stored, self._job.retention
        metadata_only = retention.drops_text(bool(stored and stored.columns["metadata_only"]))
        if metadata_only and stored and not stored.columns["metadata_only"]:
            retention.check_may_remove_text(stored.task_id)
        return metadata_only

    def _join(self, new: Reading, stored: EncodedSession, metadata_only: bool) -> tuple[Reading | None, Problem | None]:
        """The session that is to be stored, or None if that is the one that is stored already."""
        if new.contents.covers(stored.log_contents) and not new.is_printed:
            return new, None  # As when a log has grown, and the stored copy need not be unpacked.
        old, keeps_less = self._restored(stored), self._keeps_less(stored, metadata_only)
        gains_text = not metadata_only and (stored.columns["metadata_only"] or stored.columns["evicted"])
        action, warning = decide(new, old, force=self._job.force, changes_text=keeps_less or gains_text)
        if action is Action.REPLACE:
            return new, warning
        if action is Action.MERGE:
            self._merge(new, old)
            return new, warning
        if not (keeps_less or self._job.strays):
            return None, warning
        self._is_merged = True
        return old, warning

    def _keeps_less(self, stored: EncodedSession, metadata_only: bool) -> bool:
        is_newly_masked = self._masker is not None and not stored.is_masked
        return is_newly_masked or metadata_only > stored.columns["metadata_only"]

    def _restored(self, stored: EncodedSession) -> Reading:
        # A preview can end in the middle of a secret, where masking would not recognise it.
        reading = stored.reading(keep_previews=stored.is_masked or not self._masker)
        clean(reading.transcript, self._masker)
        return reading

    def _merge(self, reading: Reading, other: Reading) -> None:
        reading.add(other)
        self._is_merged = True

    def _analyse(self, reading: Reading, metadata_only: bool) -> EncodedSession:
        job, transcript = self._job, reading.transcript
        graph, bodies = analyse(transcript, vocabulary_of(transcript), job.prices.book, reading.kept)
        transcript.root = Execution("")  # So that each body is freed once it is packed.
        if metadata_only:
            drop_text(graph)
        masked_count = self._masker.count if self._masker else None
        return encode_session(graph, None if metadata_only else pack(graph, bodies), reading.contents, masked_count)


def _has_evicted_message(session: EncodedSession) -> bool:
    return any(message.state is ContentState.EVICTED for message in session.graph().messages)
