"""Recognise and load trajectory files, and find the files that they refer to."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from turnlens.limits import LimitExceeded
from turnlens.sources.common.fields import Json, mapping, mappings, text
from turnlens.sources.common.jsonl import parse_json
from turnlens.transcript import TurnlensError

MAX_FILE_BYTES = 256 * 2**20  # A trajectory is one JSON value, so all of it has to be in memory.
MAX_IMAGE_BYTES = 20 * 2**20

_HEAD_BYTES = 4096
_VERSION = re.compile(rb'"schema_version"\s*:\s*"ATIF-v?(\d{1,4})')
_OTHER_FIRST_KEY = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:agent"\s*:\s*\{|steps"\s*:\s*\[\s*\{)')
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")  # One letter before the colon is a Windows drive.


def looks_like_trajectory(file: Path) -> bool:
    """Decide from a file's start. Only one that begins with another of ATIF's own keys is searched further."""
    with file.open("rb") as stream:
        data = stream.read(_HEAD_BYTES)
        if not _VERSION.search(data) and _OTHER_FIRST_KEY.match(data):
            while not _VERSION.search(data) and stream.tell() < MAX_FILE_BYTES and (more := stream.read(2**20)):
                data = data[-100:] + more
    version = _VERSION.search(data)
    if version and int(version[1]) != 1:
        raise unsupported_version(file, f"{int(version[1])}.x")
    return version is not None


def unsupported_version(file: Path, version: str) -> TurnlensError:
    return TurnlensError.of("UNSUPPORTED_VERSION", file=file.name, version=version)


def load(file: Path) -> Json | None:
    """The trajectory in a file, or None if the file is some other JSON."""
    try:
        if (size := file.stat().st_size) > MAX_FILE_BYTES:
            raise LimitExceeded(
                f"{file.name} has {size // 2**20:,} MiB, over the limit of {MAX_FILE_BYTES // 2**20} MiB for one "
                "ATIF file. Have it written without token ids and log probabilities, or in several files."
            )
        document = mapping(parse_json(file.read_bytes()))
    except OSError as error:
        raise TurnlensError("UNREADABLE", f"Cannot read {file}: {error.strerror}.") from error
    except ValueError as error:
        raise TurnlensError.of("DAMAGED_FILE.atif", file=file.name, cause=str(error)) from error
    if not (text(document.get("schema_version")) or "").startswith("ATIF-"):
        return None
    if not mappings(document.get("steps")):
        raise TurnlensError.of("DAMAGED_FILE.no_steps", file=file.name)
    return document


def with_embedded(document: Json) -> Iterator[Json]:
    """A trajectory and all those inside it, parents first."""
    pending = [document]
    while pending:
        yield (trajectory := pending.pop())
        pending += reversed(mappings(trajectory.get("subagent_trajectories")))


def results_of(step: Json) -> list[Json]:
    return mappings(mapping(step.get("observation")).get("results"))


def references(document: Json) -> Iterator[str]:
    """The paths of the other trajectories that a file names."""
    for trajectory in with_embedded(document):
        paths = [
            reference.get("trajectory_path")
            for step in mappings(trajectory.get("steps"))
            for result in results_of(step)
            for reference in mappings(result.get("subagent_trajectory_ref"))
        ]
        yield from filter(None, map(text, [*paths, trajectory.get("continued_trajectory_ref")]))


def image_paths(document: Json) -> Iterator[str]:
    for trajectory in with_embedded(document):
        for step in mappings(trajectory.get("steps")):
            for content in (step.get("message"), *(result.get("content") for result in results_of(step))):
                yield from filter(None, map(image_path, mappings(content)))


def image_path(block: Json) -> str | None:
    path = text(mapping(block.get("source")).get("path")) or ""
    return path if block.get("type") == "image" and path.lower().endswith(_IMAGE_SUFFIXES) else None


def resolve(reference: str, named_in: Path, folder: Path, accept: Callable[[Path], bool]) -> Path | None:
    """The file that a reference leads to, if it lies inside `folder` once links are followed.

    It is also looked for beside the file that names it: a path may be from the container that the agent ran in, and
    an upload may have lost its subfolders.
    """
    if _URL.match(reference) or "\x00" in reference:
        return None
    steps = reference.replace("\\", "/").split("/")
    is_relative = bool(steps[0]) and ":" not in reference
    for candidate in (steps, steps[-1:]) if is_relative else (steps[-1:],):
        file = _walk(named_in.parent, candidate, folder)
        if file and file != named_in and _really_inside(file, folder) and accept(file):
            return file
    return None


def _walk(start: Path, steps: list[str], folder: Path) -> Path | None:
    """Follow a relative path by its names alone. None if it leaves `folder`."""
    for step in steps:
        if ":" in step or (step == ".." and start == folder):
            return None
        start = start.parent if step == ".." else start / step
    return start


def _really_inside(file: Path, folder: Path) -> bool:
    try:
        return Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))
    except (OSError, ValueError):
        return False
