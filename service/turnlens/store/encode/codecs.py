"""How a field of a record is stored in a column, chosen by the field's declared type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import orjson

from turnlens.analysis.graph import Choice, Rates

Column = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Codec:
    """Either function is None where the value stays as it is."""

    encode_column: Callable[[Column], Column] | None = None  # A whole column at once, which is faster than by value.
    decode: Callable[[Any], object] | None = None  # One value that is not null.

    @property
    def is_json(self) -> bool:
        return self.encode_column is _as_json


def plain_value(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


def decode_rates(stored: str) -> Rates:
    return Rates(*orjson.loads(stored))


def _as_json(column: Column) -> Column:
    return tuple([None if value is None else orjson.dumps(value, default=list).decode() for value in column])


def _as_enum_values(column: Column) -> Column:
    stored = {value: plain_value(value) for value in set(column)}
    return tuple(map(stored.__getitem__, column))


_CODECS: dict[object, Codec] = {
    int: Codec(),
    float: Codec(),
    str: Codec(),
    bool: Codec(decode=bool),
    Choice: Codec(_as_enum_values),
    dict: Codec(_as_json, orjson.loads),
    list: Codec(_as_json, orjson.loads),
    Sequence: Codec(_as_json, orjson.loads),
    Rates: Codec(_as_json, decode_rates),
}


def codecs_of(record: type[Any]) -> list[Codec]:
    """One codec for each field of a dataclass, in order. A field of a type that cannot be stored is refused."""
    hints = get_type_hints(record, include_extras=True)
    codecs = []
    for field in fields(record):
        declared = _without_none(hints[field.name])
        codec = _CODECS.get(declared) or _CODECS.get(get_origin(declared))
        if codec is None:
            raise TypeError(f"{record.__name__}.{field.name} is a {declared}. Add that type to _CODECS in {__name__}.")
        codecs.append(codec)
    return codecs


def _without_none(hint: object) -> object:
    if get_origin(hint) not in (Union, UnionType):
        return hint
    others = [member for member in get_args(hint) if member is not NoneType]
    return others[0] if len(others) == 1 else hint
