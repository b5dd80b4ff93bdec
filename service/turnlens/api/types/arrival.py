"""Text that the log lacks, known by how much it made a prompt grow."""

from dataclasses import dataclass

import strawberry

from turnlens import runs
from turnlens.analysis.identity import format_id
from turnlens.api.context import Info
from turnlens.api.fields import field
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import MessageRef, TurnRef
from turnlens.store.db.models import ExecutionRow, MessageRow, SubjectRow, TurnRow
from turnlens.subjects import SubjectKind


@dataclass(frozen=True, slots=True)
class ArrivalRoot:
    message: MessageRow
    subject: SubjectRow
    token_count: int


async def arrivals_with(root: MessageRow, info: Info) -> list[ArrivalRoot]:
    return await _arrivals([root], info)


async def arrivals_in_prompt(root: TurnRow, info: Info) -> list[ArrivalRoot]:
    if root.runs is None or root.unlogged_tokens is None:
        return []
    loaders, held = info.context.loaders, runs.billed_runs(root)
    loaders.budget.take_values(runs.length(held) // 20)
    sizes = await loaders.sizes(await loaders.row(ExecutionRow, root.id_of(root.execution_no)))
    ids = [root.id_of(no) for no in runs.numbers(held) if sizes[no].arrived_tokens]
    loaders.budget.take_rows(len(ids))
    return await _arrivals(await loaders.rows(MessageRow, ids), info)


async def _arrivals(messages: list[MessageRow], info: Info) -> list[ArrivalRoot]:
    """Largest first."""
    found = [(message, subject_no, tokens) for message in messages for subject_no, tokens in message.arrivals or ()]
    subjects = await info.context.loaders.rows(SubjectRow, [message.id_of(no) for message, no, _ in found])
    roots = [ArrivalRoot(message, subject, size) for (message, _, size), subject in zip(found, subjects, strict=True)]
    return sorted(roots, key=lambda root: -root.token_count)


def _carrying_cost(root: ArrivalRoot) -> float | None:
    """It is charged at the same rate for each token as the message that it came with."""
    message = root.message
    if message.carrying_cost is None or not message.token_count:
        return None
    return message.carrying_cost * root.token_count / message.token_count


async def _first_call(root: ArrivalRoot, info: Info) -> TurnRow | None:
    no = root.message.first_call_no
    return None if no is None else await info.context.loaders.row(TurnRow, root.message.id_of(no))


@strawberry.type(
    description="Text that the log lacks: what a prompt grew by beyond its logged messages. "
    "Its size is worked out from the reported prompt, and its subject is inferred."
)
class Arrival:
    token_count: BigInt = field("Its size in tokens.")
    subject_id: strawberry.ID = field("For `Profile.subject`.", lambda root: format_id(root.subject.key))
    subject_kind: SubjectKind = field("UNEXPLAINED if its step had several subjects.", lambda root: root.subject.kind)
    subject_name: str = field("The subject's name. It is log text.", lambda root: root.subject.name)
    message: MessageRef = field("The logged message that it came with. They stay in the context equally long.")
    first_call: TurnRef | None = field("The first call that was sent it.", _first_call)
    call_count: int = field(
        "How many calls that this session paid for were sent it.", lambda root: root.message.call_count
    )
    carrying_cost: float | None = field(
        "US dollars that those calls paid for it. Null if none has a price, or if its message has no size.",
        _carrying_cost,
    )
