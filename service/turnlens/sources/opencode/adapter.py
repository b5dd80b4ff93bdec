from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.opencode.connection import with_snapshot
from turnlens.sources.opencode.database import Database
from turnlens.sources.opencode.discovery import Search, exported_children, usual_databases
from turnlens.sources.opencode.export import read_export
from turnlens.sources.opencode.log import SessionLog
from turnlens.sources.opencode.vocabulary import OpencodeVocabulary
from turnlens.transcript import Source, Transcript, TurnKind

_PREVIEW_MESSAGES = 6


class OpencodeAdapter:
    source = Source.OPENCODE_DB
    version = 3
    vocabulary = OpencodeVocabulary()
    expected = "an opencode database (opencode.db, with its -wal file if it has one) or an opencode export (.json)"

    def usual_places(self) -> list[Path]:
        return usual_databases()

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        found = Search(root).run(files)
        if list(files) == [root] and any(not session.needs_choice for session in found.sessions):
            return Search(root).run([root, *exported_children(root)])
        return found

    def describe(self, session: SessionRef) -> SessionListing:
        from turnlens.sources.opencode.reader import build_transcript

        file = session.files[0]
        if session.needs_choice:
            log, turn_count = with_snapshot(
                file, lambda connection: Database(connection, file.name).preview(session.task_id, _PREVIEW_MESSAGES)
            )
        else:
            log = read_export(file)
            turn_count = sum(message.get("type") != "idle" for message in log.messages)
        turns = build_transcript([log]).root.turns
        return SessionListing(
            self.source,
            session.task_id,
            log.created_at,
            first_query=next((turn.typed or turn.message.text for turn in turns if turn.kind is TurnKind.PROMPT), None),
            turn_count=turn_count,
            model=next((turn.call.model for turn in turns if turn.call), None),
            title=log.given_title,
            project=log.directory,
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.opencode.reader import build_transcript

        transcript = build_transcript(_family(session))
        # Exports may simply have left a subagent out, which must not pass for an undo.
        if not session.needs_choice and any(warning.code == "MISSING_TRACE" for warning in transcript.warnings):
            transcript.rewritten_at = None
        return transcript


def _family(session: SessionRef) -> list[SessionLog]:
    file = session.files[0]
    if session.needs_choice:
        return with_snapshot(file, lambda connection: Database(connection, file.name).family(session.task_id))
    return [read_export(file) for file in session.files]
