"""Write the dataclasses of a transcript as JSON, and read them back from JSON that cannot be trusted.

Reading follows the type annotations, so a new field of a transcript is exported and checked with no change here.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from turnlens.sources.common.fields import Json
from turnlens.transcript import Message

Item = TypeVar("Item")
_Reader = Callable[[Any, Sequence[Message]], Any]

_COUNTS, _TIMES, _EXIT_CODES = range(2**40), range(253_370_764_800_000), range(-(2**31), 2**32)
_LARGEST_FLOAT = 1e12


class InvalidExtra(Exception):
    """`extra.turnlens` is not what this release writes."""


def require(condition: object) -> None:
    if not condition:
        raise InvalidExtra


def numbered(items: Sequence[Item], number: object) -> Item:
    if type(number) is not int or not 0 <= number < len(items):
        raise InvalidExtra
    return items[number]


def encode(record: Any, number_of: Callable[[Message], int], *, but: Collection[str] = ()) -> Json:
    """The fields that do not have their default value. A message is written as its number."""

    def plain(value: Any) -> Any:
        if isinstance(value, Message):
            return number_of(value)
        if isinstance(value, list | tuple):
            return [plain(each) for each in value]
        return encode(value, number_of) if is_dataclass(value) else value

    values = ((field, getattr(record, field.name)) for field in fields(record) if field.name not in but)
    return {field.name: plain(value) for field, value in values if value != field.default and value != []}


def decode(kind: type[Item], written: object, messages: Sequence[Message], **given: Any) -> Item:
    """Make a dataclass from what `encode` wrote, apart from the `given` fields. Unknown keys are passed over."""
    if not isinstance(written, dict):
        raise InvalidExtra
    for name, annotation, is_required in _fields_of(kind):  # type: ignore[arg-type]  # A class is hashable.
        if name not in given and name in written:
            given[name] = _reader(annotation, name)(written[name], messages)
        require(name in given or not is_required)
    return kind(**given)


@cache
def _fields_of(kind: Any) -> list[tuple[str, Any, bool]]:
    hints = get_type_hints(kind)
    return [(each.name, hints[each.name], each.default is each.default_factory is MISSING) for each in fields(kind)]


@cache
def _reader(annotation: Any, name: str) -> _Reader:
    """A function that checks a value of the field called `name`, and converts it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is UnionType and NoneType in arguments:
        present = _reader(arguments[0], name)
        return lambda value, messages: None if value is None else present(value, messages)
    if origin is dict:  # The parameters of a warning or a note.
        return lambda value, _: _parameters(value)
    if origin in (list, Sequence) or Ellipsis in arguments:
        item, collect = _reader(arguments[0], name), list if origin is list else tuple
        return lambda value, messages: collect(item(each, messages) for each in _of_type(value, list))
    if origin is tuple:
        return _tuple_reader(arguments, tuple, name)
    if hasattr(annotation, "_fields"):  # A named tuple.
        return _tuple_reader(tuple(get_type_hints(annotation).values()), annotation._make, name)
    if annotation is Message:
        return lambda value, messages: numbered(messages, value)
    if isinstance(annotation, type) and is_dataclass(annotation):
        return lambda value, messages: decode(annotation, value, messages)
    if isinstance(annotation, EnumType):
        members: Mapping[str, Any] = annotation.__members__
        by_value = {member.value: member for member in members.values()}
        return lambda value, _: by_value[_among(_of_type(value, str), by_value)]
    if annotation is int:
        allowed = _TIMES if name.endswith(("at", "_ms", "as_of")) else _EXIT_CODES if name == "exit_code" else _COUNTS
        return lambda value, _: _among(_of_type(value, int), allowed)
    if annotation is float:
        return lambda value, _: _amount(value)
    return lambda value, _: _of_type(value, annotation)


def _tuple_reader(annotations: tuple[Any, ...], collect: Callable[[Any], Any], name: str) -> _Reader:
    readers = [_reader(annotation, name) for annotation in annotations]

    def read(value: Any, messages: Sequence[Message]) -> Any:
        require(len(_of_type(value, list)) == len(readers))
        return collect([reader(each, messages) for reader, each in zip(readers, value, strict=True)])

    return read


def _of_type(value: Any, kind: type) -> Any:
    require(type(value) is kind)
    return value


def _among(value: Item, allowed: Collection[Item]) -> Item:
    require(value in allowed)
    return value


def _amount(value: Any) -> float:
    require(type(value) in (int, float) and 0 <= value < _LARGEST_FLOAT)
    return float(value)


def _parameters(value: Any) -> Json:
    require(all(type(each) is str or (type(each) is int and each in _TIMES) for each in _of_type(value, dict).values()))
    return dict(value)
