"""Tell which fields of a dataclass may hold text."""

from __future__ import annotations

import re
import sys
from dataclasses import Field, fields
from enum import EnumType
from typing import Any

# An annotation made of these names and enums alone holds no text. Any other name may, so no new type is missed.
_TEXTLESS = frozenset({"None", "bool", "int", "float", "list", "tuple", "Choice", "Ranges", "Rates", "Runs"})


def text_fields(cls: type[Any]) -> list[Field[Any]]:
    """The fields that may hold text, themselves or in what they contain."""
    enums = {name for name, value in vars(sys.modules[cls.__module__]).items() if isinstance(value, EnumType)}
    return [field for field in fields(cls) if set(type_names(field)) - _TEXTLESS - enums]


def type_names(field: Field[Any]) -> list[str]:
    """The names in a field's annotation, in order: `list[Json] | None` has three."""
    return re.findall(r"\w+", str(field.type))
