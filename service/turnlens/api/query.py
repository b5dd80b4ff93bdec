"""The root of queries."""

from types import SimpleNamespace
from typing import Annotated

import strawberry

from turnlens import transcript
from turnlens.analysis import measures
from turnlens.analysis.graph import ExecutionRecord, MessageRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.identity import parse_id
from turnlens.analysis.text import storable
from turnlens.api.connections import After, Before, Connection, First, Last, Paged, page_of_rows
from turnlens.api.context import Info
from turnlens.api.fields import argument, field, objects
from turnlens.api.import_jobs import Job
from turnlens.api.types.call_table import CallTablePage, call_table
from turnlens.api.types.compare import Comparison, TimeSpan, compare, previous_period
from turnlens.api.types.compare_sessions import SessionComparison, compare_sessions
from turnlens.api.types.inputs import Direction, is_descending, session_filter
from turnlens.api.types.log_places import LogPlace, log_places
from turnlens.api.types.message import find_message
from turnlens.api.types.plan_window import PlanRefusal, PlanWindow, plan_refusals, plan_windows
from turnlens.api.types.problem import Problem
from turnlens.api.types.profile import Profile, profile
from turnlens.api.types.refs import ExecutionRef, ImportJobRef, MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.search import SearchHitConnection, search
from turnlens.api.types.selection import During, OfModel, OfModels, Sessions, TimeZone, selection_of, zone_named
from turnlens.api.types.source import SourceInfo, all_sources
from turnlens.api.types.stats import BreakdownRow, SkillStats, ToolStats
from turnlens.api.types.tool_call import find_tool_call
from turnlens.api.types.totals import Totals
from turnlens.api.types.trajectory import Trajectory, TrajectoryRecord, trajectory, trajectory_records
from turnlens.api.types.versions import unchanged_logs
from turnlens.api.types.what_if import WhatIf, standard_what_ifs, what_if, what_ifs
from turnlens.store.db.models import SessionRow
from turnlens.store.read import listings, lookups, skills, tool_figures, usage
from turnlens.store.read.listings import SessionOrder
from turnlens.store.read.tool_figures import Named
from turnlens.store.read.usage import Grouping
from turnlens.transcript import Source

Id = Annotated[strawberry.ID, argument("Its `id`.")]


async def _sessions(
    info: Info,
    first: First = None,
    after: After = None,
    last: Last = None,
    before: Before = None,
    filter: Sessions = None,
    order_by: Annotated[SessionOrder, argument("What to sort by.")] = SessionOrder.START_TIME,
    direction: Direction = None,
) -> Paged:
    listing = listings.sessions(session_filter(filter), order_by.value, is_descending(order_by, direction))
    return await page_of_rows(info, listing, first, after, last, before)


async def _session(
    info: Info, task_id: Annotated[str, argument("Its `taskId`, a start that no other has, or `last`.")]
) -> SessionRow | None:
    loaders = info.context.loaders
    if session := await loaders.session_named(storable(task_id)):
        return session
    try:
        whole_id = await loaders.read(lambda db: lookups.find_task_id(db, task_id))
    except transcript.TurnlensError as error:
        if error.code in ("SESSION_NOT_FOUND", "AMBIGUOUS_SESSION"):
            return None
        raise
    return await loaders.session_named(whole_id)


async def _execution(info: Info, id: Id) -> ExecutionRecord | None:
    return await info.context.loaders.find_public(ExecutionRecord, parse_id(id) or 0)


async def _turn(info: Info, id: Id) -> TurnRecord | None:
    return await info.context.loaders.find_public(TurnRecord, parse_id(id) or 0)


async def _tool_call(info: Info, id: Id) -> ToolCallRecord | None:
    return await find_tool_call(info, id)


async def _input_message(info: Info, id: Id) -> MessageRecord | None:
    return await find_message(info, id)


async def _stats(
    info: Info, filter: Sessions = None, period: During = None, model: OfModel = None, models: OfModels = None
) -> measures.Totals:
    return await info.context.loaders.read(lambda db: usage.total(db, selection_of(filter, period, model, models)))


async def _breakdown(
    info: Info,
    by: Annotated[Grouping, argument("What to group by.")],
    filter: Sessions = None,
    period: During = None,
    model: OfModel = None,
    models: OfModels = None,
    time_zone: TimeZone = "UTC",
) -> list[usage.Group]:
    zone = zone_named(time_zone)
    groups = await info.context.loaders.read(
        lambda db: usage.grouped(db, selection_of(filter, period, model, models), by, zone)
    )
    if by is Grouping.SOURCE:
        for group in groups:
            group.key = Source(group.key or "").name
    return groups


async def _tool_stats(info: Info, filter: Sessions = None, period: During = None) -> list[tool_figures.ToolUse]:
    selection = selection_of(filter, period)
    return await info.context.loaders.read(lambda db: tool_figures.selected_tool_uses(db, selection, Named.TOOL))


async def _mcp_server_stats(info: Info, filter: Sessions = None, period: During = None) -> list[tool_figures.ToolUse]:
    selection = selection_of(filter, period)
    return await info.context.loaders.read(lambda db: tool_figures.selected_tool_uses(db, selection, Named.MCP_SERVER))


async def _skill_stats(info: Info, filter: Sessions = None, period: During = None) -> list[skills.SkillUse]:
    selection = selection_of(filter, period)
    return skills.skill_uses(await info.context.loaders.read(lambda db: skills.selected_skill_events(db, selection)))


async def _facets(info: Info) -> lookups.Facets:
    return await info.context.loaders.read(lookups.facets)


def _watch_problems(info: Info) -> list[transcript.Problem]:
    problems = info.context.service.watch_status.problems
    if info.context.author.is_admin:
        return problems
    # The messages name the server's own folders.
    return [transcript.Problem(each.code, "An admin can see the cause.") for each in problems[:1]]


def _viewer(info: Info) -> SimpleNamespace:
    author = info.context.author
    local = info.context.service.offers_local_logs
    return SimpleNamespace(name=author.name, is_admin=author.is_admin, can_import_local_logs=local)


@strawberry.type(description="A repository, with all its checkouts and worktrees.")
class Repository:
    path: str = field("Its main folder, as in `Session.repository` and a breakdown's key.")
    name: str = field("The name in repositories.toml, else the shortest unique end of its remote or folder.")
    folders: list[str] = field("Where its sessions worked.")
    remotes: list[str] = field("As `host/owner/name`, where a log or a folder names one.")


@strawberry.type(description="The values that the store's sessions can be filtered by, each sorted.")
class SessionFacets:
    users: list[str] = field("For `user`.")
    models: list[str] = field("For `model`.")
    projects: list[str] = field("For `project`.")
    repositories: list[Repository] = field("For `repository`, sorted by name.")
    branches: list[str] = field("For `branch`.")
    sources: list[Source] = field("For `source`.")
    pull_requests: list[str] = field("For `pullRequests`.")
    skills: list[str] = field("For `skills`.")


@strawberry.type(description="Who is asking.")
class Viewer:
    name: str | None = field("The name of the access token. Null where no login is needed.")
    is_admin: bool = field("Whether they may replace and delete sessions that others uploaded.")
    can_import_local_logs: bool = field("Whether the server offers the logs on its own computer.")


def _import_job(info: Info, id: Annotated[strawberry.ID, argument("Its `jobId`.")]) -> Job | None:
    return info.context.service.import_jobs.find(info.context.author.name, id)


_READS = "Reads. Throughout, null means that the log does not say; it never means zero."


@strawberry.type(name="Query", description=_READS)
class StoreQuery:
    """What is answered from the store alone. Agents get no more than this, so nothing here may read a log."""

    sessions: Connection[SessionRef] = field("Newest first, unless another order is asked for.", _sessions)
    session: SessionRef | None = field("Null if the name fits no session, or several.", _session)
    execution: ExecutionRef | None = field("Null if the store has no such execution.", _execution)
    turn: TurnRef | None = field("Null if the store has no such turn.", _turn)
    tool_call: ToolCallRef | None = field("Null if the store has no such tool call.", _tool_call)
    input_message: MessageRef | None = field("Null if the store has no such message any more.", _input_message)
    trajectory: Trajectory | None = field(
        "A session as one ledger. Null if there is no such session or agent.", trajectory
    )
    trajectory_records: list[TrajectoryRecord | None] = objects(
        "Turns and tool calls by id, in the order asked for. Null for one that the store lacks.", trajectory_records
    )
    stats: Totals = field("The totals of the store, or of some of it. Every call counts once.", _stats)
    profile: Profile = field("The same bill by subject: files, commands, MCP servers, instructions and so on.", profile)
    what_if: WhatIf = field("What a selection would have cost under some changes.", what_if)
    what_ifs: list[WhatIf] = objects("One `whatIf` for each set of changes. The sessions are read once.", what_ifs)
    standard_what_ifs: list[WhatIf] = objects(
        "Common changes, each by itself, that would have moved this bill. The largest difference is first.",
        standard_what_ifs,
    )
    compare: Comparison = field("How one selection's bill differs from another's, by subject and by factor.", compare)
    compare_sessions: SessionComparison = field("The steps, tools and texts of two sessions.", compare_sessions)
    previous_period: TimeSpan = field(
        "The period just before another: as many calendar months, or else as long by the clock.", previous_period
    )
    breakdown: list[BreakdownRow] = objects(
        "`stats` in groups: times and sizes in order, anything else most expensive first.", _breakdown
    )
    call_table: CallTablePage = field("One row for each model call or tool call. They add up to `stats`.", call_table)
    tool_stats: list[ToolStats] = objects("The use of each tool across sessions, most expensive first.", _tool_stats)
    mcp_server_stats: list[ToolStats] = objects("The use of each MCP server, most expensive first.", _mcp_server_stats)
    skill_stats: list[SkillStats] = objects("The use of each skill across sessions, most used first.", _skill_stats)
    search: SearchHitConnection = field(
        "Prompts, answers, tool names, arguments, results and skills, in any case. A word matches from its start; "
        "Chinese, Japanese, Korean and Thai match anywhere. By default, the sessions added last come first.",
        search,
    )
    plan_windows: list[PlanWindow] = objects("A subscription's windows, as reported. Newest first.", plan_windows)
    plan_refusals: list[PlanRefusal] = objects("The refusals that are in no window. Newest first.", plan_refusals)
    session_facets: SessionFacets = field("What a session filter can offer.", _facets)
    sources: list[SourceInfo] = field("Every agent whose logs this server can read.", all_sources)


@strawberry.type(description=_READS)
class Query(StoreQuery):
    log_places: list[LogPlace] = objects("Where agents keep logs on this computer. Empty on a team server.", log_places)
    unchanged_logs: list[bool] = field(
        "For each version, whether it is the one last given to `importFiles`, so that it need not be sent again.",
        unchanged_logs,
    )
    import_job: ImportJobRef | None = field(
        "One of your last 20 imports with a `jobId`. Only the process that ran it knows of it. Otherwise null.",
        _import_job,
    )
    watch_problems: list[Problem] = field(
        "What keeps this server's `--watch` from importing now. It keeps trying. Empty if all is well, or if the "
        "server watches nothing. Only an admin is told the cause.",
        _watch_problems,
    )
    viewer: Viewer = field("Who is asking, and what they may do.", _viewer)
