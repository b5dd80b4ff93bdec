"""Which repository a session worked in, and a file's name within it. Only paths are read, never folders."""

from __future__ import annotations

import posixpath
import re

from turnlens.analysis.projects import project_name

_HOME = re.compile(r"(?:[A-Z]:)?/(?:Users|home)/[^/]+|/root")
# The usual places of worktrees: `repo/.claude/worktrees/NAME`, `repo/.worktrees/NAME`, `repo.worktrees/NAME` and so on.
_WORKTREE = re.compile(r"(?:/\.[\w-]+/|/\.?|[.-])worktrees/[^/]+(?=/|$)")
# An agent that keeps them in its own folder names each after the repository: `~/.codex/worktrees/ID/repo`.
_AGENTS_WORKTREE = re.compile(r"(?P<folder>.*/\.codex/worktrees)/[^/]+/(?P<name>[^/]+)")


def plain_path(path: str) -> str:
    """With forward slashes, a capital drive letter, and no `.` or `..`."""
    return posixpath.normpath((project_name(path) or "").replace("\\", "/"))


def comparable(path: str) -> str:
    """Windows ignores the case of names."""
    return path.casefold() if path[1:2] == ":" or path.startswith("//") else path


def repository_of(project: str | None) -> str | None:
    """The project's folder, without a worktree or a hidden folder that it lies in."""
    if not project:
        return None
    path = plain_path(project)
    if kept_by_agent := _AGENTS_WORKTREE.match(path):
        return f"{kept_by_agent['folder']}/{kept_by_agent['name']}"
    home = _HOME.match(path)
    below_home = path.find("/", home.end() + 1) if home else 1  # Home's own hidden folders belong to no repository.
    if below_home < 0:
        return path
    worktree, hidden = _WORKTREE.search(path, below_home - 1), path.find("/.", below_home)
    ends = [len(path), *([worktree.start()] if worktree else []), *([hidden] if hidden > 0 else [])]
    return path[: min(ends)] or path


class FileNames:
    """Names files alike in all the worktrees of one repository."""

    def __init__(self, project: str | None) -> None:
        self._project = plain_path(project) if project else None
        self._repository = repository_of(project)

    def name(self, logged: str) -> str:
        """Relative to the project if the file lies inside it, and otherwise whole."""
        path = plain_path(logged)
        if self._project and not is_whole_path(path):
            path = plain_path(f"{self._project}/{path}")
        for root in filter(None, (self._project, self._repository)):
            if comparable(path).startswith(comparable(root)):
                worktree = _WORKTREE.match(path, len(root))
                rest = path[worktree.end() if worktree else len(root) :]
                if rest.startswith("/"):
                    return rest[1:]
        return path


def is_whole_path(name: str) -> bool:
    return name.startswith(("/", "~")) or name[1:3] == ":/"
