from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.atif.discovery import discover
from turnlens.sources.atif.vocabulary import AtifVocabulary
from turnlens.transcript import Source, Transcript, TurnKind


class AtifAdapter:
    source = Source.ATIF
    version = 2
    vocabulary = AtifVocabulary()
    expected = "an ATIF 1.x trajectory (.json)"

    def usual_places(self) -> list[Path]:
        return []  # A harness writes its trajectories wherever it is told to.

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        from turnlens.sources.atif.reader import read_session

        transcript = read_session(session.task_id, session.files[:1])
        turns = transcript.root.turns
        prompts = (turn.typed or turn.message.text for turn in turns if turn.kind is TurnKind.PROMPT)
        return SessionListing(
            self.source,
            session.task_id,
            transcript.created_at,
            first_query=next(prompts, None),
            turn_count=len(turns),
            model=next((turn.call.model for turn in turns if turn.call), None),
            title=transcript.title,
            project=transcript.project,
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.atif.reader import read_session

        return read_session(session.task_id, session.files)
