"""Gemini CLI behind the adapter protocol."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.gemini.discovery import discover
from turnlens.sources.gemini.vocabulary import GeminiVocabulary
from turnlens.transcript import Source, Transcript


class GeminiAdapter:
    source = Source.GEMINI
    version = 2
    vocabulary = GeminiVocabulary()
    expected = "a Gemini CLI chat (a session-*.jsonl or .json file, usually under ~/.gemini/tmp)"

    def usual_places(self) -> list[Path]:
        home = Path(os.path.expanduser(os.environ.get("GEMINI_CLI_HOME") or Path.home()))
        return [home / ".gemini" / "tmp", home / ".cache" / ".gemini" / "tmp"]  # The second is the macOS sandbox's.

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        transcript = self.read(session)
        return SessionListing.of(transcript, [turn for each in transcript.root.walk() for turn in each.turns])

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.gemini.session import read_session

        return read_session(session)
