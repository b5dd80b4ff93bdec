"""The optional hook by which a source corrects a session that an earlier release stored."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from turnlens.sources.registry import adapter_for
from turnlens.transcript import Transcript


@runtime_checkable
class Corrector(Protocol):
    def correct_stored(self, transcript: Transcript) -> None:
        """Work out from stored text what reading the log would give today.

        Any message may have lost its text, and a transcript that is already right must stay as it is.
        """


def correct_stored(transcript: Transcript) -> None:
    adapter = adapter_for(transcript.source)
    if isinstance(adapter, Corrector):
        adapter.correct_stored(transcript)
