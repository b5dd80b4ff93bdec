"""What two sessions did and were told, side by side."""

import asyncio
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import RECORDS, MessageRecord, SessionGraph, ToolCallRecord
from turnlens.analysis.text import text_of
from turnlens.analysis.views import compare_texts
from turnlens.analysis.views.compare_steps import AlignedStep, Presence, align, steps_of
from turnlens.analysis.views.compare_texts import PairedText, TextKind, TextOutcome
from turnlens.analysis.views.compare_uses import UseKind, paired_uses
from turnlens.analysis.views.diffs import unified_diff
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field, objects
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import SessionRef, ToolCallRef
from turnlens.sources.registry import adapter_for
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.read.lookups import find_task_id
from turnlens.store.tables.rows import load_graph
from turnlens.transcript import ContentState, PartKind, Source

describe_enum(Presence, "Which session took a step.", BOTH="Both.", ONLY_A="The first.", ONLY_B="The second.")
describe_enum(
    UseKind,
    "What two sessions' uses can be listed of.",
    TOOL="Calls of each tool, and the cost of carrying their results.",
    SKILL="Uses of each skill, and the cost of carrying it.",
    SUBAGENT="Dispatches of each type of subagent, and the cost of its own calls.",
    FILE="Tool calls on each file, and the cost of carrying it.",
)
describe_enum(
    TextKind,
    "A text that steers a session.",
    PROMPT="All the prompts of the main agent, in order.",
    SKILL="A skill's body, as it was first loaded.",
    INSTRUCTIONS="An instruction file, as it was first sent.",
    SYSTEM_PROMPT="The main agent's first system prompt.",
)
describe_enum(
    TextOutcome,
    "How a text compares.",
    SAME="It is the same.",
    CHANGED="It differs.",
    ONLY_A="Only the first session's log has it.",
    ONLY_B="Only the second session's log has it.",
    UNKNOWN="A log or the store lacks the text.",
)


@dataclass(frozen=True)
class _Sessions:
    a: SessionRow
    b: SessionRow
    graph_a: SessionGraph
    graph_b: SessionGraph

    @cached_property
    def steps(self) -> list[AlignedStep]:
        return align(steps_of(self.graph_a), steps_of(self.graph_b))


@dataclass(frozen=True, slots=True)
class _StepRoot:
    sessions: _Sessions
    step: AlignedStep


def _tool_call(description: str, side: str) -> Any:
    def resolve(root: _StepRoot, info: Info) -> Any:
        step, session = getattr(root.step, side), getattr(root.sessions, side)
        return step and info.context.loaders.record(ToolCallRecord, first_row_id(session.id) + step.tool_call_no)

    return field(description, resolve)


@strawberry.type(description="A tool call that both sessions made, or only one.")
class ComparedStep:
    presence: Presence = field("Which made it.", lambda root: root.step.presence)
    tool_name: str = field("The tool.", lambda root: root.step.likeness.tool_name)
    subjects: list[str] = field("The names of what it acts on. Log text.", lambda root: root.step.likeness.subjects)
    depth: int = field("0 for the main agent, 1 for its subagents, and so on.", lambda root: root.step.likeness.depth)
    number_a: int | None = field(
        "Its place among the steps of `a`, from 1.", lambda root: root.step.a and root.step.a.number
    )
    number_b: int | None = field("The same for `b`.", lambda root: root.step.b and root.step.b.number)
    a: ToolCallRef | None = _tool_call("The first session's call.", "a")
    b: ToolCallRef | None = _tool_call("The second session's call. Its arguments and result may differ.", "b")


@strawberry.type(description="How much one session used something.")
class SessionUse:
    count: int = field("How often. What a fork inherited is not counted.")
    cost: float | None = field("US dollars. 0 if it was not used. Null if unpriced, or if no call carried it.")
    certainty: Certainty = field("Of `cost`.")


@strawberry.type(description="A tool, skill, type of subagent or file in two sessions.")
class ComparedUse:
    name: str = field("It is log text.")
    own_name: OwnName | None = own_name("name", lambda root: of_subject(root.kind, root.name))
    a: SessionUse = field("In the first session.")
    b: SessionUse = field("In the second.")


async def _diff(root: PairedText, info: Info) -> str | None:
    if root.outcome is TextOutcome.SAME:
        return ""
    if root.outcome is TextOutcome.UNKNOWN or (root.a is None and root.b is None):
        return None
    return await info.context.loaders.loader("diffs", _work_out_diffs).load((root.a, root.b))


async def _work_out_diffs(_: Db, pairs: list[tuple[str | None, str | None]]) -> list[str]:
    """As a loader, so that a diff that is shown many times is made once."""
    lines = ([[] if text is None else text.split("\n") for text in pair] for pair in pairs)
    return [await asyncio.to_thread(unified_diff, before, after) for before, after in lines]


@strawberry.type(description="One text in two sessions.")
class ComparedText:
    kind: TextKind = field("What it is.")
    name: str = field("The skill or the file, and otherwise empty. It is log text.")
    outcome: TextOutcome = field("How it compares.")
    diff: str | None = field("A unified diff from `a` to `b`. Empty if they are the same; null if not known.", _diff)


def _steps(
    root: _Sessions,
    info: Info,
    first: First = None,
    after: After = None,
    differing: Annotated[bool, argument("Only those that one session took and the other did not.")] = False,
) -> Paged:
    steps = [step for step in root.steps if step.presence is not Presence.BOTH or not differing]
    return page_of_list(info, steps, f"steps {differing}", first, after, lambda step: _StepRoot(root, step))


def _step_count(description: str, presence: Presence) -> Any:
    return field(description, lambda root: sum(step.presence is presence for step in root.steps))


def _shared_start(root: _Sessions) -> int:
    differing = (index for index, step in enumerate(root.steps) if step.presence is not Presence.BOTH)
    return next(differing, len(root.steps))


def _uses(
    root: _Sessions, info: Info, of: Annotated[UseKind, argument("Of what.")], first: First = None, after: After = None
) -> Paged:
    uses = paired_uses(root.graph_a, root.graph_b, of)
    return page_of_list(info, uses, f"uses {of.name}", first, after)


async def _texts_of(session: SessionRow, graph: SessionGraph, info: Info) -> compare_texts.Texts:
    loaders = info.context.loaders

    async def body(message: MessageRecord) -> str | None:
        """A text that was cut short cannot be said to be the same as another."""
        if message.state != ContentState.AVAILABLE or (message.pack_no is None and message.blob is None):
            return None
        return text_of(await loaders.body(message), PartKind.TEXT)

    places = compare_texts.places_of_texts(graph)
    numbers = sorted({no for message_nos in places.values() for no in message_nos})
    loaders.budget.take_session_rows(len(numbers))
    messages = await loaders.records(MessageRecord, [first_row_id(session.id) + no for no in numbers])
    bodies = dict(zip(numbers, await asyncio.gather(*map(body, messages)), strict=True))
    return compare_texts.texts_of(graph, places, bodies, adapter_for(Source(session.source)).vocabulary)


async def _texts(root: _Sessions, info: Info) -> list[PairedText]:
    a, b = await _texts_of(root.a, root.graph_a, info), await _texts_of(root.b, root.graph_b, info)
    return compare_texts.paired_texts(a, b)


@strawberry.type(description="What two sessions did and were told. `compare` has their bills.")
class SessionComparison:
    a: SessionRef = field("The first session.")
    b: SessionRef = field("The second.")
    steps: Connection[ComparedStep] = field(
        "The tool calls of both, aligned by tool, subject and depth. A subagent's follow the call that started it.",
        _steps,
    )
    shared_start_count: int = field("How many steps are alike before the sessions first part.", _shared_start)
    shared_step_count: int = _step_count("How many steps both took.", Presence.BOTH)
    only_a_step_count: int = _step_count("How many only `a` took.", Presence.ONLY_A)
    only_b_step_count: int = _step_count("How many only `b` took.", Presence.ONLY_B)
    uses: Connection[ComparedUse] = field("Those whose counts differ most come first.", _uses)
    texts: list[ComparedText] = objects("The prompts, skills, instruction files and system prompt.", _texts)


async def _charged_session(name: str, info: Info) -> SessionRow:
    loaders = info.context.loaders
    session = await loaders.session_named(await loaders.read(lambda db: find_task_id(db, name)))
    assert session  # The id was found in the same snapshot.
    await loaders.take_session(session.id, *RECORDS)
    return session


async def _load_graphs(db: Db, sessions: list[SessionRow]) -> list[SessionGraph]:
    return [await load_graph(db, session) for session in sessions]


async def compare_sessions(
    info: Info,
    a: Annotated[str, argument("The first session's `taskId`, or a unique start of it.")],
    b: Annotated[str, argument("The second's.")],
) -> _Sessions:
    first, second = await _charged_session(a, info), await _charged_session(b, info)
    return _Sessions(
        first, second, *await info.context.loaders.loader("graphs", _load_graphs).load_many([first, second])
    )
