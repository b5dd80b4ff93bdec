from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.common.fields import mappings, text, timestamp
from turnlens.sources.kun.discovery import discover, threads_of
from turnlens.sources.kun.layout import read_object
from turnlens.sources.kun.thread import read_items
from turnlens.sources.kun.vocabulary import KunVocabulary
from turnlens.transcript import Source, Transcript, TurnlensError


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

        with _explained():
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

        with _explained():
            return build_transcript(session.task_id, threads_of(session))

    def write_copy(self, session: SessionRef, folder: Path) -> None:
        with _explained():
            for thread in threads_of(session).values():
                listed = (
                    blob for path in thread.manifests.values() for blob in mappings(read_object(path).get("blobs"))
                )
                blobs = {thread.blob(text(blob.get("blobId")) or "") for blob in listed}
                for file in (*thread.paths(), *filter(None, blobs)):
                    if thread.data_folder:
                        target = folder / file.relative_to(thread.data_folder)
                    else:
                        target = folder / "threads" / thread.id / file.relative_to(session.files[0].parent)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with suppress(FileNotFoundError):  # Evicted.
                        shutil.copyfile(file, target)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TurnlensError("UNREADABLE", f"Cannot use {error.filename}: {error.strerror}.") from error
