"""Choose which session pays for a turn that several share. One copy is the owner, and the rest are inherited."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from turnlens.analysis.account import account
from turnlens.analysis.graph import TurnRecord
from turnlens.analysis.measures import add_known
from turnlens.exported_keys import EXPORT_ID_PREFIX, ExportedKey, exported_key
from turnlens.store.db.ids import id_range, number_of, session_id_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.rows import column_of
from turnlens.store.encode.session import EncodedSession
from turnlens.store.read.lookups import by_ids
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.records import RecordReader
from turnlens.store.tables.rows import load_graph, replace_graph


class Holder(NamedTuple):
    """What the choice of an owner needs to know of a copy's session."""

    id: int
    task_id: str
    source: str
    uploaded_by: str | None
    created_at: int | None


class Copy(NamedTuple):
    """One session's copy of a turn."""

    holder: Holder
    turn: TurnRecord

    @property
    def exported(self) -> ExportedKey | None:
        return exported_key(self.holder.source, self.turn.key)


@dataclass(slots=True)
class Heir:
    """A session that would take over some calls if their owner were deleted."""

    session_id: int
    call_count: int = 0
    cost: float | None = None


def in_other_sessions(session_id: int) -> Where:
    return Where("id NOT BETWEEN ? AND ?", id_range(session_id))


async def stored_copies(db: Db, keys: Collection[int], narrowed: Where) -> list[Copy]:
    """The copies that have these `shared_key`s."""
    where = db.among("shared_key", keys) & narrowed
    ids = (
        [turn_id for (turn_id,) in await db.fetch(f"SELECT id FROM turns WHERE {where.sql}", where.params)]
        if keys
        else []
    )
    if not ids:
        return []
    sessions = await by_ids(db, SessionRow, set(map(session_id_of, ids)))
    holders = {each.id: Holder(*(getattr(each, name) for name in Holder._fields)) for each in sessions.values()}
    return [
        Copy(holders[turn.session_id], turn) for turn in (await RecordReader().by_ids(db, TurnRecord, ids)).values()
    ]


def by_key(copies: Iterable[Copy]) -> dict[int, list[Copy]]:
    grouped: defaultdict[int, list[Copy]] = defaultdict(list)
    for copy in copies:
        grouped[copy.turn.shared_key].append(copy)
    return grouped


def choose_owner(copies: list[Copy], uploader: str | None) -> Copy | None:
    """None if each copy was exported as paid for by a session that is not here.

    A turn stays with `uploader`, who had it, so that nobody's upload can change another's figures. Among one
    uploader's copies the rule looks only at the logs, so the order of imports cannot matter.
    """
    payers = [copy for copy in copies if not (copy.exported and copy.exported.inherited)]
    # An export of a session's own log lists the calls that its printed output has only in a remainder.
    whole = {(holder.task_id, holder.uploaded_by) for holder, turn in payers if not turn.call.output_in_remainder}

    def is_outdone_by_export(holder: Holder, turn: TurnRecord) -> bool:
        return turn.call.output_in_remainder and (EXPORT_ID_PREFIX + holder.task_id, holder.uploaded_by) in whole

    def rank(copy: Copy) -> tuple[object, ...]:
        holder, turn = copy
        return (
            holder.uploaded_by != uploader,
            copy.exported is not None,  # Whatever an export says, the log itself comes first.
            turn.copied,
            not turn.call.output_in_remainder,  # It was printed as it was made, and its remainder has the rest of it.
            -(turn.total_tokens or 0),  # A replayed call may have its usage zeroed.
            holder.created_at is None,
            holder.created_at or 0,
            holder.task_id,
            turn.id,
        )

    return min((copy for copy in payers if not is_outdone_by_export(*copy)), key=rank, default=None)


async def set_inherited(db: Db, inherited_by_id: Mapping[int, bool]) -> None:
    """Change stored turns, and total their sessions again."""
    by_session: defaultdict[int, list[int]] = defaultdict(list)
    for turn_id in inherited_by_id:
        by_session[session_id_of(turn_id)].append(turn_id)
    for session_id, turn_ids in by_session.items():
        session = await db.select(SessionRow).get(id=session_id)
        graph = await load_graph(db, session)
        for turn_id in turn_ids:
            graph.turns[number_of(turn_id)].inherited = inherited_by_id[turn_id]
        account(graph)
        await replace_graph(db, session, graph)
        await announce(db, EventKind.SESSION_UPDATED, task_id=session.task_id)


async def repeats_metadata_only(db: Db, new: EncodedSession) -> bool:
    """Whether it is a fork of a session whose text was not to be kept."""
    shared = db.among("shared_key", list(map(column_of("turns", "shared_key"), new.rows["turns"].values())))
    is_original = f"task_id = ? OR id IN (SELECT {session_id_sql('id')} FROM turns WHERE {shared.sql})"
    params = (new.columns["forked_from"], *shared.params)
    return bool(await db.fetch(f"SELECT 1 FROM sessions WHERE metadata_only AND ({is_original}) LIMIT 1", params))


async def successors(db: Db, session: SessionRow) -> list[Copy]:
    """For each turn that a session pays for, the copy that would pay without it."""
    own = in_session(session.id) & Where("NOT inherited")
    keys = {key for (key,) in await db.fetch(f"SELECT shared_key FROM turns WHERE {own.sql}", own.params)}
    grouped = by_key(await stored_copies(db, keys, in_other_sessions(session.id)))
    return list(filter(None, (choose_owner(copies, session.uploaded_by) for copies in grouped.values())))


async def find_heirs(db: Db, session: SessionRow) -> list[Heir]:
    """The sessions that would pay for this one's calls if it were deleted, the most expensive share first."""
    heirs: dict[int, Heir] = {}
    for holder, turn in await successors(db, session):
        if turn.total_tokens is not None:
            heir = heirs.setdefault(holder.id, Heir(holder.id))
            heir.call_count += 1
            heir.cost = add_known(heir.cost, turn.cost)
    return sorted(heirs.values(), key=lambda heir: (-(heir.cost or 0), heir.session_id))
