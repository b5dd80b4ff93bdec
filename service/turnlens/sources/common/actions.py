"""What the tools that every agent has act on: files, shell commands and the web."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from turnlens.sources.common.commands import command_name
from turnlens.sources.common.fields import Json, count, text, texts
from turnlens.sources.common.patches import hunk_edit
from turnlens.subjects import Access, Action, Edit, Span, Subject, SubjectKind

WEB_SEARCH = Action((Subject(SubjectKind.WEB, "search"),))

_PATCHED_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)$", re.MULTILINE)


def first_text(arguments: Json, *names: str) -> str | None:
    return next((value for name in names if (value := text(arguments.get(name)))), None)


def timeout_of(arguments: Json) -> int:
    """A shell call's, in milliseconds. Claude Code and opencode have the same default."""
    return count(arguments.get("timeout")) or 120_000


def read_action(path: str | None) -> Action | None:
    return Action((Subject(SubjectKind.FILE, path),), Access.READ) if path else None


def write_action(path: str | None, content: str | None) -> Action | None:
    if not path:
        return None
    edits = () if content is None else (Edit(path, None, content),)
    return Action((Subject(SubjectKind.FILE, path),), Access.WRITE, edits=edits)


def edit_action(path: str | None, changes: list[Json], before: str, after: str) -> Action | None:
    """Each of `changes` holds the old text under the key `before`, and the new under `after`."""
    if not path:
        return None
    edits = (
        Edit(path, text(each.get(before)) or "", new) for each in changes if (new := text(each.get(after))) is not None
    )
    return Action((Subject(SubjectKind.FILE, path),), Access.EDIT, edits=tuple(edits))


def patch_action(patch: str | None) -> Action | None:
    """For the `*** Begin Patch` format. Each file has the share that its part of the patch takes."""
    pieces = _PATCHED_FILE.split(patch or "")[1:]
    sizes: dict[str, int] = {}
    edits: list[Edit] = []
    for verb, name, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        path = name.strip()
        sizes[path] = sizes.get(path, 0) + len(path) + len(body)
        edits += (
            [Edit(path, "", "", deletes_file=True)] if verb == "Delete" else _hunks(path, body, is_new=verb == "Add")
        )
    if not sizes:
        return None
    files = tuple(Subject(SubjectKind.FILE, path) for path in sizes)
    return Action(files, Access.EDIT, tuple(sizes.values()), tuple(edits))


def _hunks(path: str, body: str, *, is_new: bool) -> Iterator[Edit]:
    for hunk in re.split(r"(?m)^@@.*$", body):
        lines = [line for line in hunk.split("\n") if line.startswith((" ", "+", "-"))]
        if lines:
            edit = hunk_edit(path, lines)
            yield edit._replace(before=None) if is_new else edit


def command_action(command: object) -> Action | None:
    """`command` is a line of shell, or a list of words."""
    line = text(command) or texts(command)
    return Action((Subject(SubjectKind.COMMAND, command_name(line)),), Access.RUN) if line else None


def fetch_action(url: str | None) -> Action | None:
    if not url:
        return None
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname
    except ValueError:
        return None
    return Action((Subject(SubjectKind.WEB, host),)) if host else None


def headed_spans(
    said: str, heading: re.Pattern[str], kind: SubjectKind, start: int = 0, end: int | None = None
) -> list[Span]:
    """Cut a text at each heading. Each stretch belongs to the subject that its heading's first group names."""
    end = len(said) if end is None else end
    found = list(heading.finditer(said, start, end))
    ends = [*(each.start() for each in found[1:]), end]
    return [Span(each.start(), stop, Subject(kind, each[1])) for each, stop in zip(found, ends, strict=False)]
