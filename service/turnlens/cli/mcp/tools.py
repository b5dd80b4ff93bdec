"""The tools. An agent reads each method's docstring and the descriptions of its arguments."""

from typing import Annotated, Any, Literal

from pydantic import Field

from turnlens.api.client import execute
from turnlens.cli.filters import parse_end, parse_time, session_filter
from turnlens.cli.local_zone import local_zone_name
from turnlens.cli.mcp import answers, rows, schema_text
from turnlens.cli.mcp.answers import DEFAULT_SIZE, Json
from turnlens.cli.mcp.comparisons import comparison
from turnlens.cli.output.summary import gap_lines
from turnlens.reports import profiles
from turnlens.reports.calls import model_call
from turnlens.reports.compare import against_previous, compare_sessions
from turnlens.reports.operations import Reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.search import search
from turnlens.transcript import TurnlensError

_SESSION = "A session's id, a unique start of it, or `last` for the one that began last."
_ORDERS = {"time": "START_TIME", "cost": "COST", "tokens": "TOKENS", "duration": "DURATION"}

Session = Annotated[str, Field(description=_SESSION)]
OptionalSession = Annotated[str | None, Field(description=_SESSION)]
Since = Annotated[str | None, Field(description="A date, a time, or an age such as 12h or 7d.")]
Until = Annotated[str | None, Field(description="As `since`. A date includes its whole day.")]
Project = Annotated[str | None, Field(description="A repository's short name, or a folder's path.")]
Model = Annotated[str | None, Field(description="A model's whole name.")]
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
        chosen = await resolve_project(self.reports, _filter(since, until, text=text, project=project, model=model))
        wanted = offset + limit + 1
        found = await self.reports.nodes("CliSessions", "sessions", wanted, filter=chosen, orderBy=_ORDERS[sort])
        total = (await self.reports.run("CliSessionCount", filter=chosen))["sessions"]["totalCount"]
        return answers.page("sessions", [*map(rows.session_row, found)], offset, limit, max_chars, total=total)

    async def profile(
        self,
        session: OptionalSession = None,
        project: Project = None,
        model: Model = None,
        since: Since = None,
        until: Until = None,
        limit: Limit = 15,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """What was spent and on what: files, commands, MCP servers, skills, instructions and cache rebuilds.

        With no arguments it covers the whole store. `model`, `since` and `until` count only those calls.
        """
        chosen, about = _filter(since, until, project=project, model=model), {}
        if session:
            task_id = await self.reports.task_id(session)
            chosen["taskIds"] = [task_id]
            whole = (await self.reports.run("CliShow", taskId=task_id))["session"]
            about = {"session": rows.session_row(whole) | {"notes": list(gap_lines(whole))}}
        found = await profiles.profile(self.reports, await profiles.selection_of(self.reports, chosen), limit)
        return answers.fitted(lambda count: about | rows.bill(found, count), limit, max_chars)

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
        elif since and not (a or b):
            selection = await profiles.selection_of(self.reports, _filter(since, until, project=project, model=model))
            found = await against_previous(self.reports, selection, limit, local_zone_name() or "UTC")
        else:
            raise TurnlensError("BAD_REQUEST", "Give either two sessions as `a` and `b`, or a period with `since`.")
        return answers.fitted(lambda count: comparison(found, count), limit, max_chars)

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
        chosen, roles = _filter(since, until, project=project), [role] if role else []
        found = await search(
            self.reports, text, session=session, chosen=chosen, roles=roles, sort=sort, limit=offset + limit + 1
        )
        about: Json = {"note": found.note} if found.note else {}
        if found.sessions and not offset:
            about["sessions"] = found.sessions[:limit]
        return answers.page("hits", [*map(rows.hit_row, found.hits)], offset, limit, max_chars, **about)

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
            whole = rows.whole_call(await model_call(self.reports, task_id, call, agent))
            return answers.fitted(lambda _: {"taskId": task_id} | whole, 1, max_chars)
        head = (await self.reports.run("CliShow", taskId=task_id))["session"]
        agents = {execution["id"]: number for number, execution in enumerate(head["executions"])}
        turns = await self.reports.nodes("CliTurns", "session.turns", offset + limit + 1, taskId=task_id)
        # A running session may have gained an agent between the two reads.
        listed = [rows.turn_row(turn, agents.setdefault(turn["execution"]["id"], len(agents))) for turn in turns]
        return answers.page(
            "turns", listed, offset, limit, max_chars, taskId=task_id, total=head["turns"]["totalCount"]
        )

    async def query(
        self,
        query: Annotated[str, Field(description="Such as `{ stats { cost certainty { cost } } }`.")],
        variables: dict[str, Any] | None = None,
        max_chars: Size = DEFAULT_SIZE,
    ) -> str:
        """Run a GraphQL query. Mutations are refused. The `schema` tool gives the types and their fields."""
        response = await execute(self.reports.service, query, variables, read_only=True)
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


def _filter(since: str | None, until: str | None, **others: str | None) -> Json:
    period = {"since": parse_time(since) if since else None, "until": parse_end(until) if until else None}
    return session_filter(period | {name: value or None for name, value in others.items()})
