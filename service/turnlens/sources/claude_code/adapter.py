"""Claude Code behind the adapter protocol."""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.claude_code.files import layout, places
from turnlens.sources.claude_code.vocabulary import ClaudeCodeVocabulary
from turnlens.sources.following import GrowingSession
from turnlens.transcript import Source, Transcript, TurnKind, TurnlensError


class ClaudeCodeAdapter:
    source = Source.CLAUDE_JSONL
    version = 2
    vocabulary = ClaudeCodeVocabulary()
    expected = "a Claude Code session log in UTF-8 (a .jsonl file, usually under ~/.claude/projects)"

    def usual_places(self) -> list[Path]:
        return places.usual_places()

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return layout.discover(root, files)

    def correct_stored(self, transcript: Transcript) -> None:
        from turnlens.sources.claude_code.stored import correct

        correct(transcript)

    def describe(self, session: SessionRef) -> SessionListing:
        transcript = self.read(session)
        turns = transcript.root.turns
        prompt = next((turn for turn in turns if turn.kind is TurnKind.PROMPT), None)
        models = Counter(turn.call.model for turn in turns if turn.call and turn.call.model)
        return SessionListing(
            source=self.source,
            task_id=session.task_id,
            created_at=transcript.created_at,
            first_query=prompt.typed or prompt.message.text if prompt else None,
            turn_count=sum(len(execution.turns) for execution in transcript.root.walk()),
            model=models.most_common(1)[0][0] if models else None,
            title=transcript.title,
            project=transcript.project,
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.claude_code.session import read_session

        with layout.reading_files():
            return read_session(session).transcript

    def follow(self, session: SessionRef) -> GrowingSession:
        from turnlens.sources.claude_code.growing import FollowedFiles

        with layout.reading_files():
            return FollowedFiles(session)

    def write_copy(self, session: SessionRef, folder: Path) -> None:
        try:
            for number, file in enumerate(session.files):
                target = folder / layout.usual_path(file, session.task_id)
                if target.exists():  # One more part of the same conversation.
                    target = folder / f"part-{number}" / target.relative_to(folder).with_name(file.name)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        except OSError as error:
            message = f"Cannot copy {session.task_id} ({error.filename}): {error.strerror}."
            raise TurnlensError("UNREADABLE", message) from error
