"""Find the trajectories among some files, and group each with the files that it refers to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from turnlens.exported_keys import EXPORT_ID_PREFIX
from turnlens.sources.adapter import Discovery, size_of
from turnlens.sources.atif import files as atif_files
from turnlens.sources.atif.identity import opening_of, task_id_of
from turnlens.sources.listing import once_per_change, openable
from turnlens.transcript import Source, TurnlensError


@dataclass(frozen=True, slots=True)
class _Outline:
    task_id: str
    opening: str
    references: tuple[str, ...]
    images: tuple[str, ...]

    @property
    def log_id(self) -> str:
        """An export's id is its session's. Any other may be shared by many runs."""
        return self.task_id if self.task_id.startswith(EXPORT_ID_PREFIX) else f"{self.task_id}-{self.opening}"


def discover(root: Path, files: Sequence[Path]) -> Discovery:
    search = _Search()
    candidates = [file for file in files if file == root or file.name.lower().endswith((".json", ".atif.jsonl"))]
    families = {file: search.family_of(file) for file in candidates if search.outline(file)}
    referred_to = {member for family in families.values() for member in family[1:]}

    taken: set[Path] = set()
    openings: dict[str, str] = {}
    # Files that refer to each other in a circle have no natural first one. They come last, and one stands for all.
    for file in sorted(families, key=lambda file: file in referred_to):
        outline = search.outline(file)
        if file in taken or outline is None:
            continue
        taken.update(families[file])
        is_first_with_id = openings.setdefault(outline.task_id, outline.opening) == outline.opening
        task_id = outline.task_id if is_first_with_id else outline.log_id
        ids = {"log_id": outline.log_id, "part_ids": search.log_ids_of(families[file][1:])}
        if session := search.found.session_of(Source.ATIF, task_id, families[file], **ids):
            search.found.sessions.append(session)
    return search.found


class _Search:
    def __init__(self) -> None:
        self.found = Discovery()
        self._outlines: dict[Path, _Outline | None] = {}

    def outline(self, file: Path) -> _Outline | None:
        """None if the file is no trajectory, or one that cannot be read."""
        if file not in self._outlines:
            self._outlines[file] = None
            try:
                if file.name.lower().endswith(".atif.jsonl"):
                    raise atif_files.unsupported_version(file, "2.0")
                if atif_files.looks_like_trajectory(file):
                    self._outlines[file] = _read_outline(file)
            except TurnlensError as error:
                self.found.failed[file] = error.problem
            except OSError as error:
                self.found.cannot_read(file, error)
        return self._outlines[file]

    def family_of(self, main: Path) -> list[Path]:
        """The file, and then each that it leads to, once."""
        family, seen = [main], {main}
        for file in family:
            if outline := self._outlines.get(file):
                members = [
                    atif_files.resolve(path, file, main.parent, self._is_trajectory) for path in outline.references
                ]
                members += [atif_files.resolve(path, file, main.parent, _is_image) for path in outline.images]
                for member in members:
                    if member and member not in seen:
                        seen.add(member)
                        family.append(member)
        return family

    def log_ids_of(self, files: list[Path]) -> tuple[str, ...]:
        return tuple(outline.log_id for file in files if (outline := self._outlines.get(file)))

    def _is_trajectory(self, file: Path) -> bool:
        return (file in self._outlines or _may_open(file)) and self.outline(file) is not None


def _is_image(file: Path) -> bool:
    return _may_open(file) and size_of(file) <= atif_files.MAX_IMAGE_BYTES


def _may_open(file: Path) -> bool:
    return size_of(file) >= 0 and bool(openable([file]))


@once_per_change
def _read_outline(file: Path) -> _Outline | None:
    document = atif_files.load(file)
    if document is None:
        return None
    references, images = dict.fromkeys(atif_files.references(document)), dict.fromkeys(atif_files.image_paths(document))
    return _Outline(task_id_of(document), opening_of(document), tuple(references), tuple(images))
