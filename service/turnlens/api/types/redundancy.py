"""Text that a context carried for nothing new."""

from types import SimpleNamespace
from typing import Annotated

import strawberry

from turnlens.analysis.graph import MessageRecord, Redundancy, TurnRecord
from turnlens.analysis.identity import parse_id
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import BigInt

describe_enum(
    Redundancy,
    "Why a message adds nothing new to a call's input. It has the first reason that fits.",
    "RedundancyReason",
    DUPLICATE="The same text is earlier in the context.",
    SUPERSEDED="A later result in the context has other text for the same lines of the file, or for the same command.",
    CHANGED_SINCE="The file was edited after this read, and not read again.",
)


@strawberry.type(description="The tokens that have one reason.")
class RedundantTokens:
    reason: Redundancy = field("The reason.")
    tokens: BigInt = field("Of a message that read several files, only those of the files that changed.")


@strawberry.type(description="What it cost to carry the text that has one reason, from the call at which it had it.")
class RedundancyCost:
    reason: Redundancy = field("The reason.")
    cost: float | None = field("US dollars. Null if unpriced.")
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.")


async def of_profile(root: ProfileRoot) -> list[SimpleNamespace]:
    totals = await root.totals()
    return [
        SimpleNamespace(
            reason=reason,
            cost=None if totals.cost is None else getattr(totals, f"{reason}_cost"),
            tokens=getattr(totals, f"{reason}_tokens"),
        )
        for reason in Redundancy
    ]


def of_call(root: TurnRecord) -> list[SimpleNamespace]:
    counts = zip(Redundancy, root.redundant_tokens, strict=False)
    return [SimpleNamespace(reason=reason, tokens=tokens) for reason, tokens in counts if tokens]


async def of_message(
    root: MessageRecord, info: Info, call_id: Annotated[strawberry.ID, argument("A call that was sent it.")]
) -> object:
    if not root.marks:
        return None
    call = await info.context.loaders.find_public(TurnRecord, parse_id(call_id) or 0)
    return root.mark_at(call.no) if call and call.session_id == root.session_id else None
