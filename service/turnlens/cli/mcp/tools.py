"""The tools. An agent reads each method's docstring and the descriptions of its arguments."""

from typing import Annotated, Any, Literal

from pydantic import Field

from turnlens.api.client import query_store
from turnlens.cli.filters import parse_end, parse_time, session_filter
from turnlens.cli.local_zone import local_zone_name
from turnlens.cli.mcp import answers, schema_text
from turnlens.cli.mcp.answers import DEFAULT_SIZE, as_answer, record, with_texts_cut
from turnlens.reports import plans, profiles, what_if
from turnlens.reports.bill import selection_report
from turnlens.reports.calls import model_call
from turnlens.reports.compare import against_previous, compare_sessions
from turnlens.reports.comparison import change_cells, periods_report, sessions_report
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.search import hits_table, search
from turnlens.reports.session_profile import session_details, session_sections
from turnlens.reports.sessions import ORDERS, SESSION_MCP_KEYS, session_notes, session_row, sessions_table
from turnlens.reports.skills import skill_runs
from turnlens.reports.time import failures, time_spent
from turnlens.reports.totals import TOTALS_MCP_KEYS, totals_cells
from turnlens.reports.turns import CALL_MCP_KEYS, call_cells, session_turns, turns_table
from turnlens.transcript import TurnlensError

_SESSION = "A session's id, a unique start of it, `current` for your own, or `last` for the one that began last."
_CHANGES = (
    'Any of: cacheLifetime ("FIVE_MINUTES", "ONE_HOUR"), compactAt, models [{to, subagentsOnly}], '
    'subjects [{kind: "MCP_SERVER", name, scale}], caps [{tokens, of}].'
)
_CALL_FIELDS = ("model", "createdAt", "latencyMs", "inherited", "error", "cacheRebuild", "content", "toolCalls")
_DIFF_PER_ROW = 60  # Diffs grow and shrink with the lists.

Session = Annotated[str, Field(description=_SESSION)]
OptionalSession = Annotated[str | None, Field(description=_SESSION)]
Since = Annotated[str | None, Field(description="A date, a time, or an age such as 12h or 7d.")]
Until = Annotated[str | None, Field(description="As `since`. A date includes its whole day.")]
Project = Annotated[str | None, Field(description="A repository's short name, or a folder's path.")]
Model = Annotated[str | None, Field(description="A model's whole name.")]
Branch = Annotated[str | None, Field(description="A git branch.")]
PullRequest = Annotated[str | None, Field(description="Its URL, NAME#12 or 12.")]
Limit = Annotated[int, Field(ge=1, le=500, description="The most rows in a list.")]
Offset = Annotated[int, Field(ge=0, description="How many rows to skip.")]
Size = Annotated[int, Field(ge=1000, le=1_000_000, description="The most characters in the answer.")]


class Tools:
    def __init__(self, reports: Reports) -> None:
        self.reports = reports

    async def sessions(
        self,
        text: Annotated[str | None, Field(description="Words of the id, title, first prompt or project.")] = None,
        project: Project = None,
        model: Model = None,
        since: Since = None,
        until: Until = None,
        sort: Literal["time", "cost", "tokens", "duration"] = "time",
        limit: Limit = 20,
        offset: Offset = 0,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """List coding-agent sessions with their cost, the latest or largest first. One under way is RUNNING."""
        chosen = await resolve_project(self.reports, _filter(since, until, project, model) | {"text": text or None})
        wanted = offset + limit + 1
        found = await self.reports.nodes("CliSessions", "sessions", wanted, filter=chosen, orderBy=ORDERS[sort])
        total = (await self.reports.run("CliSessionCount", filter=chosen))["sessions"]["totalCount"]
        return answers.page(sessions_table([*map(session_row, found)]), offset, limit, max_chars, total=total)

    async def profile(
        self,
        session: OptionalSession = None,
        project: Project = None,
        model: Model = None,
        branch: Branch = None,
        pull_request: PullRequest = None,
        since: Since = None,
        until: Until = None,
        limit: Limit = 15,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """What was spent and on what: files, commands, MCP servers, skills, instructions and cache rebuilds.

        With no arguments it covers the whole store. `model`, `since` and `until` count only those calls.
        """
        chosen, about, notes = _filter(since, until, project, model) | _work_on(branch, pull_request), {}, []
        if session:
            task_id = await self.reports.task_id(session)
            chosen["taskIds"] = [task_id]
            whole = (await self.reports.run("CliShow", taskId=task_id))["session"]
            about["session"], notes = record(session_row(whole), SESSION_MCP_KEYS), session_notes(whole)
        found = await profiles.profile(self.reports, await profiles.selection_of(self.reports, chosen), limit)
        about["totals"] = record(totals_cells(found["totals"]), TOTALS_MCP_KEYS)
        shares = {"sharesAreOf": "tokens" if found["totals"]["ranksByTokens"] else "cost"}
        report = [*selection_report(found), *notes]
        if session and chosen.keys() == {"taskIds"}:
            report += session_sections(await session_details(self.reports, task_id, limit))
        return answers.fitted(lambda count: about | shares | as_answer(report, count), limit, max_chars)

    async def work(
        self,
        show: Literal["time", "failures", "skills"] = "time",
        name: Annotated[str | None, Field(description="Part of a failed command's name, or one skill.")] = None,
        session: OptionalSession = None,
        project: Project = None,
        branch: Branch = None,
        pull_request: PullRequest = None,
        since: Since = None,
        until: Until = None,
        limit: Limit = 8,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """Running and waiting time by command, tool and hook; what failed and why; or what a skill's runs cost."""
        selection = await self._selection(session, _filter(since, until, project) | _work_on(branch, pull_request))
        if show == "time":
            _, report = await time_spent(self.reports, selection, limit)
        else:
            _, report = await (failures if show == "failures" else skill_runs)(self.reports, selection, name, limit)
        return answers.fitted(lambda count: as_answer(report, count), limit, max_chars)

    async def what_if(
        self,
        changes: Annotated[dict[str, Any] | None, Field(description=_CHANGES)] = None,
        session: OptionalSession = None,
        project: Project = None,
        model: Model = None,
        branch: Branch = None,
        pull_request: PullRequest = None,
        since: Since = None,
        until: Until = None,
        limit: Limit = 5,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """What the same work would have cost under other settings. With no `changes`, it tries the standard ones."""
        selection = await self._selection(
            session, _filter(since, until, project, model) | _work_on(branch, pull_request)
        )
        if changes:
            _, report = await what_if.replay(self.reports, selection, changes, limit)
        else:
            _, report = await what_if.standard(self.reports, selection)
        return answers.fitted(lambda count: as_answer(report, count), limit, max_chars)

    async def compare(
        self,
        a: OptionalSession = None,
        b: OptionalSession = None,
        since: Since = None,
        until: Until = None,
        project: Project = None,
        model: Model = None,
        limit: Limit = 10,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """Compare sessions `a` and `b`, or else the period from `since` with the one before it.

        Every change is b less a. Of two periods, b is the later.
        """
        if a and b and not any((since, until, project, model)):
            found = await compare_sessions(self.reports, a, b, limit)
            report = sessions_report(found, limit)
        elif since and not (a or b):
            selection = await profiles.selection_of(self.reports, _filter(since, until, project, model))
            found = await against_previous(self.reports, selection, limit, local_zone_name() or "UTC")
            report = periods_report(found)
        else:
            raise TurnlensError("BAD_REQUEST", "Give either two sessions as `a` and `b`, or a period with `since`.")
        return answers.fitted(lambda count: _compared(found, count) | as_answer(report, count), limit, max_chars)

    async def limits(
        self,
        window: Annotated[str | None, Field(description="A window's id, for the sessions and subjects in it.")] = None,
        user: Annotated[str | None, Field(description="Only this user's windows.")] = None,
        limit: Annotated[int, Field(ge=1, le=100, description="The most rows in a list.")] = 10,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """How much of a subscription's five-hour and weekly windows is used, when they reset, and what used them."""
        found = await plans.limits(self.reports, window, None, user, limit)
        listing = plans.windows_report(found)
        opened = {each["id"]: plans.window_report(each, {}, with_levels=bool(window)) for each in found["opened"]}

        def build(count: int) -> Json:
            return as_answer(listing, count) | {"inside": {key: as_answer(each, count) for key, each in opened.items()}}

        return answers.fitted(build, limit, max_chars)

    async def search(
        self,
        text: Annotated[str, Field(description='Words, each matched from its start, and "quoted phrases".')],
        session: OptionalSession = None,
        project: Project = None,
        since: Since = None,
        until: Until = None,
        role: Literal["user", "assistant", "tool", "context"] | None = None,
        sort: Annotated[
            Literal["added", "newest", "best"], Field(description="`added` lists the sessions stored last first.")
        ] = "added",
        limit: Limit = 15,
        offset: Offset = 0,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """Find words in the prompts, answers, tool calls and skills of sessions, and sessions by title or id."""
        chosen, roles = _filter(since, until, project), [role] if role else []
        found = await search(
            self.reports,
            text,
            names=[session] if session else [],
            chosen=chosen,
            roles=roles,
            sort=sort,
            limit=offset + limit + 1,
        )
        about: Json = {"note": found.note} if found.note else {}
        if found.sessions and not offset:
            about["sessions"] = found.sessions[:limit]
        return answers.page(hits_table(found.hits), offset, limit, max_chars, **about)

    async def turns(
        self,
        session: Session = "last",
        call: Annotated[int | None, Field(ge=1, description="Only this model call, with its text and tools.")] = None,
        agent: Annotated[int, Field(ge=0, description="Whose `call` it is. 0 is the main agent.")] = 0,
        limit: Limit = 30,
        offset: Offset = 0,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """List a session's prompts and model calls with their cost and tools, or read one call in full."""
        task_id = await self.reports.task_id(session)
        if call:
            found = await model_call(self.reports, task_id, call, agent)
            whole = record(call_cells(found), CALL_MCP_KEYS) | {name: found[name] for name in _CALL_FIELDS}
            return answers.fitted(lambda _: {"taskId": task_id} | whole, 1, max_chars)
        table = turns_table(*await session_turns(self.reports, task_id, offset + limit + 1))
        return answers.page(table, offset, limit, max_chars, taskId=task_id, total=table.row_count)

    async def query(
        self,
        query: Annotated[str, Field(description="Such as `{ stats { cost certainty { cost } } }`.")],
        variables: dict[str, Any] | None = None,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """Run a GraphQL query on the store. Mutations are refused. The `schema` tool gives the types and fields."""
        response = await query_store(self.reports.service, query, variables)
        if response["data"] is None:
            messages = " ".join(error["message"] for error in response["errors"])
            raise TurnlensError("BAD_REQUEST", messages)
        return answers.fitted(lambda _: response, 1, max_chars)

    async def schema(
        self,
        types: Annotated[list[str] | None, Field(description="Names of types, such as Session or Turn.")] = None,
        descriptions: Annotated[bool, Field(description="Also say what each of their fields means.")] = False,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """The GraphQL schema for `query`: the root and the names of all types, or the fields of some types."""
        text = schema_text.of_types(types, descriptions) if types else schema_text.overview()
        advice = "…\nAsk for fewer types, or raise max_chars."
        return text if len(text) <= max_chars else text[: max_chars - len(advice)] + advice

    async def _selection(self, session: str | None, chosen: Json) -> Json:
        task_ids = {"taskIds": [await self.reports.task_id(session)]} if session else {}
        return await profiles.selection_of(self.reports, chosen | task_ids)


def _compared(found: Json, count: int) -> Json:
    """The two sides, the difference, and the diffs of their texts."""
    answer = {}
    for name in ("a", "b"):
        side = found[name] | found[name].get("session", {}) | totals_cells(found[name]["totals"])
        answer[name] = record(side, ("taskId", "label", "period", *TOTALS_MCP_KEYS))
    answer |= record(change_cells(found, found["costChange"], found["tokenChange"]), ("costChange", "tokenChange"))
    return answer | {"texts": with_texts_cut(found["texts"], _DIFF_PER_ROW * count)} if "texts" in found else answer


def _filter(since: str | None, until: str | None, project: str | None, model: str | None = None) -> Json:
    period = {"since": parse_time(since) if since else None, "until": parse_end(until) if until else None}
    return session_filter(period | {"projects": (project,) if project else (), "models": (model,) if model else ()})


def _work_on(branch: str | None, pull_request: str | None) -> Json:
    return session_filter(
        {"branches": (branch,) if branch else (), "pull_requests": (pull_request,) if pull_request else ()}
    )
