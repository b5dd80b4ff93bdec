"""Analyse a stored session again, without its log. It needs no database, so a worker process can do it."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.analysis.analyse import analyse
from turnlens.analysis.merging.readings import Reading
from turnlens.analysis.privacy.cleaning import clean
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.ingest.pricing.prices import PriceInputs
from turnlens.ingest.workers.job import LARGE_SESSION_BYTES, guarded
from turnlens.sources.registry import vocabulary_of
from turnlens.store.encode.packing import pack
from turnlens.store.encode.session import EncodedSession, encode_session
from turnlens.transcript import Problem
from turnlens.upgrade.claude_code import correct_claude_code

_TEXT_PER_STORED_BYTE = 8


@dataclass(frozen=True, slots=True)
class ReanalysisJob:
    stored: EncodedSession
    prices: PriceInputs

    @property
    def name(self) -> str:
        return f"session {self.stored.task_id}"

    @property
    def ends_worker(self) -> bool:
        return bool(self.stored.columns["content_bytes"] * _TEXT_PER_STORED_BYTE > LARGE_SESSION_BYTES)

    def run(self) -> EncodedSession | Problem:
        return guarded(self._analyse, self.name)

    def _analyse(self) -> EncodedSession:
        columns, reading = self.stored.columns, self.stored.reading()
        transcript, masker = (
            reading.transcript,
            Masker(columns["masked_secret_count"]) if self.stored.is_masked else None,
        )
        correct_claude_code(transcript)
        clean(transcript, masker)
        if masker:
            _mask_previews(reading, masker)
        graph, bodies = analyse(transcript, vocabulary_of(transcript), self.prices.book, reading.kept)
        if columns["evicted"]:
            graph.session.query = masker.mask(columns["query"]) if masker else columns["query"]
        if columns["metadata_only"]:
            drop_text(graph)
        masked_count = masker.count if masker else None
        return encode_session(
            graph, None if columns["metadata_only"] else pack(graph, bodies), reading.contents, masked_count
        )


def _mask_previews(reading: Reading, masker: Masker) -> None:
    """They are all that is left of evicted text."""
    for fields in reading.kept.values():
        fields |= {name: masker.mask(value) for name, value in fields.items() if isinstance(value, str)}
