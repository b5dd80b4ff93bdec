"""Follow a session whose files grow. `tail.py` reads the end of each; this keeps the session as a whole right."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from turnlens.sources.adapter import SessionRef, stat_fingerprint
from turnlens.sources.claude_code import skills
from turnlens.sources.claude_code.files.log import Log, Row, add_lines, first_value
from turnlens.sources.claude_code.files.siblings import sibling_ending_with
from turnlens.sources.claude_code.session import Reading, names_session, read_session
from turnlens.sources.claude_code.subagents.relayed import relayed_agent
from turnlens.sources.claude_code.tail import Tail, has_readable_end
from turnlens.sources.common.appended import AppendedLines
from turnlens.sources.common.fields import text
from turnlens.sources.following import MustReadWhole
from turnlens.transcript import BridgeStatus, Execution, Message, Turn

_OPENING_FACTS = ("cwd", "git_branch")  # The session takes each from the first row that has it.


class FollowedFiles:
    """A `GrowingSession`. Of each log it keeps only the last rows."""

    def __init__(self, session: SessionRef) -> None:
        self._files = session.files
        self._lines: dict[Path, AppendedLines] = {}
        self._stamps = {file: stat_fingerprint([file]) for file in session.files}
        reading = read_session(session, self._read_whole)
        self.transcript = reading.transcript
        self._logs = reading.logs
        self._other_warnings = self.transcript.warnings[sum(len(log.warnings) for log in self._logs) :]
        self._main_log = reading.agents[0].log
        self._logged_agents = {each.execution.agent_id for each in reading.agents if not each.execution.is_partial}
        self._title = self._main_log.title  # The transcript's may be masked later.
        self._missing_facts = [name for name in _OPENING_FACTS if not first_value(self._main_log.rows, name)]

        awaited_ids = {each for log in self._logs for each in _ids_lacking_in(log)}
        # What a new row must not be called, since something that was read already has or awaits that id.
        self._taken_ids = awaited_ids.union(
            *(log.record_ids for log in self._logs), *self.transcript.record_ids.values()
        )
        first_parent_id = first_value(reading.agents[0].rows, "parent_uuid")
        self._goes_on_from = first_parent_id if first_parent_id in awaited_ids else None
        self._predecessor = self._find_predecessor()

        has_one_file_for_each_log = self._lines.keys() == {log.path for log in self._logs}
        self._tails = _tails_of(reading, awaited_ids) if has_one_file_for_each_log else {}
        for log in self._logs:
            if log.path not in self._tails:
                log.rows = []

    def read_on(self, session: SessionRef) -> list[Turn | Message]:
        stamps = {file: stat_fingerprint([file]) for file in session.files}
        changed = [file for file in session.files if stamps[file] != self._stamps.get(file)]
        if session.files != self._files or not self._tails.keys() >= set(changed):
            raise MustReadWhole
        if self._find_predecessor() != self._predecessor:
            raise MustReadWhole
        self._stamps = stamps
        new = [each for file in changed for each in self._read_end(self._tails[file])]

        transcript = self.transcript
        transcript.agent_cost = self._main_log.agent_cost
        transcript.skipped_lines = sum(log.skipped_lines for log in self._logs)
        transcript.warnings = [warning for log in self._logs for warning in log.warnings] + self._other_warnings
        if any(isinstance(each, Turn) and each.message.label == skills.LISTING for each in new):
            transcript.offered_skills = skills.offered_skills(transcript.root)
        return new

    def _find_predecessor(self) -> object:
        """The state of the log that this one goes on from. It is part of the context, but no file of the session."""
        file = self._goes_on_from and sibling_ending_with(self._main_log.path, self._goes_on_from)
        return stat_fingerprint([file]) if file else None

    def _read_whole(self, file: Path) -> Log:
        log, self._lines[file] = Log(file), AppendedLines(file)
        add_lines(log, self._lines[file])
        return log

    def _read_end(self, tail: Tail) -> list[Turn | Message]:
        log, before = tail.log, _far_reaching(tail.log)
        known_count, known_id_count, started_count = len(log.rows), len(log.record_ids), len(log.tool_starts)
        add_lines(log, self._lines[log.path])
        rows = log.rows[known_count:]
        if _far_reaching(log) != before or any(self._is_taken(row, tail) for row in rows):
            raise MustReadWhole
        if not self._logged_agents.issuperset(filter(None, map(relayed_agent, rows))):
            raise MustReadWhole
        self._taken_ids.update(log.record_ids[known_id_count:])
        if log is self._main_log:
            # A credential in the old title has been counted as masked, and only a whole reading takes that back.
            is_renamed = log.title not in (None, self._title)
            if is_renamed or any(first_value(rows, name) for name in self._missing_facts):
                raise MustReadWhole
            self.transcript.agent_version = first_value(reversed(rows), "version") or self.transcript.agent_version
        is_only_progress = len(log.tool_starts) == started_count and all(map(tail.is_only_progress, rows))
        return [] if is_only_progress else tail.read_again()

    def _is_taken(self, row: Row, tail: Tail) -> bool:
        name = row.answer_id if row.type == "assistant" else None
        return row.uuid in self._taken_ids or (name in self._taken_ids and name != tail.last_answer_id)


def _tails_of(reading: Reading, awaited_ids: set[str]) -> dict[Path, Tail]:
    """The logs that can be read on, by file. When any other changes, the session is read whole."""
    main, task_id = reading.agents[0], reading.transcript.task_id
    if not names_session(main.log.rows, task_id):  # A row that did would make copies of the turns before it.
        return {}
    running = set(_still_running(main.execution))
    subagents = [each for each in reading.agents if each.execution in running and each.log is not main.log]
    return {
        thread.log.path: Tail(thread, reading.rebuilder, task_id)
        for thread in (main, *subagents)
        if has_readable_end(thread, reading.rebuilder, awaited_ids)
    }


def _ids_lacking_in(log: Log) -> set[str]:
    """The parents and requests that its rows name, and that it does not have."""
    records = (row.record for row in log.rows)
    named = {name or "" for each in records for name in (each.parent_uuid, text(each.request_ref), each.base)}
    return named.difference(log.record_ids, [""])


def _still_running(root: Execution) -> list[Execution]:
    """The subagents whose dispatch does not depend on their turns: there is just one, and it has no answer yet."""
    dispatches = [dispatch for execution in root.walk() for dispatch in execution.dispatches]
    counts = Counter(dispatch.child for dispatch in dispatches)
    running = [each for each in dispatches if each.status is BridgeStatus.RUNNING and not each.is_one_of_many]
    return [each.child for each in running if each.child and counts[each.child] == 1]


def _far_reaching(log: Log) -> object:
    """What a log's other lines say about rows that may lie anywhere in the session."""
    delivered_count = sum(map(len, log.queue.delivered.values()))
    counts = (len(log.queued), delivered_count, len(log.pull_requests), len(log.versions_with_progress))
    return counts, dict(log.summaries), dict(log.agent_of_tool)
