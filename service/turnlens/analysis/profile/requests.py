"""Tell from its arguments what a read or a command asks for."""

from __future__ import annotations

import re
from typing import Any

from xxhash import xxh32_intdigest

from turnlens.subjects import Access, Action

Lines = tuple[int, int]

WHOLE_FILE: Lines = (1, 10**9)
_SED_RANGE = re.compile(r"\bsed -n ['\"]?(\d{1,9}),(\d{1,9})p")
_PRINTS_WHOLE = re.compile(r"(?:^|-l?c )(?:cat|nl -ba) [^|;&<>]+$")


def request_of(action: Action, arguments: dict[str, Any]) -> tuple[int | None, Lines | None]:
    """A number that equal requests share, and the lines asked for if it reads one file."""
    command = arguments.get("command") or arguments.get("cmd")
    command = " ".join(map(str, command)) if isinstance(command, list) else str(command or "")
    is_shell = "path" not in arguments and bool(command)  # An editor's `command` is a verb, such as `view`.
    if action.access is Access.READ and len(action.subjects) == 1:
        lines = _lines_printed(command) if is_shell else _lines_asked(arguments)
        if lines:
            return _key(lines), lines
    if is_shell and action.access in (Access.READ, Access.RUN):
        return _key(command, arguments.get("workdir")), None
    return None, None


def _key(*parts: object) -> int:
    return xxh32_intdigest(ascii(parts).encode())


def _lines_printed(command: str) -> Lines | None:
    ranges = _SED_RANGE.findall(command)
    if len(ranges) == 1:
        return int(ranges[0][0]), int(ranges[0][1])
    return WHOLE_FILE if _PRINTS_WHOLE.search(command) else None


def _lines_asked(arguments: dict[str, Any]) -> Lines | None:
    if arguments.get("pages"):
        return None
    match arguments.get("view_range"):
        case [first, last]:
            return _number(first) or 1, _number(last) or WHOLE_FILE[1]
    first, limit = _number(arguments.get("offset") or arguments.get("start_line")) or 1, _number(arguments.get("limit"))
    return first, first + limit - 1 if limit else _number(arguments.get("end_line")) or WHOLE_FILE[1]


def _number(value: object) -> int:
    """A model may write a number as text. Anything else counts as not given."""
    text = str(value)
    return int(text) if text.isdecimal() and len(text) < 10 else 0
