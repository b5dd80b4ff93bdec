"""The files that one session read and changed."""

import dataclasses
from typing import Annotated

import strawberry

from turnlens.analysis.identity import format_id, parse_id
from turnlens.analysis.totals import add_known
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, field, objects
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import ExecutionRef, ToolCallRef
from turnlens.store.db.models import ExecutionRow, SessionRow, SubjectCostRow, SubjectRow, ToolCallRow
from turnlens.subjects import SubjectKind

_FILES_COST_ROWS = 100  # It reads all of a session's tool calls, so a request may do that only so often.


@dataclasses.dataclass(slots=True)
class _File:
    key: int
    name: str
    calls: list[ToolCallRow] = dataclasses.field(default_factory=list)
    cost: float | None = None
    tokens: int = 0
    read_count: int = 0
    reread_count: int = 0
    edit_count: int = 0


async def _executions(root: _File, info: Info) -> list[ExecutionRow]:
    row_ids = sorted({call.id_of(call.execution_no) for call in root.calls})
    return await info.context.loaders.rows(ExecutionRow, row_ids)


async def _tool_calls(root: _File, info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, root.calls, "file calls", first, after, lambda call: call)


@strawberry.type(description="A FILE subject in one session. What the session inherited counts only as a cost.")
class SessionFile:
    id: strawberry.ID = field("The `id` of the `Subject`.", lambda root: format_id(root.key))
    name: str = field("As in `Subject.name`. It is log text.")
    cost: float | None = field("US dollars that the session's calls paid to carry it. Null if unpriced.")
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.")
    read_count: int = field("Tool calls that read it, failed ones included.")
    reread_count: int = field("Those of `readCount` whose agent had read the file before.")
    edit_count: int = field("Tool calls that wrote or edited it, failed ones included.")
    executions: list[ExecutionRef] = objects("The agents that made `toolCalls`.", _executions)
    tool_calls: Connection[ToolCallRef] = field("The calls that read or changed it, earliest first.", _tool_calls)


async def files(
    root: SessionRow,
    info: Info,
    first: First = None,
    after: After = None,
    id: Annotated[strawberry.ID | None, argument("Only the file with this `id`.")] = None,
    changed: Annotated[bool, argument("Only those that were written or edited.")] = False,
) -> Paged:
    info.context.loaders.budget.take_rows(_FILES_COST_ROWS)
    found = await _files_of(root, info)
    chosen = [each for each in found if (id is None or each.key == parse_id(id)) and (each.edit_count or not changed)]
    chosen.sort(key=lambda each: (-(each.cost or 0), -each.tokens, each.key))
    return page_of_list(info, chosen, "files", first, after, lambda each: each)


async def _files_of(session: SessionRow, info: Info) -> list[_File]:
    loaders = info.context.loaders
    subjects = await loaders.of_session(SubjectRow, session.id)
    # Files whose names are withheld share a key, and are one subject.
    by_key = {each.key: _File(each.key, each.name) for each in subjects if each.kind == SubjectKind.FILE}
    found = {each.no: by_key[each.key] for each in subjects if each.key in by_key}
    for row in await loaders.of_session(SubjectCostRow, session.id):
        if file := found.get(row.subject_no):
            file.cost = add_known(file.cost, row.cost)
            file.tokens += row.tokens
            file.read_count += row.read_count
            file.reread_count += row.reread_count
            file.edit_count += row.edit_count
    calls = [call for call in await loaders.of_session(ToolCallRow, session.id) if not call.inherited]
    for call in sorted(calls, key=lambda call: (call.started_at is None, call.started_at or 0, call.no)):
        for key in {found[no].key for no in call.subject_nos or () if no in found}:
            by_key[key].calls.append(call)
    return [file for file in by_key.values() if file.calls or file.tokens]
