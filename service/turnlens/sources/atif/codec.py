"""Write a piece of a transcript as JSON, and read it back from JSON that cannot be trusted.

msgspec follows the piece's own fields, so a new fact is exported and checked with no change here. Only the fields
that hold other pieces, the *links*, are given by the caller.
"""

from __future__ import annotations

from typing import TypeVar

import msgspec

from turnlens.sources.common.fields import Json

Kind = TypeVar("Kind", bound=msgspec.Struct)

_COUNTS, _TIMES, _EXIT_CODES = range(2**40), range(253_370_764_800_000), range(-(2**31), 2**32)
_LARGEST_FLOAT = 1e12


class InvalidExtra(Exception):
    """`extra.turnlens` is not what this release writes."""


def require(condition: object) -> None:
    if not condition:
        raise InvalidExtra


def encode(piece: msgspec.Struct, **links: object) -> Json:
    """The fields that do not have their default value. Each link is written as it is given, unless it is `None`."""
    # The hook is for a stored session's texts, which may be of a subclass of `str`.
    written = msgspec.to_builtins(msgspec.structs.replace(piece, **links), enc_hook=str.__str__)
    return {name: value for name, value in written.items() if value is not None}


def decode(kind: type[Kind], written: object, **links: object) -> Kind:
    """Make a piece from what `encode` wrote, and from its links. Unknown keys are passed over."""
    if not isinstance(written, dict):
        raise InvalidExtra
    try:
        piece = msgspec.convert(written | links, kind)
    except msgspec.ValidationError:
        raise InvalidExtra from None
    _check_numbers(encode(piece, **dict.fromkeys(links)))
    return piece


def _check_numbers(value: object, name: str = "") -> None:
    """Sums of them must fit 64 bits, and times must be dates."""
    if isinstance(value, dict):
        for key, each in value.items():
            _check_numbers(each, name if name == "parameters" else key)
    elif isinstance(value, list | tuple):
        for each in value:
            _check_numbers(each, name)
    elif isinstance(value, float):
        require(0 <= value < _LARGEST_FLOAT)
    elif isinstance(value, int):
        may_be_time = name.endswith(("_at", "_ms")) or name in ("at", "as_of", "parameters")
        require(value in (_TIMES if may_be_time else _EXIT_CODES if name == "exit_code" else _COUNTS))
