"""The branch and the pull request of each turn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from turnlens.analysis.graph import SessionGraph
from turnlens.transcript import NO_BRANCH, PullRequest

MAIN_BRANCHES = ("main", "master", "trunk")  # Pull requests go into these, and do not own them.


def branches_of(graph: SessionGraph) -> Iterator[tuple[str | None, str | None]]:
    """A turn whose log names no branch is on the main agent's."""
    current, links = graph.session.git_branch, graph.session.pull_requests
    for turn in graph.turns:
        if turn.branch and not turn.execution_no:
            current = turn.branch
        branch = turn.branch or current
        branch = None if branch == NO_BRANCH else branch
        yield branch, _pull_request(links, branch, turn.created_at or 0) if links else None


def _pull_request(links: Sequence[PullRequest], branch: str | None, moment: int) -> str | None:
    """The next one linked from this branch, or else the last. One with no branch of its own takes no later work."""
    own = [link for link in links if link.branch == branch and branch not in (None, *MAIN_BRANCHES)]
    candidates = own or [link for link in links if link.branch in (None, *MAIN_BRANCHES)]
    upcoming = (link.url for link in candidates if (link.linked_at or 0) >= moment)
    return next(upcoming, own[-1].url if own else None)
