"""The files that one session read and changed."""

from dataclasses import dataclass
from typing import Annotated

import strawberry

from turnlens.analysis.graph import ExecutionRecord, SubjectRecord, ToolCallRecord, ToolOutcome
from turnlens.analysis.identity import format_id, parse_id
from turnlens.analysis.measures import SubjectFigures
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, field, objects
from turnlens.api.scalars import BigInt
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import ExecutionRef, ToolCallRef
from turnlens.store.db.models import SessionRow
from turnlens.store.read.lookups import MAX_RANGES
from turnlens.store.read.subjects import figures_of_sessions
from turnlens.store.tables.filing import filed_key
from turnlens.subjects import SubjectKind


@dataclass(slots=True)
class _File:
    key: int
    name: str
    figures: SubjectFigures
    calls: list[ToolCallRecord]

    @property
    def is_changed(self) -> bool:
        return any(call.changes_files and call.outcome is ToolOutcome.SUCCEEDED for call in self.calls)


async def _executions(root: _File, info: Info) -> list[ExecutionRecord]:
    row_ids = sorted({call.id_of(call.execution_no) for call in root.calls})
    return await info.context.loaders.records(ExecutionRecord, row_ids)


async def _tool_calls(root: _File, info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, root.calls, "file calls", first, after)


@strawberry.type(description="A FILE subject in one session. What the session inherited counts only as a cost.")
class SessionFile:
    id: strawberry.ID = field("The `id` of the `Subject`.", lambda root: format_id(root.key))
    name: str = field("As in `Subject.name`. It is log text.")
    own_name: OwnName | None = own_name("name", lambda root: of_subject(SubjectKind.FILE, root.name))
    cost: float | None = attribute(
        "US dollars that the session's calls paid to carry it. Null if unpriced.", "figures.cost"
    )
    tokens: BigInt = attribute("Tokens, counted once for each call that was sent them.", "figures.tokens")
    read_count: int = attribute("Tool calls that read it, failed ones included.", "figures.read_count")
    reread_count: int = attribute(
        "Those of `readCount` whose agent had read the same lines before.", "figures.reread_count"
    )
    edit_count: int = attribute("Tool calls that wrote or edited it, failed ones included.", "figures.edit_count")
    executions: list[ExecutionRef] = objects("The agents that made `toolCalls`.", _executions)
    tool_calls: Connection[ToolCallRef] = field("The calls that read or changed it, earliest first.", _tool_calls)


async def files(
    root: SessionRow,
    info: Info,
    first: First = None,
    after: After = None,
    id: Annotated[strawberry.ID | None, argument("Only the file with this `id`.")] = None,
    changed: Annotated[bool, argument("Only those that a call succeeded in writing or editing.")] = False,
) -> Paged:
    await info.context.loaders.take_session(root.id, SubjectRecord, ToolCallRecord)
    found = (each for each in await _files_of(root, info) if id is None or each.key == parse_id(id))
    chosen = [each for each in found if each.is_changed or not changed]
    chosen.sort(key=lambda each: (-(each.figures.cost or 0), -each.figures.tokens, each.key))
    return page_of_list(info, chosen, "files", first, after)


async def _files_of(session: SessionRow, info: Info) -> list[_File]:
    loaders = info.context.loaders
    subjects = await loaders.of_session(SubjectRecord, session.id)
    figures = await loaders.loader("subject figures", figures_of_sessions, MAX_RANGES).load(session)
    # Files whose names are withheld share a key, and are one subject.
    keys = [filed_key(each, session) for each in subjects]
    files = {
        key: _File(key, each.name, figures.get(key, SubjectFigures()), [])
        for key, each in zip(keys, subjects, strict=True)
        if each.kind is SubjectKind.FILE
    }
    own = (call for call in await loaders.of_session(ToolCallRecord, session.id) if not call.inherited)
    calls = [call for call in own if not call.nested_count]  # The tools that a script ran are listed themselves.
    for call in sorted(calls, key=lambda call: (call.started_at is None, call.started_at or 0, call.no)):
        for key in files.keys() & {keys[no] for no in call.subject_nos or ()}:
            files[key].calls.append(call)
    return [file for file in files.values() if file.calls or file.figures.tokens]
