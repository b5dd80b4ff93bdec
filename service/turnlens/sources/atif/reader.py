"""Read a session: its main trajectory, the files that continue it, and its subagents."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter, deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from turnlens.sources.atif import files as atif_files
from turnlens.sources.atif.codec import InvalidExtra
from turnlens.sources.atif.dispatches import dispatch_of, finish_dispatches
from turnlens.sources.atif.identity import document_name, own_extra
from turnlens.sources.atif.own_format import read_export
from turnlens.sources.atif.results import claude_metadata
from turnlens.sources.atif.steps import Document, Exchange, StepReader
from turnlens.sources.common import warnings
from turnlens.sources.common.actions import first_text
from turnlens.sources.common.fields import Json, count, mapping, mappings, text, texts
from turnlens.transcript import BridgeStatus, Execution, Part, PartKind, Problem, Source, Transcript, TurnlensError

_CLAUDE_DISPATCH_TOOLS = ("Task", "Agent")


class _Trajectory(NamedTuple):
    json: Json
    file: Path


def read_session(task_id: str, files: Sequence[Path]) -> Transcript:
    """`files` is all that may be opened, the main file first."""
    document = atif_files.load(files[0])
    if document is None:
        raise TurnlensError("DAMAGED_FILE", f"{files[0].name} is no longer an ATIF trajectory. Import it again.")
    session = _Session(files)
    if own_extra(document):
        try:
            return read_export(task_id, document)
        except InvalidExtra:
            session.warnings.append(Problem.of("DAMAGED_FILE.export", file=files[0].name))

    root = session.read(_Trajectory(document, files[0]))
    agent = mapping(document.get("agent"))
    details, version = mapping(agent.get("extra")), text(agent.get("version"))
    return Transcript(
        Source.ATIF,
        task_id,
        root,
        project=first_text(details, "cwd") or next(iter(texts(details.get("cwds"))), None),
        git_branch=text(mapping(details.get("git")).get("branch"))
        or next(iter(texts(details.get("git_branches"))), None),
        agent_name=text(agent.get("name")) or None,
        agent_version=version if version not in ("", "unknown") else None,
        created_at=next((turn.created_at for turn in root.turns if turn.created_at), None),
        skipped_lines=session.skipped_steps,
        warnings=session.warnings,
    )


class _Session:
    def __init__(self, files: Sequence[Path]) -> None:
        self.warnings: list[Problem] = []
        self.skipped_steps = 0
        self._folder, self._files = files[0].parent, set(files)
        self._opened = {files[0]}
        self._images: dict[Path, str] = {}
        self._pending: deque[tuple[Execution, _Trajectory]] = deque()
        self._execution_keys: Counter[str] = Counter()
        self._unknown_sources: Counter[str] = Counter()
        self._missing_traces = self._missing_dispatches = 0
        self._tokens_in_steps = self._tokens_stated = 0

    def read(self, main: _Trajectory) -> Execution:
        root = self._new_execution("main")
        self._pending.append((root, main))
        while self._pending:
            self._read_execution(*self._pending.popleft())
        for execution in root.walk():
            finish_dispatches(execution)
        self._add_warnings()
        return root

    def _read_execution(self, execution: Execution, first: _Trajectory) -> None:
        reader = StepReader(execution)
        trajectory: _Trajectory | None = first
        while trajectory:
            self._read_trajectory(reader, trajectory)
            following = text(trajectory.json.get("continued_trajectory_ref"))
            trajectory = self._open(following, trajectory.file) if following else None
            if following and not trajectory:
                name = following.replace("\\", "/").rpartition("/")[2].partition("?")[0]
                self.warnings.append(Problem.of("MISSING_CONTINUATION", file=name))

    def _read_trajectory(self, reader: StepReader, trajectory: _Trajectory) -> None:
        listed = trajectory.json.get("steps")
        steps = mappings(listed)
        self.skipped_steps += len(listed) - len(steps) if isinstance(listed, list) else 0
        self._count_tokens(trajectory.json, steps)
        read_image = partial(self._read_image, trajectory.file)
        document = Document(document_name(trajectory.json), mapping(trajectory.json.get("agent")), read_image)

        own_steps, sidechains = _split_sidechains(steps)
        exchanges = self._read_steps(reader, document, own_steps)
        self._link_references(reader.execution, exchanges, trajectory)
        if sidechains or document.agent.get("name") == "claude-code":
            self._link_sidechains(reader.execution, exchanges, document, sidechains)

    def _read_steps(self, reader: StepReader, document: Document, steps: list[Json]) -> list[Exchange]:
        exchanges = reader.read(document, steps)
        self._unknown_sources += reader.unknown_sources
        reader.unknown_sources.clear()
        return exchanges

    def _link_references(self, parent: Execution, exchanges: list[Exchange], trajectory: _Trajectory) -> None:
        """Add the subagents that are embedded in a trajectory, or in files that it names."""
        children: dict[str | Path | None, Execution] = {}
        embedded = []
        for each in mappings(trajectory.json.get("subagent_trajectories")):
            embedded.append(self._add_child(parent, _Trajectory(each, trajectory.file)))
            if trajectory_id := text(each.get("trajectory_id")):
                children.setdefault(trajectory_id, embedded[-1])

        for exchange in exchanges:
            references = mappings(exchange.result.get("subagent_trajectory_ref"))
            for reference in references:
                dispatch = dispatch_of(exchange, reference)
                dispatch.is_one_of_many = len(references) > 1
                dispatch.child = children.get(text(reference.get("trajectory_id")))
                if not dispatch.child and (path := text(reference.get("trajectory_path"))):
                    if opened := self._open(path, trajectory.file):
                        children[opened.file] = self._add_child(parent, opened)
                    dispatch.child = children.get(self._resolve(path, trajectory.file))
                self._missing_traces += dispatch.child is None
                parent.dispatches.append(dispatch)
        self._missing_dispatches += len(set(embedded) - {dispatch.child for dispatch in parent.dispatches})

    def _link_sidechains(
        self, root: Execution, exchanges: list[Exchange], document: Document, unread: dict[str, list[Json]]
    ) -> None:
        """Add the subagents whose steps lie among their parent's, as Claude Code's do."""
        by_prompt = {text(steps[0].get("message")): agent_id for agent_id, steps in unread.items()}
        started: dict[tuple[Execution, str | None], Execution] = {}
        pending = deque((root, exchange) for exchange in exchanges)

        def start(parent: Execution, agent_id: str) -> None:
            child = started[parent, agent_id] = self._new_execution(agent_id, agent_id)
            parent.children.append(child)
            pending.extend(
                (child, each) for each in self._read_steps(StepReader(child), document, unread.pop(agent_id))
            )

        while pending or unread:
            if not pending:
                self._missing_dispatches += 1
                start(root, next(iter(unread)))
                continue
            parent, exchange = pending.popleft()
            is_dispatch = exchange.tool_call and exchange.tool_call.name in _CLAUDE_DISPATCH_TOOLS
            if not is_dispatch or exchange.result.get("subagent_trajectory_ref"):
                continue
            outcome = mapping(claude_metadata(exchange.result).get("tool_use_result"))
            dispatch = dispatch_of(exchange, {})
            agent_id = text(outcome.get("agentId")) or (dispatch.prompt and by_prompt.pop(dispatch.prompt, None))
            if agent_id in unread:
                start(parent, agent_id)
            dispatch.child = started.get((parent, agent_id))
            self._missing_traces += dispatch.child is None and dispatch.status is BridgeStatus.COMPLETED
            if outcome.get("status") == "async_launched":
                dispatch.background, dispatch.status = True, BridgeStatus.DISPATCHED
            parent.dispatches.append(dispatch)

    def _add_child(self, parent: Execution, trajectory: _Trajectory) -> Execution:
        agent_id = first_text(trajectory.json, "trajectory_id", "session_id")
        child = self._new_execution(agent_id or document_name(trajectory.json), agent_id)
        child.subagent_type = text(mapping(trajectory.json.get("agent")).get("name"))
        parent.children.append(child)
        self._pending.append((child, trajectory))
        return child

    def _new_execution(self, key: str, agent_id: str | None = None) -> Execution:
        key = key[:200]
        self._execution_keys[key] += 1
        return Execution(f"{self._execution_keys[key]}:{key}", agent_id)

    def _resolve(self, reference: str, named_in: Path) -> Path | None:
        return atif_files.resolve(reference, named_in, self._folder, self._files.__contains__)

    def _open(self, reference: str, named_in: Path) -> _Trajectory | None:
        """None if it is missing or damaged, or has been read already."""
        file = self._resolve(reference, named_in)
        if file is None or file in self._opened:
            return None
        self._opened.add(file)
        try:
            document = atif_files.load(file)
        except TurnlensError:
            self.warnings.append(warnings.damaged_json(file.name))
            return None
        return _Trajectory(document, file) if document else None

    def _read_image(self, named_in: Path, block: Json) -> Part:
        """An image that is not in the folder still counts, and has no data."""
        path = atif_files.image_path(block)
        file = self._resolve(path, named_in) if path else None
        if file and file not in self._images:
            self._images[file] = b64encode(file.read_bytes()).decode()
        media_type = text(mapping(block.get("source")).get("media_type"))
        return Part(PartKind.IMAGE, self._images[file] if file else "", media_type)

    def _count_tokens(self, document: Json, steps: list[Json]) -> None:
        """A file's own total may or may not include its subagents and earlier files, so only the largest is kept."""
        for step in steps:
            metrics = {} if step.get("is_copied_context") else mapping(step.get("metrics"))
            self._tokens_in_steps += _sum_of(metrics, "prompt_tokens", "completion_tokens")
        stated = _sum_of(mapping(document.get("final_metrics")), "total_prompt_tokens", "total_completion_tokens")
        self._tokens_stated = max(self._tokens_stated, stated)

    def _add_warnings(self) -> None:
        if self.skipped_steps:
            self.warnings.append(warnings.skipped_records(self.skipped_steps))
        if self._unknown_sources:
            self.warnings.append(warnings.unknown_records(self._unknown_sources))
        if self._missing_traces:
            self.warnings.append(Problem.of("MISSING_TRACE.count", count=self._missing_traces))
        if self._missing_dispatches:
            self.warnings.append(Problem.of("MISSING_DISPATCH.count", count=self._missing_dispatches))
        if self._tokens_stated > self._tokens_in_steps:
            self.warnings.append(
                Problem.of("TOTAL_EXCEEDS_STEPS", stated=self._tokens_stated, found=self._tokens_in_steps)
            )


def _sum_of(metrics: Json, *keys: str) -> int:
    return sum(count(metrics.get(key)) or 0 for key in keys)


def _split_sidechains(steps: list[Json]) -> tuple[list[Json], dict[str, list[Json]]]:
    """The agent's own steps, and by agent id those of its subagents."""
    own: list[Json] = []
    sidechains: dict[str, list[Json]] = {}
    for step in steps:
        extra = mapping(step.get("extra"))
        if extra.get("is_sidechain") is True:
            sidechains.setdefault(text(extra.get("agent_id")) or "sidechain", []).append(step)
        else:
            own.append(step)
    return (own, sidechains) if own else (steps, {})  # A subagent's own file marks every step.
