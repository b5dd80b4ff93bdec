"""Hold a session that is about to be written against the store, so that its rows are written once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import BridgeRecord, SessionGraph, TurnRecord
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.rows import Row, changed_rows, column_of
from turnlens.store.encode.session import EncodedSession
from turnlens.store.encode.settlement import Price, Settlement
from turnlens.store.write.ownership import Copy, Holder, by_key, choose_owner, in_other_sessions, stored_copies

_key_of, _is_inherited, _cost_of = (column_of("turns", name) for name in ("shared_key", "inherited", "cost"))


class Settled(NamedTuple):
    settlement: Settlement
    others: dict[int, bool]  # By their ids, whether other sessions' turns are now inherited, where that changes.


async def settle(db: Db, holder: Holder, new: EncodedSession, stored: EncodedSession | None) -> Settled:
    """Only a turn's owner is a rival, since every other copy has already lost to it.

    So the work grows with what has changed, and not with the session or with the number of its forks.
    """
    began_alike = stored is not None and stored.columns["created_at"] == holder.created_at
    new_rows, old_rows = new.rows["turns"], stored.rows["turns"] if stored else {}
    if began_alike:
        new_rows, old_rows = _at_stake(new_rows, old_rows)
    given_up = {_key_of(row) for row in old_rows.values() if not _is_inherited(row)}
    counts, elsewhere = Counter(map(_key_of, new_rows.values())), in_other_sessions(holder.id)
    rivals = await stored_copies(db, counts.keys() - given_up, elsewhere & Where("inherited = FALSE"))
    rivals += await stored_copies(db, given_up, elsewhere)

    costs = {_key_of(row): _cost_of(row) for row in new_rows.values()}
    repriced = [no for no, row in old_rows.items() if _cost_of(row) not in (None, costs.get(_key_of(row)))]
    earlier = list(stored.records(TurnRecord, repriced).values()) if stored else []
    in_question = {turn.shared_key for turn in (*earlier, *(copy.turn for copy in rivals))}
    # A followed session comes with its last settlement, which may be out of date.
    in_question |= {_key_of(row) for row in new_rows.values() if _is_inherited(row)}
    nos = [no for no, row in new_rows.items() if (key := _key_of(row)) in in_question or counts[key] > 1]
    turns = new.records(TurnRecord, nos)
    for no, turn in turns.items():
        turn.id = first_row_id(holder.id) + no

    changes = _changes_of_owner([*rivals, *(Copy(holder, turn) for turn in turns.values())], holder)
    own = {no: changes.pop(turn.id) for no, turn in turns.items() if turn.id in changes}
    # An export can state any price, so it never sets the price of another session.
    priced = sorted((copy.turn for copy in rivals if not copy.exported), key=lambda turn: not turn.inherited)
    prices = _kept_prices(turns, [*priced, *earlier])
    return Settled(Settlement(own, prices, _kept_bridge_ids(new, stored) if stored else {}), changes)


def _at_stake(new: Mapping[int, Row], old: Mapping[int, Row]) -> tuple[dict[int, Row], dict[int, Row]]:
    """The new and the old rows of the turns whose owner or price may change. The others are as they were."""
    keys = {_key_of(row) for rows in (changed_rows(new, old), changed_rows(old, new)) for row in rows.values()}
    in_new, in_old = ({no: row for no, row in rows.items() if _key_of(row) in keys} for rows in (new, old))
    return in_new, in_old


def _changes_of_owner(copies: list[Copy], writing: Holder) -> dict[int, bool]:
    changes: dict[int, bool] = {}
    for same in by_key(copies).values():
        holders = (each.holder for each in same if not each.turn.inherited and each.holder != writing)
        owner = choose_owner(same, next(holders, writing).uploaded_by)
        changes |= {each.turn.id: each is not owner for each in same if each.turn.inherited == (each is owner)}
    return changes


def _kept_prices(turns: Mapping[int, TurnRecord], stored: Collection[TurnRecord]) -> dict[int, Price]:
    """A call keeps its first known price, in every session that has a copy of it. An estimate can still be replaced.

    Of the `stored` turns that were priced by the same facts, the last decides.
    """
    known = {_priced_by(turn): turn for turn in stored if turn.cost is not None}
    kept = {}
    for no, turn in turns.items():
        old = known.get(_priced_by(turn))
        if old and old.cost != turn.cost and (turn.cost is None or old.price_source is not PriceSource.ESTIMATE):
            kept[no] = Price(old.cost, old.rates, old.price_source, old.long_context)
    return kept


def _priced_by(turn: TurnRecord) -> tuple[object, ...]:
    call, usage = turn.call, turn.usage
    tokens = usage.input, usage.output, usage.reasoning, usage.cache_read, usage.cache_write, usage.cache_write_1h
    return turn.shared_key, call.model, turn.prompt_tokens, tokens, call.web_searches, call.logged_cost, call.is_batch


def _kept_bridge_ids(new: EncodedSession, stored: EncodedSession) -> dict[int, int]:
    """A dispatch keeps the id that it was stored with, however ids are made now."""
    if not (lost := set(stored.rows["bridges"].values()) - set(new.rows["bridges"].values())):
        return {}
    old_graph, graph, kept = stored.graph(), new.graph(), {}
    known = {bridge.public_id for bridge in old_graph.bridges}
    unclaimed = {no: _origin(graph, bridge) for no, bridge in enumerate(graph.bridges) if bridge.public_id not in known}
    for bridge in (each for each in old_graph.bridges if (each.public_id,) in lost):
        call_id, child = _origin(old_graph, bridge)
        # The subagent's trace may have arrived since.
        same = (no for no, own in unclaimed.items() if own[0] == call_id and child in (None, own[1]))
        if (no := next(same, None)) is not None:
            del unclaimed[no]
            kept[no] = bridge.public_id
    return kept


def _origin(graph: SessionGraph, bridge: BridgeRecord) -> tuple[str | None, str | None]:
    """The id of the tool call that made a dispatch, and the key of the execution that it started."""
    call_no, child_no = bridge.tool_call_no, bridge.response_execution_no
    call_id = None if call_no is None else graph.tool_calls[call_no].call_id
    return call_id, None if child_no is None else graph.executions[child_no].key
