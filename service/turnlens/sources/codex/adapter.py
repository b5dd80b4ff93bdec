"""Codex behind the adapter protocol."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.codex.discovery import discover
from turnlens.sources.codex.layout import Layout
from turnlens.sources.codex.vocabulary import CodexVocabulary
from turnlens.transcript import Source, Transcript

_MOST_DESCRIBED_BYTES = 256 * 2**20  # A larger session would keep the picker waiting.


class CodexAdapter:
    source = Source.CODEX
    version = 2
    vocabulary = CodexVocabulary()
    expected = "a Codex rollout (a .jsonl or .jsonl.zst file, usually under ~/.codex/sessions)"

    def usual_places(self) -> list[Path]:
        home = Path(os.path.expanduser(os.environ.get("CODEX_HOME") or Path.home() / ".codex"))
        return [home / "sessions", home / "archived_sessions"]

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        from turnlens.sources.codex.session import title_of

        if session.size > _MOST_DESCRIBED_BYTES:
            rollouts = Layout.of_files(session.files).threads.get(session.task_id)
            created_at = rollouts[0].created_at if rollouts else None
            return SessionListing(self.source, session.task_id, created_at, title=title_of(session))
        transcript = self.read(session)
        return SessionListing.of(transcript, transcript.root.turns)

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.codex.session import read_session

        return read_session(session)
