"""Tell which fields of a struct or a dataclass may hold text."""

from __future__ import annotations

from dataclasses import is_dataclass
from enum import EnumType
from functools import cache
from types import NoneType
from typing import Any, get_args, get_type_hints

from msgspec import Struct


@cache
def has_fields(kind: type) -> bool:
    return is_dataclass(kind) or issubclass(kind, Struct)


@cache
def text_fields(kind: type) -> dict[str, Any]:
    """The names and types of the fields that may hold text, themselves or in what they contain."""
    return {name: hint for name, hint in get_type_hints(kind).items() if _may_hold_text(hint)}


def _may_hold_text(hint: Any) -> bool:
    """Any type that is not known to be free of text may, so that no new one is missed."""
    if members := get_args(hint):
        return any(map(_may_hold_text, members))
    return not (hint in (NoneType, Ellipsis, bool, int, float) or isinstance(hint, EnumType))
