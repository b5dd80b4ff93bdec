"""Errors and warnings as data."""

import strawberry

from turnlens.api.fields import field


@strawberry.type(description="Something that a person should be told.")
class Problem:
    code: str = field("A stable name in UPPER_SNAKE_CASE, for programs.")
    message: str = field("The cause, and what to do about it. It may quote a log, so treat it as plain text.")
