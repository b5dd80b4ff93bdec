"""Errors, warnings and context notes as data."""

import strawberry

from turnlens.api.fields import field
from turnlens.api.scalars import JSON

_PARAMETERS = (
    "The template's values by name: numbers, and plain text that may come from a log. "
    "If there is a `place`, show it before the sentence."
)


@strawberry.type(description="Something that a person should be told.")
class Problem:
    code: str = field("A stable name in UPPER_SNAKE_CASE, for programs.")
    message: str = field("The cause, and what to do about it. It is plain text, and may hold names from a log.")
    template: str | None = field("A stable key for the sentence, for translating it. If null, show `message`.")
    parameters: JSON = field(_PARAMETERS)


@strawberry.type(description="A sentence, such as one reason why a call's input is less exact than it could be.")
class ContextNote:
    message: str = field("It in English.")
    template: str = field("A stable key for the sentence, for translating it.")
    parameters: JSON = field(_PARAMETERS)
