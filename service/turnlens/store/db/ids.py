"""How a row's id is made from its session and its number, in Python and in SQL.

A session's rows have the ids `session id * 2**24 + number`. So they lie together in every table, a session is read or
deleted as one range of the primary key, and a `_no` column turns into an id by addition, with no index or join.
"""

from __future__ import annotations

from turnlens.limits import MAX_SESSION_ROWS


def first_row_id(session_id: int) -> int:
    """The id of the session's row number 0, in any table."""
    return session_id * MAX_SESSION_ROWS


def id_range(session_id: int) -> tuple[int, int]:
    """The first and last id that a session's rows can have."""
    return first_row_id(session_id), first_row_id(session_id + 1) - 1


def session_id_of(row_id: int) -> int:
    return row_id // MAX_SESSION_ROWS


def number_of(row_id: int) -> int:
    """The row's position among its session's rows, which is what a `_no` column holds."""
    return row_id % MAX_SESSION_ROWS


def sibling_id(row_id: int, no: int) -> int:
    """The id of the same session's row with that number, in any table."""
    return row_id - row_id % MAX_SESSION_ROWS + no


# The same as SQL expressions. Each argument is a column name or an expression of ours, never user input.


def first_row_id_sql(session_id: str) -> str:
    return f"({session_id}) * {MAX_SESSION_ROWS}"


def session_id_sql(row_id: str) -> str:
    return f"{row_id} / {MAX_SESSION_ROWS}"


def number_sql(row_id: str) -> str:
    return f"{row_id} % {MAX_SESSION_ROWS}"


def sibling_id_sql(row_id: str, no: str) -> str:
    return f"{row_id} - {number_sql(row_id)} + {no}"
