"""A session. The root is a `SessionRow`."""

import strawberry

from turnlens import transcript
from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import BridgeRecord, ExecutionRecord, SkillEventRecord, Status
from turnlens.analysis.measures import TimeSpent
from turnlens.analysis.text import NOTE_LENGTH
from turnlens.api.connections import Connection
from turnlens.api.context import Info
from turnlens.api.fields import field, objects, public_id
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types import scope
from turnlens.api.types.agent_cost import AgentCost, agent_cost, price_advice
from turnlens.api.types.atif import atif
from turnlens.api.types.compaction import Compaction, compactions_of_session
from turnlens.api.types.heir import Heir, heirs
from turnlens.api.types.problem import Problem
from turnlens.api.types.refs import BridgeRef, ExecutionRef, MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.session_file import SessionFile, files
from turnlens.api.types.skill_event import SkillEvent
from turnlens.api.types.stats import SkillStats, ToolStats
from turnlens.api.types.time import TimeBreakdown
from turnlens.api.types.totals import CostShare, Totals
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.read import derived, forks
from turnlens.store.read.lookups import MAX_RANGES
from turnlens.transcript import Source


async def _root_execution(root: SessionRow, info: Info) -> ExecutionRecord:
    return await info.context.loaders.record(ExecutionRecord, first_row_id(root.id))


async def _executions(root: SessionRow, info: Info) -> list[ExecutionRecord]:
    return await info.context.loaders.of_session(ExecutionRecord, root.id)


async def _bridges(root: SessionRow, info: Info) -> list[BridgeRecord]:
    return await info.context.loaders.of_session(BridgeRecord, root.id)


async def _original(root: SessionRow, info: Info) -> SessionRow | None:
    return await info.context.loaders.loader("originals", forks.originals, MAX_RANGES).load(root)


async def _forks(root: SessionRow, info: Info) -> list[SessionRow]:
    return await info.context.loaders.loader("forks", forks.forks, MAX_RANGES).load(root)


async def _unused_skills(root: SessionRow, info: Info) -> list[str] | None:
    used = {event.name for event in await info.context.loaders.of_session(SkillEventRecord, root.id)}
    return root.offered_skills and [name for name in root.offered_skills if name not in used]


async def _time_breakdown(root: SessionRow, info: Info) -> TimeSpent | None:
    return (await _root_execution(root, info)).time


def _subagent_count_certainty(root: SessionRow) -> Certainty:
    return derived.totals(root).coverage.of_subagent_count(root.subagent_count)


@strawberry.type(description="One root conversation with all its subagents.")
class Session:
    id: strawberry.ID = public_id()
    task_id: str = field("The agent's own id for it. It is unique in a store.")
    source: Source = field("The agent that wrote it.")
    agent_name: str | None = field("The agent's name, where `source` is a format that several write. Otherwise null.")
    agent_version: str | None = field("Null if the log does not say.")
    label: str = field(
        "One line to know it by: its title, else the start of its first prompt, else its id.", derived.label
    )
    title: str | None = field("The name that the person or the agent gave it. Null if neither did.")
    query: str | None = field(f"The first thing the person typed, up to {NOTE_LENGTH:,} characters. Null if nothing.")
    project: str | None = field("The folder that the agent worked in. Null if the log does not say.")
    repository: str | None = field(
        "The main folder of the repository that `project` is a checkout of. Null if the log names no folder."
    )
    repository_name: str | None = field("As in `Repository.name`. Null if the log names no folder.")
    git_branch: str | None = field("The branch that it began on. Null if the log does not say.")
    pull_requests: list[str] = field(
        "The URLs that it linked.", lambda root: [each["url"] for each in root.pull_requests]
    )
    user_name: str | None = field("The name given at import. Null if none was.", name="user")
    uploaded_by: str | None = field("The name of the access token that uploaded it. Null if none did.")
    model: str | None = field("The model of most of the main agent's calls. Null if there was no call.")
    models: list[str] = field("Every model called, the most used first.")
    status: Status = field("How it stands at the end of its log.", derived.status)
    start_time: DateTime | None = field("Its first timestamp that is not inherited. Null if it has none.")
    end_time: DateTime | None = field("Its last timestamp. Null if it has none.")
    duration_ms: BigInt | None = field("Milliseconds from start to end, idle time included.")
    time_breakdown: TimeBreakdown | None = field("Where the time went. Null with no timestamps.", _time_breakdown)
    totals: Totals = field("Subagents included: the root's `subtreeTotals`.", derived.totals)
    agent_cost: AgentCost | None = field("The agent's own total. Null if its log has none.", agent_cost)
    price_advice: str | None = field("How to give its unpriced calls a price. Null if it has none.", price_advice)
    subagent_count: int = field("Executions other than the root.")
    subagent_count_certainty: Certainty = field("Of `subagentCount`.", _subagent_count_certainty)
    has_prompt: bool = field("Whether its main agent was asked anything.")
    inherited_turn_count: int = field("Turns that another session paid for, which `totals` leaves out.")
    original: SessionRef | None = field(
        "The session that its log says it was forked from, else the one that paid for its last inherited turn. "
        "Null if there is none in the store.",
        _original,
        name="forkedFrom",
    )
    forked_from: str | None = field("The original's id. Null unless its log names one.", name="forkedFromTaskId")
    forks: list[SessionRef] = objects("The sessions whose `forkedFrom` is this one, oldest first.", _forks)
    heirs: list[Heir] = objects("The forks that would take over its calls if it were deleted.", heirs)
    root_execution: ExecutionRef = field("The main agent.", _root_execution)
    executions: list[ExecutionRef] = objects("The whole tree, each parent before its children.", _executions)
    turns: Connection[TurnRef] = field("The turns of every execution.", scope.turns)
    files: Connection[SessionFile] = field("The files that its agents read and changed, most expensive first.", files)
    tool_calls: Connection[ToolCallRef] = field("The tool calls of every execution.", scope.tool_calls)
    tools: list[ToolStats] = objects("Its use of each tool, most expensive first.", scope.tools)
    skill_events: list[SkillEvent] = objects("The skill events of every execution, in order.", scope.skill_events)
    skills: list[SkillStats] = objects("Its use of each skill, most used first.", scope.skills)
    offered_skills: list[str] | None = field("The skills that its agents were shown. Null if no listing is logged.")
    unused_skills: list[str] | None = field("Those of `offeredSkills` that were never asked for.", _unused_skills)
    compactions: list[Compaction] = objects("Those with a call on each side, in order.", compactions_of_session)
    bridges: list[BridgeRef] = objects("Every dispatch to a subagent.", _bridges)
    cost_breakdown: list[CostShare] = objects(
        "It adds up to `totals.cost`; most expensive first.", scope.cost_breakdown
    )
    context_items: Connection[MessageRef] = field("What its calls carried, most expensive first.", scope.context_items)
    warnings: list[Problem] = field(
        "Gaps in its log.", lambda root: [transcript.Problem.from_stored(warning) for warning in root.warnings]
    )
    skipped_lines: BigInt = field("Lines of its log that could not be read.", name="skippedLineCount")
    masked_secret_count: int | None = field("Different credentials masked at import. Null if masking was off.")
    metadata_only: bool = field("It was imported without text.")
    evicted: bool = field("Some of its text was pruned. Importing its log again restores it.", name="hasEvictedContent")
    atif: str = field("The whole session as an ATIF 1.7 document: JSON text that can be imported again.", atif)
    imported_at: DateTime = field("When it last changed in the store.")
