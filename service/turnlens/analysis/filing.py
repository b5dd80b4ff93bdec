"""Decide which repository each session is filed under. It looks at all of them, so their order cannot matter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from turnlens.analysis.profile.repositories import comparable, plain_path
from turnlens.analysis.profile.subject_table import subject_key
from turnlens.analysis.short_names import short_names
from turnlens.subjects import Subject, SubjectKind

NamedRepositories = Mapping[str, Sequence[str]]
"""A person's name for each repository, with patterns for its folders and remotes."""


class Clues(NamedTuple):
    """What some sessions say of where they worked. These are fields of a `SessionRecord`."""

    project: str
    folder: str
    checkout: str | None
    remote: str | None
    seen_remote: str | None


class Filing(NamedTuple):
    repository: str | None  # Its main folder, which stands for all the others.
    repository_name: str | None
    subfolder: str  # From the repository's top to where the session's file names begin. Empty, or ends in a slash.

    def key_of(self, kind: str, name: str) -> int:
        """Of a subject that lies in the repository."""
        return subject_key(Subject(SubjectKind(kind), self.subfolder + name), self.repository)


def file_sessions(clues: Sequence[Clues], named: NamedRepositories) -> dict[Clues, Filing]:
    """`clues` has one item for each session, oldest first."""
    projects = {comparable(plain_path(each.project)) for each in clues}
    homes = {each: _home(each, projects) for each in clues}
    labels = _labels(clues, homes)
    names = {each: name for each in homes if (name := _name_given(each, named))}
    names_of_labels = {labels[each].casefold(): name for each, name in reversed(names.items())}
    groups: defaultdict[tuple[str | None, str], list[Clues]] = defaultdict(list)
    for each, label in labels.items():
        name = names.get(each) or names_of_labels.get(label.casefold())
        groups[name, "" if name else comparable(label)].append(each)

    unnamed = {labels[own[0]] for (name, _), own in groups.items() if not name} | set(named)
    short = short_names(unnamed) | short_names(unnamed - set(homes.values()))  # A remote gets the shorter name.
    filings: dict[Clues, Filing] = {}
    taken: set[str] = set()
    for (name, _), own in groups.items():
        own_homes = {comparable(homes[each]) for each in own}
        tops = {each: _top(each, homes[each], own_homes) for each in own}
        folders = sorted(tops.values(), key=lambda top: "worktrees/" in top)
        path = next(
            each for each in (*folders, name or labels[own[0]], f"{folders[0]} {len(taken)}") if each not in taken
        )
        taken.add(path)
        for each, top in tops.items():
            below = homes[each][len(top) + 1 :]
            filings[each] = Filing(path, name or short[labels[own[0]]], below and f"{below}/")
    return filings


def _home(clues: Clues, projects: set[str]) -> str:
    """A folder that is just called `worktrees` may hold those of many repositories, unless work was done beside it."""
    project = plain_path(clues.project)
    is_shared = project.startswith(f"{clues.folder}/worktrees/") and comparable(clues.folder) not in projects
    return project if is_shared else clues.folder


def _labels(clues: Sequence[Clues], homes: Mapping[Clues, str]) -> dict[Clues, str]:
    """A session's remote, else the only one that is known in its folder, else that folder."""
    remotes: defaultdict[str, list[str]] = defaultdict(list)
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in clues:
        if each.remote:
            remotes[comparable(homes[each])].append(each.remote)
        if each.seen_remote:
            seen[comparable(homes[each])][each.seen_remote] += 1
    latest = _latest_names(list(remotes.values()))
    labels = {}
    for each, home in homes.items():
        known = {latest[remote.casefold()] for remote in ([each.remote] if each.remote else remotes[comparable(home)])}
        # What a session saw can be another repository's, so it counts only where no remote is stated.
        known = known or {_as_stated(name, latest) for name, _ in seen[comparable(home)].most_common(1)}
        labels[each] = known.pop() if len(known) == 1 else home
    return labels


def _as_stated(seen: str, latest: Mapping[str, str]) -> str:
    """A push can also go to a mirror, whose address ends with the owner and the name."""
    paths = ((f"/{stated.partition('/')[2]}", name) for stated, name in sorted(latest.items()))
    mirrored = (name for path, name in paths if path.count("/") > 1 and seen.casefold().endswith(path))
    return latest.get(seen.casefold()) or next(mirrored, seen)


def _latest_names(of_folders: list[list[str]]) -> dict[str, str]:
    """A folder whose remote changed its host or its owner, and not its name, still holds the same repository."""
    latest = {remote.casefold(): remote for remotes in of_folders for remote in remotes}
    for remotes in of_folders:
        by_name = {remote.casefold().rpartition("/")[2]: remote.casefold() for remote in remotes}
        for remote in dict.fromkeys(map(str.casefold, remotes)):
            old, new = latest[remote], latest[by_name[remote.rpartition("/")[2]]]
            latest = {each: new if name == old else name for each, name in latest.items()}
    return latest


def _name_given(clues: Clues, named: NamedRepositories) -> str | None:
    places = [each.casefold() for each in (plain_path(clues.project), clues.folder, clues.remote) if each]
    places += [clues.seen_remote.casefold()] if clues.seen_remote and not clues.remote else []
    for name, patterns in named.items():
        if any(fnmatchcase(place, pattern.casefold()) for pattern in patterns for place in places):
            return name
    return None


def _top(clues: Clues, home: str, others: set[str]) -> str:
    """The top folder of the working tree that `home` is in, as far as that is known."""
    candidates = {comparable(plain_path(clues.checkout))} if clues.checkout else others
    above = (home[:end] for end, letter in enumerate(home) if letter == "/")
    return next((folder for folder in above if comparable(folder) in candidates), home)
