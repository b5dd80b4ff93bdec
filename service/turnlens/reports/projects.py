"""Finds the project that a person means by a name."""

from __future__ import annotations

from collections.abc import Collection

from turnlens.analysis.projects import project_name
from turnlens.analysis.short_names import endings
from turnlens.reports.operations import Json, Reports
from turnlens.transcript import TurnlensError


async def repository_names(reports: Reports) -> dict[str, str]:
    """The short name of each repository, by its path."""
    facets = (await reports.run("CliProjects"))["sessionFacets"]
    return {each["path"]: each["name"] for each in facets["repositories"]}


async def resolve_project(reports: Reports, chosen: Json) -> Json:
    """A `SessionFilter` whose projects and skills are as people name them, as one that the API takes."""
    for key in chosen.keys() & {"skills", "withoutSkills"}:
        chosen = chosen | {key: await reports.skill_filter(chosen[key])}
    if "projects" not in chosen:
        return chosen
    facets = (await reports.run("CliProjects"))["sessionFacets"]
    return resolve_project_among(chosen, facets["projects"], facets["repositories"])


def resolve_project_among(chosen: Json, projects: Collection[str], repositories: list[Json]) -> Json:
    places: dict[str, list[str]] = {"projects": [], "repositories": []}
    for name in chosen["projects"]:
        repository = _repository_called(name, projects, repositories)
        places["repositories" if repository else "projects"].append(repository or name)
    return chosen | {field: found or None for field, found in places.items()}


def _repository_called(name: str, projects: Collection[str], repositories: list[Json]) -> str | None:
    """A folder as logged means only that folder. A short name means the repository, with its worktrees."""
    from turnlens.analysis.profile.repositories import is_whole_path, plain_path  # Slow to load.

    if project_name(name) in projects:
        return None
    wanted = plain_path(name)
    by_remote = [each for each in repositories if _ends_any(wanted, each["remotes"])]
    by_folder = [each for each in repositories if _ends_any(wanted, (each["path"], *each["folders"]))]
    found = [each for each in repositories if name == each["name"]] or by_remote or by_folder
    if found and is_whole_path(wanted):
        return wanted
    if len(found) == 1:
        return str(found[0]["path"])
    if found:
        raise TurnlensError("AMBIGUOUS_PROJECT", f"Several projects are called {name!r}. Choose one: {_names(found)}.")
    if is_whole_path(wanted):  # A script may ask about a folder before any session has worked there.
        return None
    known = f"Choose one of: {_names(repositories)}." if repositories else "The store has no projects."
    raise TurnlensError("PROJECT_NOT_FOUND", f"No project is called {name!r}. {known}")


def _ends_any(name: str, places: Collection[str]) -> bool:
    return any(name in (place, *endings(place)) for place in places)


def _names(repositories: list[Json]) -> str:
    return ", ".join(each["name"] for each in repositories)
