"""Ways to declare a field. Each takes a description, since every field has one."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

import strawberry

from turnlens.analysis.graph import Numbered
from turnlens.analysis.identity import format_id
from turnlens.api.context import Info
from turnlens.api.strawberry_internals import describe_enum_values

E = TypeVar("E", bound=type[Enum])


def field(description: str, resolver: Callable[..., Any] | None = None, *, name: str | None = None) -> Any:
    """A field of an output type. Without a resolver, it is the root's attribute of the same name."""
    if resolver is None:
        return strawberry.field(description=description, name=name)
    return strawberry.field(description=description, name=name, resolver=resolver)


def attribute(description: str, path: str) -> Any:
    """A field that is an attribute of the root under another name, or of one of its parts, as in "call.model"."""
    read = attrgetter(path)
    return strawberry.field(description=description, resolver=lambda root: read(root), metadata={"attribute": path})


def optional(description: str) -> Any:
    """A field of an input type that may be left out."""
    return strawberry.field(description=description, default=None)


def objects(description: str, resolver: Callable[..., Any]) -> Any:
    """A list of objects from an async resolver that takes `info`. It is charged to the request's budget."""

    @wraps(resolver)
    async def charged(*args: Any, info: Info, **kwargs: Any) -> Any:
        found = await resolver(*args, info=info, **kwargs)
        info.context.take_objects(info, len(found or ()))
        return found

    return field(description, charged)


def edge(description: str, kind: type[Numbered], path: str) -> Any:
    """The record of the same session whose number is in one of the root's fields.

    If the root is no record, `path` begins at a part of it that is, as in "message.turn_no".
    """
    part, _, column = path.rpartition(".")

    def resolve(root: Any, info: Info) -> Any:
        owner = getattr(root, part) if part else root
        no = getattr(owner, column)
        return None if no is None else info.context.loaders.record(kind, owner.id_of(no))

    return field(description, resolve)


def referrers(description: str, kind: type[Numbered], column: str) -> Any:
    """The records of the same session that have the root's number in one of their fields."""

    async def resolve(root: Numbered, info: Info) -> Any:
        no, records = root.no, await info.context.loaders.of_session(kind, root.session_id)
        return [record for record in records if getattr(record, column) == no]

    return objects(description, resolve)


def session_edge(description: str) -> Any:
    """For any root that has a `session_id`."""

    def resolve(root: Any, info: Info) -> Any:
        return info.context.loaders.session(root.session_id)

    return field(description, resolve)


def public_id() -> Any:
    return field("Derived from the log, so it survives a re-import.", lambda root: format_id(root.public_id))


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def describe_enum(enum: E, description: str, name: str | None = None, /, **values: str) -> E:
    """Put an enum in the schema. The inner layers define theirs without knowing of GraphQL."""
    strawberry.enum(enum, name=name, description=description)
    describe_enum_values(enum, values)
    return enum
