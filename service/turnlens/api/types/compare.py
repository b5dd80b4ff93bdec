"""Two selections, and how the second differs from the first."""

import time
from dataclasses import dataclass
from typing import Annotated

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.identity import format_id
from turnlens.analysis.views import compare_periods
from turnlens.analysis.views.compare import Difference, Factor, FactorChange, Side
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field, objects
from turnlens.api.profiles import ProfileRoot, certainty_of
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types.inputs import Period
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.profile import Profile, SubjectOrder
from turnlens.api.types.selection import SelectionInput, TimeZone, zone_named
from turnlens.store.read.subjects import SubjectSum
from turnlens.store.read.usage import count_sessions_with_calls
from turnlens.subjects import SubjectKind
from turnlens.transcript import TurnlensError
from turnlens.wording import Note

_COST_CHANGE = "US dollars, `b` less `a`. Null while a call on either side has no price."

describe_enum(
    Factor,
    "What a bill is made of. It is the product of the first four, plus what cache rebuilds added.",
    SESSIONS="Sessions that made a call which logged usage.",
    CALLS_PER_SESSION="Such calls in a session, on average.",
    PROMPT_SIZE="Prompt tokens in a call, on average.",
    TOKEN_PRICE="US dollars for each prompt token, with output and fees and without rebuilds. It moves with the model, "
    "the share that was cached and the amount of output.",
    REBUILDS="Cache rebuilds. Their part of the difference is the change in their extra cost.",
)


@dataclass(frozen=True, slots=True)
class _ComparisonRoot:
    a: ProfileRoot
    b: ProfileRoot
    difference: Difference


@dataclass(frozen=True, slots=True)
class _Change:
    named_by: ProfileRoot
    subject: SubjectSum
    cost_a: float | None
    cost_b: float | None
    certainty_a: Certainty
    certainty_b: Certainty
    tokens_a: int
    tokens_b: int
    cost_change: float | None
    token_change: int | None


async def _name(root: _Change) -> str:
    return (await root.named_by.name_of(root.subject)).name


async def _own_name(root: _Change) -> Note | None:
    return of_subject(root.subject.kind, await _name(root))


async def _repository(root: _Change) -> str | None:
    return (await root.named_by.name_of(root.subject)).repository


@strawberry.type(description="What one subject cost on each side.")
class SubjectChange:
    id: strawberry.ID = field("The `id` of the `Subject`.", lambda root: format_id(root.subject.subject_key))
    kind: SubjectKind = field("What it is.", lambda root: root.subject.kind)
    name: str = field("As in `Subject.name`. It is log text.", _name)
    own_name: OwnName | None = own_name("name", _own_name)
    repository: str | None = field("The folder that `name` is relative to. Null if it is not.", _repository)
    cost_a: float | None = field("US dollars. 0 where the subject does not occur on that side. Null if unpriced.")
    cost_b: float | None = field("The same for `b`.")
    certainty_a: Certainty = field("Of `costA`.")
    certainty_b: Certainty = field("Of `costB`.")
    tokens_a: BigInt = field("Tokens, counted once for each call that was sent them.")
    tokens_b: BigInt = field("The same for `b`.")
    cost_change: float | None = field(_COST_CHANGE)
    token_change: BigInt | None = field("`b` less `a`. Null if a side's tokens are unknown.")


@strawberry.type(name="FactorChange", description="One factor's part of the difference.")
class FactorChangeType:
    factor: Factor = field("Which.")
    a: float | None = field("Its value in `a`. Null if there is nothing to average, or a price is unknown.")
    b: float | None = field("The same for `b`.")
    cost_change: float | None = field(f"{_COST_CHANGE} Also null if a side has a cost and no prompt tokens.")
    prompt_token_change: float | None = field("Its part of the difference in prompt tokens. Null if that is unknown.")


def _cost_in(side: Side, subject: SubjectSum | None) -> tuple[float | None, Certainty]:
    if subject is None:
        return 0, Certainty.EXACT
    return subject.cost, certainty_of(subject.kind, subject.cost, side.totals)


async def _all_changes(root: _ComparisonRoot) -> list[_Change]:
    of_a = {each.subject_key: each for each in await root.a.subjects()}
    of_b = {each.subject_key: each for each in await root.b.subjects()}
    difference, changes = root.difference, []
    for key, subject in (of_a | of_b).items():
        a, b = of_a.get(key), of_b.get(key)
        (cost_a, certainty_a), (cost_b, certainty_b) = _cost_in(difference.a, a), _cost_in(difference.b, b)
        tokens_a, tokens_b = (each.tokens if each else 0 for each in (a, b))
        changes.append(
            _Change(
                named_by=root.b if b else root.a,
                subject=subject,
                cost_a=cost_a,
                cost_b=cost_b,
                certainty_a=certainty_a,
                certainty_b=certainty_b,
                tokens_a=tokens_a,
                tokens_b=tokens_b,
                cost_change=difference.of_costs(cost_a, cost_b),
                token_change=difference.of_tokens(tokens_a, tokens_b),
            )
        )
    return changes


async def _changes(
    root: _ComparisonRoot,
    info: Info,
    first: First = None,
    after: After = None,
    order_by: Annotated[SubjectOrder, argument("Whose change to sort by.")] = SubjectOrder.COST,
) -> Paged:
    by_tokens = order_by is SubjectOrder.TOKENS or (order_by is SubjectOrder.SHARE and root.difference.ranks_by_tokens)

    def rank(change: _Change) -> tuple[float, float, int]:
        cost, tokens = abs((change.cost_b or 0) - (change.cost_a or 0)), abs(change.tokens_b - change.tokens_a)
        return (
            (-tokens, -cost, change.subject.subject_key) if by_tokens else (-cost, -tokens, change.subject.subject_key)
        )

    changes = sorted(await _all_changes(root), key=rank)
    return page_of_list(info, changes, f"changes {order_by.name}", first, after)


async def _factors(root: _ComparisonRoot, info: Info) -> list[FactorChange]:
    return root.difference.factors()


def _cost_change(root: _ComparisonRoot) -> float | None:
    difference = root.difference
    return difference.of_costs(difference.a.totals.cost, difference.b.totals.cost)


def _token_change(root: _ComparisonRoot) -> int | None:
    difference = root.difference
    return difference.of_tokens(difference.a.totals.total_tokens, difference.b.totals.total_tokens)


@strawberry.type(description="Two bills, and how the second differs from the first. A side with no calls cost nothing.")
class Comparison:
    a: Profile = field("The first: the earlier period, or the run before a change.")
    b: Profile = field("The second.")
    cost_change: float | None = field(_COST_CHANGE, _cost_change)
    cost_certainty: Certainty = field(
        "Of every `costChange`. It is ESTIMATED if either side is a lower bound or an estimate.",
        lambda root: root.difference.cost_certainty,
    )
    token_change: BigInt | None = field("All tokens, `b` less `a`. Null if a side's are unknown.", _token_change)
    token_certainty: Certainty = field("Of every change in tokens.", lambda root: root.difference.token_certainty)
    ranks_by_tokens: bool = field(
        "The difference in cost is unknown, so go by tokens.", lambda root: root.difference.ranks_by_tokens
    )
    changes: Connection[SubjectChange] = field(
        "Largest change first, up or down. All of them add up to the difference between the totals.", _changes
    )
    factors: list[FactorChangeType] = objects(
        "They add up to `costChange`. Each of those that multiply gets its effect averaged over every order of "
        "changing them, which is its Shapley value.",
        _factors,
    )


async def _side(profile: ProfileRoot) -> Side:
    return Side(await profile.totals(), await profile.read(count_sessions_with_calls))


async def compare(
    info: Info,
    a: Annotated[SelectionInput, argument("What to compare with.")],
    b: Annotated[SelectionInput, argument("What to compare.")],
) -> _ComparisonRoot:
    first, second = (ProfileRoot(info.context.loaders, x.chosen()) for x in (a, b))
    return _ComparisonRoot(first, second, Difference(await _side(first), await _side(second)))


@strawberry.type(description="A stretch of time.")
class TimeSpan:
    since: DateTime = field("The start, which is included.")
    until: DateTime = field("The end, which is not.")


def previous_period(
    period: Annotated[Period, argument("It needs a `since`. With no `until`, it ends now.")],
    time_zone: TimeZone = "UTC",
) -> compare_periods.Span:
    until = time.time_ns() // 1_000_000 if period.until is None else period.until
    if period.since is None or period.since >= until:
        raise TurnlensError("BAD_ARGUMENT", "To have a previous period, a period needs a start that is before its end.")
    zone = zone_named(time_zone)
    try:
        return compare_periods.previous_period(period.since, until, zone)
    except (ValueError, OverflowError, OSError):
        raise TurnlensError("BAD_ARGUMENT", "The period is too long to have a previous one. Shorten it.") from None
