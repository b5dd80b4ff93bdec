"""Cache rebuilds: those of a profile, by cause."""

from typing import Annotated

import strawberry

from turnlens.analysis.graph import RebuildCause, TurnRecord
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import TurnRef
from turnlens.store.read import rebuilds
from turnlens.store.read.rebuilds import CauseSum


async def rebuilds_of_profile(
    root: ProfileRoot, info: Info, cause: Annotated[RebuildCause | None, argument("Only this cause.")] = None
) -> list[CauseSum]:
    return [each for each in await root.read(rebuilds.rebuilds_by_cause) if cause in (None, each.cause)]


async def _turns(root: CauseSum, info: Info, first: First = None, after: After = None) -> Paged:
    paged = page_of_list(info, root.rebuilds, f"rebuilds {root.cause}", first, after, lambda each: each.turn_id)
    info.context.loaders.budget.take_rows(len(paged.nodes))
    paged.nodes = await info.context.loaders.records(TurnRecord, paged.nodes)
    return paged


@strawberry.type(description="The cache rebuilds that have one cause.")
class RebuildsByCause:
    cause: RebuildCause = field("The cause.")
    count: int = field("How many calls paid again.", lambda root: len(root.rebuilds))
    tokens: BigInt = field("The tokens paid for again.")
    extra_cost: float | None = field(
        "US dollars over what reading them from the cache would have cost. Null if none of the calls has a price."
    )
    turns: Connection[TurnRef] = field("The calls, the most expensive rebuild first.", _turns)
