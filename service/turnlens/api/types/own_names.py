"""Tell the names that turnlens gave from those that a log did, so that a client can translate them."""

from collections.abc import Callable
from typing import Any

import strawberry

from turnlens.analysis.profile.subject_table import UNTYPED_SUBAGENT, WITHHELD_NAME
from turnlens.api.fields import field
from turnlens.api.scalars import JSON
from turnlens.subjects import SubjectKind
from turnlens.transcript import Category
from turnlens.wording import OWN_NAMES, SUBJECT_NAMES, Note, name_key, subject_key

# A file or a tool may be called anything, so of these kinds only the names listed are ours.
_NAMED_BY_LOGS: dict[str, tuple[str, ...]] = {
    SubjectKind.FILE: (),
    SubjectKind.COMMAND: (),
    SubjectKind.MCP_SERVER: (),
    SubjectKind.WEB: ("search",),
    SubjectKind.INSTRUCTIONS: ("nested CLAUDE.md",),
    **dict.fromkeys((SubjectKind.TOOL, SubjectKind.SKILL, SubjectKind.SUBAGENT), (UNTYPED_SUBAGENT,)),
}
_LABELLED_BY_LOGS = (Category.TOOL_RESULT, Category.TOOL_SCHEMAS, Category.SKILL)
_PREFIXES = {"tool schema": "name.schema_of", "skill listing": "name.listing_of"}


@strawberry.type(description="A name that turnlens gave, and no log did, for translating it.")
class OwnName:
    template: str = field("A stable key.")
    parameters: JSON = field("The template's values by name. They are log text.")


def of_subject(kind: str | None, name: str) -> Note | None:
    if (plain_key := subject_key(kind or "", name)) in SUBJECT_NAMES:
        return Note(plain_key)
    prefix, _, rest = name.partition(": ")
    if kind == SubjectKind.STARTUP and rest and (key := _PREFIXES.get(prefix.removesuffix("s"))):
        return Note(key, {"name": rest})
    return Note(name_key(name)) if name == WITHHELD_NAME or name in _NAMED_BY_LOGS.get(kind or "", OWN_NAMES) else None


def of_label(category: str, label: str | None) -> Note | None:
    name = (label or "").replace("_", " ")
    return Note(name_key(name)) if name in OWN_NAMES and category not in _LABELLED_BY_LOGS else None


def own_name(of: str, resolver: Callable[..., Any]) -> Any:
    return field(f"Set if turnlens gave the `{of}`. Null if a log did.", resolver)
