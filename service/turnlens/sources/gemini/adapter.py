"""Gemini CLI behind the adapter protocol."""

from __future__ import annotations

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.gemini.discovery import CHATS, PROJECT_ROOT, discover, project_in
from turnlens.sources.gemini.vocabulary import GeminiVocabulary
from turnlens.transcript import Source, Transcript, TurnKind, TurnlensError


class GeminiAdapter:
    source = Source.GEMINI
    version = 1
    vocabulary = GeminiVocabulary()
    expected = "a Gemini CLI chat (a session-*.jsonl or .json file, usually under ~/.gemini/tmp)"

    def usual_places(self) -> list[Path]:
        home = Path(os.path.expanduser(os.environ.get("GEMINI_CLI_HOME") or Path.home()))
        return [home / ".gemini" / "tmp", home / ".cache" / ".gemini" / "tmp"]  # The second is the macOS sandbox's.

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        transcript = self.read(session)
        turns = [turn for execution in transcript.root.walk() for turn in execution.turns]
        prompt = next((turn for turn in turns if turn.kind is TurnKind.PROMPT), None)
        models = Counter(turn.call.model for turn in turns if turn.call and turn.call.model)
        return SessionListing(
            self.source,
            session.task_id,
            transcript.created_at,
            first_query=prompt.typed or prompt.message.text if prompt else None,
            turn_count=len(turns),
            model=models.most_common(1)[0][0] if models else None,
            title=transcript.title,
            project=transcript.project,
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.gemini.session import read_session

        with _explained():
            return read_session(session)

    def write_copy(self, session: SessionRef, folder: Path) -> None:
        from turnlens.sources.gemini.session import heads_of

        name = re.sub(r"[^\w-]", "_", session.task_id, flags=re.ASCII)[:128]
        chats = folder / name / CHATS
        with _explained():
            for number, head in enumerate(heads_of(session)):
                target = (chats / name if head.is_subagent else chats) / head.path.name
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(head.path, target.with_stem(f"{number}-{target.stem}") if target.exists() else target)
            for file in session.files:
                if file.name == PROJECT_ROOT and (project := project_in(file)):
                    (chats.parent / PROJECT_ROOT).write_text(project, encoding="utf-8")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TurnlensError("UNREADABLE", f"Cannot use {error.filename}: {error.strerror}.") from error
