"""Claude Code behind the adapter protocol."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.claude_code.files import layout, places
from turnlens.sources.claude_code.vocabulary import ClaudeCodeVocabulary
from turnlens.sources.following import GrowingSession
from turnlens.transcript import Source, Transcript


class ClaudeCodeAdapter:
    source = Source.CLAUDE_JSONL
    version = 3
    vocabulary = ClaudeCodeVocabulary()
    expected = "a Claude Code session log in UTF-8 (a .jsonl file, usually under ~/.claude/projects)"

    def usual_places(self) -> list[Path]:
        return places.usual_places()

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return layout.discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        transcript = self.read(session)
        return SessionListing.of(transcript, transcript.root.turns)

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.claude_code.session import read_session

        return read_session(session).transcript

    def follow(self, session: SessionRef) -> GrowingSession:
        from turnlens.sources.claude_code.growing import FollowedFiles

        return FollowedFiles(session)
