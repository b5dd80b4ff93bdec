"""Ways to declare a field. Each takes a description, since every field has one."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

import strawberry

from turnlens.analysis.identity import format_id
from turnlens.api.context import Info
from turnlens.api.strawberry_internals import describe_enum_values
from turnlens.store.db.models import NumberedRow, SessionRow

E = TypeVar("E", bound=type[Enum])


def field(description: str, resolver: Callable[..., Any] | None = None, *, name: str | None = None) -> Any:
    """A field of an output type. Without a resolver, it is the root's attribute of the same name."""
    if resolver is None:
        return strawberry.field(description=description, name=name)
    return strawberry.field(description=description, name=name, resolver=resolver)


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


def edge(description: str, model: type[NumberedRow], column: str) -> Any:
    """The row of the same session whose number is in one of the root's columns."""

    def resolve(root: NumberedRow, info: Info) -> Any:
        no = getattr(root, column)
        return None if no is None else info.context.loaders.row(model, root.id_of(no))

    return field(description, resolve)


def session_edge(description: str) -> Any:
    def resolve(root: NumberedRow, info: Info) -> Any:
        return info.context.loaders.row(SessionRow, root.session_id)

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
