"""Text that the log lacks, known by how much it made a prompt grow."""

from dataclasses import dataclass

import strawberry

from turnlens import runs
from turnlens.analysis.graph import ExecutionRecord, MessageRecord, SubjectRecord, TurnRecord
from turnlens.api.context import Info
from turnlens.api.fields import edge, field
from turnlens.api.scalars import BigInt
from turnlens.api.types.action import subject_id
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import MessageRef, TurnRef
from turnlens.subjects import SubjectKind


@dataclass(frozen=True, slots=True)
class ArrivalRoot:
    message: MessageRecord
    subject: SubjectRecord
    token_count: int


async def arrivals_with(root: MessageRecord, info: Info) -> list[ArrivalRoot]:
    return await _arrivals([root], info)


async def arrivals_in_prompt(root: TurnRecord, info: Info) -> list[ArrivalRoot]:
    if root.runs is None or root.unlogged_tokens is None:
        return []
    loaders, held = info.context.loaders, runs.billed_runs(root)
    loaders.budget.take_values(runs.length(held) // 20)
    sizes = await loaders.sizes(await loaders.record(ExecutionRecord, root.id_of(root.execution_no)))
    ids = [root.id_of(no) for no in runs.numbers(held) if sizes[no].arrived_tokens]
    loaders.budget.take_rows(len(ids))
    return await _arrivals(await loaders.records(MessageRecord, ids), info)


async def _arrivals(messages: list[MessageRecord], info: Info) -> list[ArrivalRoot]:
    """Largest first."""
    found = [(message, subject_no, tokens) for message in messages for subject_no, tokens in message.arrivals or ()]
    subjects = await info.context.loaders.records(SubjectRecord, [message.id_of(no) for message, no, _ in found])
    roots = [ArrivalRoot(message, subject, size) for (message, _, size), subject in zip(found, subjects, strict=True)]
    return sorted(roots, key=lambda root: -root.token_count)


def _carrying_cost(root: ArrivalRoot) -> float | None:
    """It is charged at the same rate for each token as the message that it came with."""
    message = root.message
    if message.carrying_cost is None or not message.token_count:
        return None
    return message.carrying_cost * root.token_count / message.token_count


async def _subject_id(root: ArrivalRoot, info: Info) -> str:
    return await subject_id(root.subject, info)


@strawberry.type(
    description="Text that the log lacks: what a prompt grew by beyond its logged messages. "
    "Its size is worked out from the reported prompt, and its subject is inferred."
)
class Arrival:
    token_count: BigInt = field("Its size in tokens.")
    subject_id: strawberry.ID = field("For `Profile.subject`.", _subject_id)
    subject_kind: SubjectKind = field("UNEXPLAINED if its step had several subjects.", lambda root: root.subject.kind)
    subject_name: str = field("The subject's name. It is log text.", lambda root: root.subject.name)
    own_name: OwnName | None = own_name("subjectName", lambda root: of_subject(root.subject.kind, root.subject.name))
    message: MessageRef = field("The logged message that it came with. They stay in the context equally long.")
    first_call: TurnRef | None = edge("The first call that was sent it.", TurnRecord, "message.first_call_no")
    call_count: int = field(
        "How many calls that this session paid for were sent it.", lambda root: root.message.call_count
    )
    carrying_cost: float | None = field(
        "US dollars that those calls paid for it. Null if none has a price, or if its message has no size.",
        _carrying_cost,
    )
