"""The changes that `whatIf` takes."""

import strawberry

from turnlens.analysis.replay import changes
from turnlens.analysis.replay.changes import CacheLifetime
from turnlens.api.fields import describe_enum, field, optional
from turnlens.api.types.inputs import check_lists
from turnlens.subjects import SubjectKind
from turnlens.transcript import TurnlensError

_LARGEST_SCALE = 100

describe_enum(
    CacheLifetime,
    "How long a prompt stays cached.",
    FIVE_MINUTES="Five minutes.",
    ONE_HOUR="An hour, at a higher rate.",
)


@strawberry.input(description="Another model for some calls. The first change that fits a call decides.")
class ModelChange:
    to: str = field("The other model. It must have a price.")
    subagents_only: bool | None = optional("Only for subagents' calls.")
    subagent_type: str | None = optional("Only for the calls of subagents of this type.")
    only: str | None = optional("Only for calls to a model whose name holds this, such as `opus`.")


@strawberry.input(description="Another size for a subject, in every call that carried it.")
class SubjectChangeInput:
    kind: SubjectKind = field("As in `Subject.kind`.")
    name: str = field("As in `Subject.name`.")
    scale: float = field(f"0 removes it, and 0.5 halves it. At most {_LARGEST_SCALE}.")
    repository: str | None = optional("Only in this repository. By default, in any.")


@strawberry.input(description="A largest size for each result.")
class ResultCap:
    tokens: int = field("That size.")
    of: str | None = optional("Only for the tool, command or MCP server of this name.")


@strawberry.input(description="They apply together. With none, `cost` equals `billed`.")
class Changes:
    cache_lifetime: CacheLifetime | None = optional("For the providers that offer a choice.")
    models: list[ModelChange] | None = optional("Other models.")
    subjects: list[SubjectChangeInput] | None = optional("Other sizes of subjects.")
    caps: list[ResultCap] | None = optional("Largest sizes of tool results.")
    compact_at: int | None = optional("Compact before a prompt would pass this many tokens.")
    summary_tokens: int | None = optional("The size of each summary. By default, that of the store's own.")


def changes_of(given: Changes) -> changes.Changes:
    check_lists(given.models, given.subjects, given.caps)
    sizes = [given.summary_tokens or 0, *(cap.tokens for cap in given.caps or ())]
    if min(sizes) < 0 or (given.compact_at is not None and given.compact_at < 1):
        raise TurnlensError("BAD_ARGUMENT", "A size cannot be negative, and a compaction point must be above 0.")
    if not all(0 <= each.scale <= _LARGEST_SCALE for each in given.subjects or ()):
        raise TurnlensError("BAD_ARGUMENT", f"A scale must be from 0 to {_LARGEST_SCALE}.")
    return changes.Changes(
        given.cache_lifetime,
        tuple(changes.ModelChange(**vars(each)) for each in given.models or ()),
        tuple(changes.SubjectChange(**vars(each)) for each in given.subjects or ()),
        tuple(changes.ResultCap(**vars(each)) for each in given.caps or ()),
        given.compact_at,
        given.summary_tokens,
    )
