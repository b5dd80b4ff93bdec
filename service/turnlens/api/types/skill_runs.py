"""The work that was done under each skill."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from typing import Annotated, Any

import strawberry

from turnlens.analysis import measures
from turnlens.analysis.graph import TurnRecord
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, edge, field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import DateTime
from turnlens.api.types.refs import SessionRef, TurnRef
from turnlens.api.types.stats import FailureMessage, Spread
from turnlens.api.types.time import TimeBreakdown
from turnlens.api.types.totals import Totals
from turnlens.store.read import skills
from turnlens.store.read.tool_figures import Failure, commonest_first


@dataclass(slots=True)
class _Group:
    name: str
    version: str | None
    uses: list[skills.SkillRun]
    filters: list[str]
    versions: list["_Group"] = dataclass_field(default_factory=list)

    @property
    def runs(self) -> list[skills.SkillRun]:
        return [each for each in self.uses if each.totals.model_call_count or each.totals.missing_trace_count]

    @property
    def totals(self) -> measures.Totals:
        return measures.Totals.sum(each.totals for each in self.uses)

    @property
    def failures(self) -> list[Failure]:
        messages = Counter(each.use.failure for each in self.uses if each.use.success is False)
        return commonest_first(Failure(message, times, None) for message, times in messages.items())


def _session(root: skills.SkillRun, info: Info) -> Any:
    return info.context.loaders.session(root.use.session_id)


@strawberry.type(description="The work under one use of a skill, with its subagents. Another skill's use ends it.")
class SkillRun:
    session: SessionRef = field("The session.", _session)
    turn: TurnRef = edge("The turn that asked for the skill.", TurnRecord, "use.turn_no")
    started_at: DateTime | None = attribute("Null if the log does not say.", "use.at")
    version: str | None = attribute("Null if no body is logged.", "use.run_version")
    is_attributed: bool = attribute(
        "The log says which calls were made under it. Otherwise it is the rest of its exchange.", "use.is_attributed"
    )
    totals: Totals = field("Its calls.")
    time: TimeBreakdown = field("Of the agent that used the skill.")


def _spread(description: str, figure: Callable[[skills.SkillRun], float | None]) -> Any:
    return field(description, lambda root: [each for each in map(figure, root.runs) if each is not None] or None)


def _runs(root: _Group, info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, root.runs[::-1], "runs", first, after)


@strawberry.type(description="The runs of one skill, or of one version of it, that began in a selection.")
class SkillRuns:
    name: str = field("The skill.")
    version: str | None = field("Null for the whole skill. Bodies that differ only in live output are one version.")
    filters: list[str] = field("What to give `SessionFilter.skills` for it.")
    first_used_at: DateTime | None = field("Null if the log does not say.", lambda root: root.uses[0].use.at)
    use_count: int = field("Runs, and uses that failed or led to no call.", lambda root: len(root.uses))
    failure_count: int = field("Uses that failed.", lambda root: sum(each.times for each in root.failures))
    failures: list[FailureMessage] = field("Why, the commonest first.")
    attributed_count: int = field(
        "Runs with `isAttributed`.", lambda root: sum(each.use.is_attributed for each in root.runs)
    )
    totals: Totals = field("Of all its runs.")
    cost: Spread | None = _spread("US dollars a run, of those that have a price.", lambda run: run.totals.cost)
    working_ms: Spread | None = _spread("`time.workingMs` a run.", lambda run: run.time.working_ms or None)
    calls: Spread | None = _spread("Model calls a run.", lambda run: run.totals.model_call_count)
    versions: list["SkillRuns"] = field("In order of first use. Empty for a version.")
    runs: Connection[SkillRun] = field("The latest first.", _runs)


async def skill_runs(
    root: ProfileRoot, info: Info, name: Annotated[str | None, argument("Only this skill.")] = None
) -> list[_Group]:
    by_name: defaultdict[str, list[skills.SkillRun]] = defaultdict(list)
    for run in await root.read(skills.skill_runs):
        if name in (None, run.use.name):
            by_name[run.use.name].append(run)
    logged_as: defaultdict[tuple[str, str], list[str | None]] = defaultdict(list)
    for (skill, logged), first in (await root.loaders.read(skills.merged_versions)).items():
        logged_as[skill, first].append(logged)
    groups = [_Group(skill, None, uses, [skill]) for skill, uses in by_name.items()]
    for group in groups:
        by_version: defaultdict[str, list[skills.SkillRun]] = defaultdict(list)
        for run in group.uses:
            if run.use.run_version:
                by_version[run.use.run_version].append(run)
        for version, uses in by_version.items():
            filters = [f"{group.name}@{logged}" for logged in logged_as[group.name, version] or [version]]
            group.versions.append(_Group(group.name, version, uses, filters))
    return sorted(groups, key=lambda group: (-(group.totals.cost or 0), -len(group.uses), group.name))
