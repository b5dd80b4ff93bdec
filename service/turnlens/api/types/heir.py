"""What deleting a session would pass on to its forks. The root is an `ownership.Heir`."""

import strawberry

from turnlens.analysis.graph import TurnRecord
from turnlens.api.context import Info
from turnlens.api.fields import field, session_edge
from turnlens.api.types.refs import SessionRef
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.write import ownership


async def heirs(root: SessionRow, info: Info) -> list[ownership.Heir]:
    async def load(db: Db, sessions: list[SessionRow]) -> list[list[ownership.Heir]]:
        return [await ownership.find_heirs(db, session) for session in sessions]

    await info.context.loaders.take_session(root.id, TurnRecord)
    return await info.context.loaders.loader("heirs", load).load(root)


@strawberry.type(description="A session that has copies of another's calls, and would be charged for them without it.")
class Heir:
    session: SessionRef = session_edge("The fork.")
    call_count: int = field("The model calls that it would take over.")
    cost: float | None = field("What the priced ones cost, in US dollars. Null if none has a price.")
