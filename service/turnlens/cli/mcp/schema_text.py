"""The schema of the `query` tool, in a form small enough for an agent to read."""

from __future__ import annotations

import re
from functools import cache

from graphql import GraphQLNamedType, build_schema, print_type

from turnlens.api.building import store_schema
from turnlens.transcript import TurnlensError

_DESCRIPTION = re.compile(r'""".*?"""', re.DOTALL)


@cache
def _types() -> dict[str, GraphQLNamedType]:
    types = build_schema(store_schema().as_str()).type_map
    hidden = ("String", "Int", "Float", "Boolean", "ID")
    return {name: each for name, each in types.items() if name not in hidden and not name.startswith("__")}


def _compact(name: str) -> str:
    words = " ".join(_DESCRIPTION.sub("", print_type(_types()[name])).split())
    return words.replace(": ", ":").replace("( ", "(").replace(" )", ")")


def whole() -> str:
    return "\n".join(map(_compact, _types()))


def overview() -> str:
    return f"{_compact('Query')}\n\nAsk for the fields of any of these in `types`: {' '.join(_types())}"


def of_types(names: list[str], with_descriptions: bool) -> str:
    if unknown := [name for name in names if name not in _types()]:
        raise TurnlensError("BAD_REQUEST", f"There is no type {unknown[0]}. Leave out `types` to list them.")
    return "\n".join(print_type(_types()[name]) if with_descriptions else _compact(name) for name in names)
