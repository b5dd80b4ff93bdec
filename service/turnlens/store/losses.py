"""What a stored session has that a new import of it lacks. The store may be the only copy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from turnlens.store.flat import Rows, pick
from turnlens.store.sql import Db, in_session
from turnlens.transcript import Provenance

_TURN_COLUMNS = ("key", "context_provenance", "attempts", "prompt_tokens", "time_to_first_token_ms")
_TOOL_COLUMNS = ("tool_call_id", "result_no")


class Losses(NamedTuple):
    turn_count: int
    detail_count: int  # Captured requests, attempts, usage and tool results.


async def find_losses(db: Db, session_id: int, new: Rows) -> Losses:
    async def stored(table: str, columns: tuple[str, ...]) -> Iterable[Any]:
        where, selected = in_session(session_id), ", ".join(f'"{column}"' for column in columns)
        return await db.fetch(f"SELECT {selected} FROM {table} WHERE {where.sql}", where.params)

    held = _facts(await stored("turns", _TURN_COLUMNS), await stored("tool_calls", _TOOL_COLUMNS))
    lost = held - _facts(pick(new, "turns", *_TURN_COLUMNS), pick(new, "tool_calls", *_TOOL_COLUMNS))
    turn_count = sum(kind == "turn" for kind, _ in lost)
    return Losses(turn_count, len(lost) - turn_count)


def _facts(turns: Iterable[Any], tool_calls: Iterable[Any]) -> set[tuple[str, object]]:
    facts: set[tuple[str, object]] = {("result", call_id) for call_id, result_no in tool_calls if result_no is not None}
    for key, provenance, *details in turns:
        facts.add(("turn", key))
        if provenance == Provenance.CAPTURED:
            facts.add(("capture", key))
        facts.update((name, key) for name, value in zip(_TURN_COLUMNS[2:], details, strict=True) if value is not None)
    return facts
