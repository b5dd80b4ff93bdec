"""Choose which session pays for a turn that several share. One copy is the owner, and the rest are inherited."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

from turnlens.analysis.account import account
from turnlens.analysis.totals import add_known
from turnlens.exported_keys import ExportedKey, exported_key
from turnlens.store.db.ids import first_row_id, id_range, number_of, session_id_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.columns import Row, differing_nos, picker
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph, replace_graph

# While these columns of a turn stay the same, so does its claim to be the owner.
_CLAIM = ("key", "copied", "total_tokens", "output_in_remainder")


class _Copy(NamedTuple):
    """One session's copy of a turn."""

    turn_id: int
    session_id: int
    task_id: str
    uploaded_by: str | None
    log_created_at: int | None
    copied: bool
    inherited: bool
    total_tokens: int | None
    output_in_remainder: bool
    cost: float | None
    exported: ExportedKey | None  # Set if the session was imported from an export.


@dataclass(slots=True)
class Heir:
    """A session that would take over some calls if their owner were deleted."""

    session_id: int
    call_count: int = 0
    cost: float | None = None


class Claimant(NamedTuple):
    """A session that is about to be written."""

    session_id: int
    task_id: str
    uploaded_by: str | None
    log_created_at: int | None


@dataclass(slots=True)
class Claim:
    flipped_nos: list[int] = field(default_factory=list)  # The claimant's turns that change sides.
    displaced: list[int] = field(default_factory=list)  # The ids of other sessions' turns that change sides.
    rival_turn_ids: list[int] = field(default_factory=list)


def turns_at_stake(new: Sequence[Row], stored: Sequence[Row]) -> tuple[dict[int, Row], dict[int, Row]]:
    """The new and the stored turns, by number, whose owner or price may change. The others have the row they had."""
    key_of = picker("turns", "key")
    keys = {key_of(new[no]) for no in differing_nos(new, stored)}
    keys.update(key_of(stored[no]) for no in differing_nos(stored, new))

    def with_those_keys(turns: Sequence[Row]) -> dict[int, Row]:
        return dict(compress(enumerate(turns), map(keys.__contains__, map(key_of, turns))))

    return with_those_keys(new), with_those_keys(stored)


async def claim_turns(
    db: Db, claimant: Claimant, source: str, new: Mapping[int, Row], stored: Mapping[int, Row], began_alike: bool
) -> Claim:
    """Choose the owner of some of a session's turns, before its `new` rows replace its `stored` ones.

    Only a turn's owner is a rival, since every other copy has already lost to it. So the work does not grow with the
    number of forks. A turn stays with the uploader who had it, so that nobody's upload can change another's figures.
    `began_alike` says that the log still has the time of creation that is stored.
    """
    turns = list(map(picker("turns", *_CLAIM, "inherited", "record_id"), new.values()))
    unchanged = {turn[:-2] for turn in turns if began_alike and not turn[-2]}
    owned = (turn[1:] for turn in map(picker("turns", "inherited", *_CLAIM), stored.values()) if not turn[0])
    given_up = {turn[0] for turn in owned if turn not in unchanged}
    counts = Counter(turn[0] for turn in turns)
    others = Where("turns.id NOT BETWEEN ? AND ?", id_range(claimant.session_id))
    copies = await _copies(db, counts.keys(), others & Where("inherited = FALSE"))
    copies |= await _copies(db, given_up, others)

    # An export can state any price, so it never sets the price of another session.
    claim = Claim(rival_turn_ids=[copy.turn_id for listed in copies.values() for copy in listed if not copy.exported])
    for no, (key, copied, total_tokens, in_remainder, inherited, record_id) in zip(new, turns, strict=True):
        if key in copies or counts[key] > 1 or inherited:
            turn_id, exported = first_row_id(claimant.session_id) + no, exported_key(source, record_id)
            copies[key].append(_Copy(turn_id, *claimant, copied, inherited, total_tokens, in_remainder, None, exported))
    for listed in copies.values():
        holders = (each for each in listed if not each.inherited and each.session_id != claimant.session_id)
        owner = _owner(listed, next(holders, claimant).uploaded_by)
        for copy in (each for each in listed if each.inherited == (each is owner)):
            if copy.session_id == claimant.session_id:
                claim.flipped_nos.append(number_of(copy.turn_id))
            else:
                claim.displaced.append(copy.turn_id)
    return claim


async def owned_keys(db: Db, session_id: int) -> set[int]:
    where = in_session(session_id)
    return {
        key for (key,) in await db.fetch(f'SELECT "key" FROM turns WHERE NOT inherited AND {where.sql}', where.params)
    }


async def hand_over(db: Db, keys: Collection[int], uploader: str | None) -> None:
    """Give each turn whose owner was deleted to one of its copies."""
    owners = (_owner(copies, uploader) for copies in (await _copies(db, keys)).values())
    await flip(db, [owner.turn_id for owner in owners if owner])


async def flip(db: Db, turn_ids: Collection[int]) -> None:
    """Make these turns inherited if they were not, and the reverse, and total their sessions again."""
    by_session: defaultdict[int, list[int]] = defaultdict(list)
    for turn_id in turn_ids:
        by_session[session_id_of(turn_id)].append(number_of(turn_id))
    for session_id, turn_nos in by_session.items():
        session = await db.select(SessionRow).get(id=session_id)
        graph = await load_graph(db, session)
        for no in turn_nos:
            graph.turns[no].inherited = not graph.turns[no].inherited
        account(graph)
        await replace_graph(db, session, graph)
        await announce(db, EventKind.SESSION_UPDATED, task_id=session.task_id)


async def find_heirs(db: Db, session: SessionRow) -> list[Heir]:
    """The sessions that would pay for this one's calls if it were deleted, the most expensive share first."""
    heirs: dict[int, Heir] = {}
    others = Where("turns.id NOT BETWEEN ? AND ?", id_range(session.id))
    for copies in (await _copies(db, await owned_keys(db, session.id), others)).values():
        owner = _owner(copies, session.uploaded_by)
        if owner and owner.total_tokens is not None:
            heir = heirs.setdefault(owner.session_id, Heir(owner.session_id))
            heir.call_count += 1
            heir.cost = add_known(heir.cost, owner.cost)
    return sorted(heirs.values(), key=lambda heir: (-(heir.cost or 0), heir.session_id))


def _owner(copies: list[_Copy], uploader: str | None) -> _Copy | None:
    """Choose the copy that pays. None if each was exported as paid for by a session that is not here.

    Among one uploader's copies the rule looks only at the logs, so the order of imports cannot matter.
    """
    return min(
        (copy for copy in copies if not (copy.exported and copy.exported.inherited)),
        default=None,
        key=lambda copy: (
            copy.uploaded_by != uploader,
            copy.exported is not None,  # Whatever an export says, the log itself comes first.
            copy.copied,
            not copy.output_in_remainder,  # It was printed as it was made, and its remainder has the rest of it.
            -(copy.total_tokens or 0),  # A replayed call may have its usage zeroed.
            copy.log_created_at is None,
            copy.log_created_at or 0,
            copy.task_id,
            copy.turn_id,
        ),
    )


async def _copies(db: Db, keys: Collection[int], narrowed: Where | None = None) -> defaultdict[int, list[_Copy]]:
    """The stored copies of each turn that has any."""
    by_key: defaultdict[int, list[_Copy]] = defaultdict(list)
    if not keys:
        return by_key
    where = db.among('turns."key"', keys) & (narrowed or Where())
    rows = await db.fetch(
        'SELECT turns."key", turns.id, sessions.id, task_id, uploaded_by, sessions.created_at, copied, inherited, '
        "turns.total_tokens, output_in_remainder, turns.cost, sessions.source, record_id "
        f"FROM turns JOIN sessions ON sessions.id = {session_id_sql('turns.id')} "
        f"WHERE {where.sql}",
        where.params,
    )
    for key, *columns, source, record_id in rows:
        by_key[key].append(_Copy._make([*columns, exported_key(source, record_id)]))
    return by_key
