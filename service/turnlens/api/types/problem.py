"""Errors and warnings as data."""

import strawberry

from turnlens.api.fields import field


@strawberry.type(description="Something that a person should be told.")
class Problem:
    code: str = field("A stable name in UPPER_SNAKE_CASE, for programs.")
    message: str = field("The cause, and what to do about it. It is plain text, and may hold names from a log.")
