"""What each compaction took away, and what was read again."""

from dataclasses import dataclass
from types import SimpleNamespace

import strawberry

from turnlens.analysis.graph import MessageRecord, SessionGraph, ToolCallRecord, TurnRecord
from turnlens.analysis.profile import compactions
from turnlens.analysis.profile.subject_table import WITHHELD_NAME
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import field, objects
from turnlens.api.scalars import BigInt
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import ToolCallRef, TurnRef
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.tables.rows import load_graph
from turnlens.subjects import SubjectKind


@dataclass(frozen=True, slots=True)
class _Root:
    graph: SessionGraph
    compaction: compactions.Compaction
    read_again: list[ToolCallRecord]


async def compactions_of_session(root: SessionRow, info: Info) -> list[_Root]:
    loaders = info.context.loaders
    await loaders.take_session(root.id, TurnRecord, MessageRecord)
    graph = await loaders.read(lambda db: load_graph(db, root))
    for no, turn in enumerate(graph.turns):
        turn.id = first_row_id(root.id) + no
    for no, call in enumerate(graph.tool_calls):
        call.id = first_row_id(root.id) + no
    return [
        _Root(graph, each, [graph.tool_calls[no] for no in compactions.read_again(graph, each)])
        for each in compactions.compactions_of(graph)
    ]


def _subjects(root: _Root, info: Info, first: First = None, after: After = None) -> Paged:
    rows = [
        SimpleNamespace(
            kind=kind, name=WITHHELD_NAME if name.startswith(WITHHELD_NAME) else name, before=old, after=new
        )
        for (kind, name), (old, new) in compactions.tokens_by_subject(root.graph, root.compaction).items()
        if old or new
    ]
    rows.sort(key=lambda row: -max(row.before, row.after))
    return page_of_list(info, rows, "compacted", first, after)


async def _read_again(root: _Root, info: Info) -> list[ToolCallRecord]:
    return root.read_again


def _read_again_cost(root: _Root) -> float | None:
    return None if root.compaction.after.cost is None else sum(call.carrying_cost or 0 for call in root.read_again)


@strawberry.type(description="One subject's tokens on each side of a compaction.")
class CompactedSubject:
    kind: SubjectKind = field("As in `Subject.kind`.")
    name: str = field("As in `Subject.name`. It is log text.")
    own_name: OwnName | None = own_name("name", lambda root: of_subject(root.kind, root.name))
    before: BigInt = field("In the last prompt with the whole history.")
    after: BigInt = field("In the first prompt without it.")


@strawberry.type(description="A summary that took the place of an agent's history.")
class Compaction:
    before: TurnRef = field("The last call with the whole history.", lambda root: root.compaction.before)
    after: TurnRef = field("The first call without it.", lambda root: root.compaction.after)
    subjects: Connection[CompactedSubject] = field("Largest first. They add up to the two prompts.", _subjects)
    read_again: list[ToolCallRef] = objects(
        "The reads, until the next compaction, of lines that it dropped.", _read_again
    )
    read_again_tokens: BigInt = field(
        "The tokens of their results.", lambda root: sum(call.result_tokens or 0 for call in root.read_again)
    )
    read_again_cost: float | None = field("US dollars for carrying those. Null if unpriced.", _read_again_cost)
