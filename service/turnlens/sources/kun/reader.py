"""A thread and its subagents' threads, as one transcript."""

from __future__ import annotations

from collections import defaultdict

from turnlens.sources.common.fields import text, timestamp
from turnlens.sources.common.warnings import missing_parent_session
from turnlens.sources.kun.discovery import parent_of
from turnlens.sources.kun.execution import ExecutionReader
from turnlens.sources.kun.layout import ThreadFiles
from turnlens.sources.kun.thread import Thread, read_thread
from turnlens.transcript import Execution, Source, Transcript


def build_transcript(root_id: str, family: dict[str, ThreadFiles]) -> Transcript:
    """Read a thread and its subagents. `family` lists parents before their children."""
    threads = {thread_id: read_thread(files) for thread_id, files in family.items()}
    readers = {thread_id: ExecutionReader(thread) for thread_id, thread in threads.items()}
    root = threads[root_id]
    children: dict[str, list[tuple[Thread, Execution]]] = defaultdict(list)
    linked = {root_id}
    for thread_id, thread in threads.items():
        parent = parent_of(thread.files)
        if thread is not root:
            execution = readers[thread_id].execution
            execution.agent_id = thread_id
            execution.name, execution.subagent_type = thread.title, text(thread.info.get("agentId"))
            # What a missing thread started is still this session's.
            children[parent if parent and parent in linked else root_id].append((thread, execution))
            if thread.files.has_trace:
                linked.add(thread_id)
        elif parent:
            root.warn(missing_parent_session(parent))
    for thread_id, reader in readers.items():
        reader.subagents.link(children[thread_id])

    transcript = Transcript(
        Source.KUN,
        root_id,
        readers[root_id].execution,
        title=root.title,
        project=text(root.info.get("workspace")),
        created_at=timestamp(root.info.get("createdAt")),
        skipped_lines=sum(thread.skipped_lines for thread in threads.values()),
        warnings=[warning for thread in threads.values() for warning in thread.warnings],
    )
    # Kun deletes items when it rewinds and compacts. A log with other losses makes no claim to be the latest.
    is_whole = not any(thread.history_damaged for thread in threads.values())
    if is_whole and not any(warning.code.startswith("MISSING_") for warning in transcript.warnings):
        changes = [timestamp(thread.info.get("updatedAt")) for thread in threads.values()]
        changes += [turn.created_at for execution in transcript.root.walk() for turn in execution.turns]
        transcript.rewritten_at = max(filter(None, changes), default=None)
    return transcript
