"""Finds the project that a person means by a name."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from turnlens.analysis.profile.repositories import is_whole_path, plain_path
from turnlens.analysis.projects import project_name
from turnlens.analysis.short_names import endings
from turnlens.transcript import TurnlensError

if TYPE_CHECKING:  # The table of sessions uses this module without GraphQL.
    from turnlens.reports.operations import Json, Reports


async def repository_names(reports: Reports) -> dict[str, str]:
    """The short name of each repository, by its path."""
    facets = (await reports.run("CliProjects"))["sessionFacets"]
    return {each["path"]: each["name"] for each in facets["repositories"]}


async def resolve_project(reports: Reports, chosen: Json) -> Json:
    """A `SessionFilter` whose `project` may be a short name, as one that the API takes."""
    if chosen.get("project") is None:
        return chosen
    facets = (await reports.run("CliProjects"))["sessionFacets"]
    return resolve_project_among(chosen, facets["projects"], facets["repositories"])


def resolve_project_among(chosen: Json, projects: Collection[str], repositories: list[Json]) -> Json:
    """A folder as logged means only that folder. A short name means the repository, with its worktrees."""
    name = chosen["project"]
    if project_name(name) in projects:
        return chosen
    wanted = plain_path(name)
    found = [each for each in repositories if wanted == each["path"] or wanted in endings(each["path"])]
    if len(found) == 1:
        return chosen | {"project": None, "repository": found[0]["path"]}
    if found:
        raise TurnlensError("AMBIGUOUS_PROJECT", f"Several projects are called {name!r}. Choose one: {_names(found)}.")
    if is_whole_path(wanted):  # A script may ask about a folder before any session has worked there.
        return chosen
    known = f"Choose one of: {_names(repositories)}." if repositories else "The store has no projects."
    raise TurnlensError("PROJECT_NOT_FOUND", f"No project is called {name!r}. {known}")


def _names(repositories: list[Json]) -> str:
    return ", ".join(each["name"] for each in repositories)
