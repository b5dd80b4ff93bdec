"""The few columns that a chart of an execution's calls needs, without the cost of whole rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from turnlens.store.db.ids import sibling_id_sql
from turnlens.store.db.models import ExecutionRow
from turnlens.store.db.sql import Db
from turnlens.store.read.lookups import within_ranges
from turnlens.transcript import CallPurpose, Runs, TurnKind


class ChartedCall(NamedTuple):
    number: int
    follows_compaction: bool
    runs: Runs | None
    inherited: bool
    public_id: int
    turn_index: int
    prompt_tokens: int
    unlogged_tokens: int
    context_window: int | None
    cost: float | None
    price_source: str | None
    output_is_lower_bound: bool
    rebuild_tokens: int | None
    tools_no: int | None
    system_no: int | None


async def conversation_calls(db: Db, executions: Sequence[ExecutionRow]) -> list[list[ChartedCall]]:
    where = within_ranges([(each.id_of(each.first_turn_no), each.id_of(each.end_turn_no)) for each in executions])
    owner = sibling_id_sql("id", "execution_no")
    where &= db.among(owner, [each.id for each in executions])
    sql = (
        f"SELECT {owner}, kind, purpose, {', '.join(ChartedCall._fields[2:])} FROM turns WHERE {where.sql} ORDER BY id"
    )
    calls: dict[int, list[ChartedCall]] = {each.id: [] for each in executions}
    compacted = set()
    numbers = dict.fromkeys(calls, 0)
    for execution_id, kind, purpose, runs, inherited, *rest in await db.fetch(sql, where.params):
        numbers[execution_id] += kind == TurnKind.MODEL_CALL
        call = ChartedCall(
            numbers[execution_id], execution_id in compacted, runs and orjson.loads(runs), bool(inherited), *rest
        )
        if kind == TurnKind.COMPACTION or purpose == CallPurpose.COMPACTION:
            compacted.add(execution_id)
        elif purpose == CallPurpose.CONVERSATION and call.prompt_tokens:
            calls[execution_id].append(call)
            compacted.discard(execution_id)
    return list(calls.values())
