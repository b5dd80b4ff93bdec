"""Codex behind the adapter protocol."""

from __future__ import annotations

import os
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.codex.discovery import discover
from turnlens.sources.codex.layout import TITLES_FILE, Layout
from turnlens.sources.codex.rollouts import EXCERPT_SUFFIX, Rollout, RolloutLines
from turnlens.sources.codex.vocabulary import CodexVocabulary
from turnlens.sources.common.fields import count, json_text
from turnlens.transcript import Source, Transcript, TurnKind, TurnlensError

_MOST_DESCRIBED_BYTES = 256 * 2**20  # A larger session would keep the picker waiting.


class CodexAdapter:
    source = Source.CODEX
    version = 1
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
        turns = transcript.root.turns
        models = Counter(turn.call.model for turn in turns if turn.call and turn.call.model)
        return SessionListing(
            self.source,
            session.task_id,
            transcript.created_at,
            first_query=next((turn.message.text for turn in turns if turn.kind is TurnKind.PROMPT), None),
            turn_count=sum(len(execution.turns) for execution in transcript.root.walk()),
            model=models.most_common(1)[0][0] if models else None,
            title=transcript.title,
            project=transcript.project,
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.codex.session import read_session

        try:
            return read_session(session)
        except OSError as error:
            raise TurnlensError("UNREADABLE", f"Cannot read {error.filename}: {error.strerror}.") from error

    def write_copy(self, session: SessionRef, folder: Path) -> None:
        try:
            _write_copy(session, folder)
        except OSError as error:
            message = f"Cannot copy {session.task_id} ({error.filename}): {error.strerror}."
            raise TurnlensError("UNREADABLE", message) from error


def _write_copy(session: SessionRef, folder: Path) -> None:
    from turnlens.sources.codex.session import family_of, title_of

    layout = Layout.of_files(session.files)
    family = family_of(session, layout)
    own = [rollout for thread_id in family for rollout in layout.threads[thread_id]]
    folder.mkdir(parents=True, exist_ok=True)
    for rollout in own:
        shutil.copyfile(rollout.path, _unused_path(folder, rollout.path.name))
    for thread_id in family:
        for rollout, end in layout.history_of(thread_id):
            if rollout not in own:
                _write_excerpt(rollout, end, folder)
    if title := title_of(session):
        with (folder / TITLES_FILE).open("a", encoding="utf-8") as index:
            index.write(json_text({"id": session.task_id, "thread_name": title}) + "\n")


def _write_excerpt(rollout: Rollout, end: int, folder: Path) -> None:
    """Copy only what the fork inherited, under a name that keeps it from being imported as a session."""
    name = rollout.path.name.removesuffix(EXCERPT_SUFFIX).removesuffix(".zst").removesuffix(".jsonl") + EXCERPT_SUFFIX
    with _unused_path(folder, name).open("w", encoding="utf-8") as excerpt:
        for number, record in enumerate(RolloutLines(rollout.path)):
            if number and (count(record.get("ordinal")) or 0) >= end:
                break
            excerpt.write(json_text(record) + "\n")


def _unused_path(folder: Path, name: str) -> Path:
    """Renamed rollouts from different folders may have one name."""
    path, number = folder / name, 1
    while path.exists():
        number += 1
        path = folder / f"{number}-{name}"
    return path
