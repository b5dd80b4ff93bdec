"""Read the patches that agents log of the changes that they made."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from turnlens.sources.common.fields import Json, count, json_text, mappings, text, texts
from turnlens.subjects import Edit

_HUNK_HEADING = re.compile(r"^@@ -\d+(?:,\d+)? \+(\d{1,9}).*$", re.MULTILINE)


def as_patch(edits: Iterable[Edit]) -> str | None:
    """The form that `ToolCall.patch` has."""
    listed = list(edits)
    return json_text(listed) if listed else None


def hunk_edit(path: str, lines: list[str], line: int | None = None) -> Edit:
    """Each of `lines` opens with a space, a plus or a minus. Any other is passed over."""
    before = [each[1:] for each in lines if each.startswith((" ", "-"))]
    after = [each[1:] for each in lines if each.startswith((" ", "+"))]
    kept = sum(each.startswith(" ") for each in lines)
    return Edit(path, _joined(before), _joined(after), line, False, len(after) - kept, len(before) - kept)


def _joined(lines: list[str]) -> str:
    """An empty last line needs a break after it, or it would be lost."""
    return "\n".join(lines) + ("\n" if lines[-1:] == [""] else "")


def unified_edits(path: str | None, diff: object) -> Iterator[Edit]:
    """The hunks of one file's unified diff."""
    pieces = _HUNK_HEADING.split(text(diff) or "")[1:]
    if path:
        for start, body in zip(pieces[::2], pieces[1::2], strict=True):
            yield hunk_edit(path, body.split("\n"), max(int(start), 1))


def structured_edits(path: str | None, hunks: object) -> Iterator[Edit]:
    """The hunks in Claude Code's `structuredPatch`."""
    if path:
        for hunk in mappings(hunks):
            yield hunk_edit(path, texts(hunk.get("lines")), _line_of(hunk))


def _line_of(hunk: Json) -> int:
    return min(count(hunk.get("newStart")) or 1, 2**31 - 1)
