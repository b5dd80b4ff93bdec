from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.common.fields import text, timestamp
from turnlens.sources.kun.discovery import discover, threads_of
from turnlens.sources.kun.thread import read_items
from turnlens.sources.kun.vocabulary import KunVocabulary
from turnlens.transcript import Source, Transcript


class KunAdapter:
    source = Source.KUN
    version = 2
    vocabulary = KunVocabulary()
    expected = "a Kun data folder (usually ~/.kun/data), or a zip of its threads, child-runs and observability folders"

    def usual_places(self) -> list[Path]:
        if chosen := os.environ.get("KUN_DATA_DIR"):
            return [Path(chosen).expanduser()]
        current, former = Path.home() / ".kun" / "data", Path.home() / ".deepseekgui" / "kun"
        return [current if current.exists() or not former.exists() else former]

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        return discover(root, files)

    def describe(self, session: SessionRef) -> SessionListing:
        from turnlens.sources.kun.timeline import timeline

        thread = read_items(threads_of(session)[session.task_id])
        prompts = (
            text(item.get("displayText")) or text(item.get("text"))
            for item in thread.items.values()
            if item.get("kind") == "user_message" and not item.get("messageSource")
        )
        return SessionListing(
            self.source,
            session.task_id,
            timestamp(thread.info.get("createdAt")),
            first_query=next(prompts, None),
            turn_count=len(timeline(thread)),
            model=text(thread.info.get("model")),
            title=thread.title,
            project=text(thread.info.get("workspace")),
        )

    def read(self, session: SessionRef) -> Transcript:
        from turnlens.sources.kun.reader import build_transcript

        return build_transcript(session.task_id, threads_of(session))
