"""Read a session: its main thread, and the subagents below it."""

from __future__ import annotations

from collections import Counter

from turnlens.remotes import remote_name
from turnlens.sources.adapter import SessionRef
from turnlens.sources.codex.content import Content
from turnlens.sources.codex.layout import TITLES_FILE, Layout, read_titles
from turnlens.sources.codex.subagents import link_subagents
from turnlens.sources.codex.thread import Thread
from turnlens.sources.common import warnings
from turnlens.sources.common.fields import mapping, text
from turnlens.transcript import Problem, Source, Transcript, TurnlensError


def family_of(session: SessionRef, layout: Layout) -> list[str]:
    for family in layout.families():
        if session.task_id in family:
            return family
    raise TurnlensError("UNREADABLE", f"{session.files[0]} changed while it was being read. Import it again.")


def title_of(session: SessionRef) -> str | None:
    index = session.files[-1]
    return read_titles(index).get(session.task_id) if index.name == TITLES_FILE else None


def read_session(session: SessionRef) -> Transcript:
    layout, content = Layout.of_files(session.files), Content(session.files[0].name)
    threads = [Thread(layout.threads[thread_id], content) for thread_id in family_of(session, layout)]
    by_id: dict[str | None, Thread] = {thread.head.thread_id: thread for thread in threads}
    for thread in threads:
        thread.read(layout.history_of(thread.head.thread_id), by_id.get(thread.head.parent_id))

    main = threads[0]
    offered = {name for thread in threads for name in thread.inputs.offered_skills}
    transcript = Transcript(
        Source.CODEX,
        session.task_id,
        main.timeline.execution,
        title=title_of(session) or main.title,
        project=text(main.meta.get("cwd")),
        git_branch=text(mapping(main.meta.get("git")).get("branch")),
        remote=remote_name(text(mapping(main.meta.get("git")).get("repository_url"))),
        agent_version=text(main.meta.get("cli_version")),
        forked_from=None if main.head.subagent_kind else main.head.forked_from,
        created_at=main.head.created_at,
        offered_skills=sorted(offered) or None,
    )
    for thread in threads:
        transcript.record_ids |= thread.record_ids
        transcript.skipped_lines += thread.skipped_lines
        transcript.warnings += thread.warnings
    transcript.warnings += link_subagents(threads) + _warnings(threads) + content.warnings()
    return transcript


def _warnings(threads: list[Thread]) -> list[Problem]:
    found = []
    if parent_id := threads[0].head.parent_id:
        found.append(warnings.missing_parent_session(parent_id))
    if compactions := sum(thread.unlogged_compactions for thread in threads):
        found.append(Problem.of("UNLOGGED_CALLS.compactions", count=compactions))
    unknown: Counter[str] = sum((thread.unknown_items for thread in threads), Counter())
    if unknown:
        found.append(warnings.unknown_records(unknown))
    return found
