"""Every call of a selection as CSV or JSON Lines, a few sessions at a time."""

import json
from enum import Enum, auto
from typing import Annotated

import strawberry

from turnlens.analysis.views import call_rows
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field
from turnlens.api.types.selection import SelectionInput
from turnlens.plain_text import BYTE_ORDER_MARK, csv_lines, harmless_json
from turnlens.store.db.sql import Db
from turnlens.store.read.calls import next_sessions

_TURNS_AT_ONCE = 10_000  # A session is read whole, however few of its calls are chosen.


class CallKind(Enum):
    MODEL_CALLS = auto()
    TOOL_CALLS = auto()


class TableFormat(Enum):
    CSV = auto()
    JSONL = auto()


describe_enum(CallKind, "What a row is.", MODEL_CALLS="A model call.", TOOL_CALLS="A tool call that the model made.")
describe_enum(TableFormat, "How rows are written.", CSV="For a spreadsheet.", JSONL="One JSON object on each line.")


@strawberry.type(description="Some rows of a table of calls. Joined in order, the pages are one file.")
class CallTablePage:
    text: str = field("Whole lines. The first page of CSV begins with the headings.")
    next: int | None = field("Pass it as `after`. Null once there is no more.")


async def call_table(
    info: Info,
    selection: Annotated[SelectionInput, argument("Which calls.")],
    of: Annotated[CallKind, argument("What a row is.")] = CallKind.MODEL_CALLS,
    format: Annotated[TableFormat, argument("How rows are written.")] = TableFormat.CSV,
    with_text: Annotated[bool, argument("Add columns with the start of each call's text and error.")] = False,
    after: Annotated[int, argument("The `next` of the page before.")] = 0,
) -> CallTablePage:
    rows_of, columns, texts = call_rows.model_call_rows, call_rows.MODEL_CALL_COLUMNS, call_rows.MODEL_CALL_TEXT
    if of is CallKind.TOOL_CALLS:
        rows_of, columns, texts = call_rows.tool_call_rows, call_rows.TOOL_CALL_COLUMNS, call_rows.TOOL_CALL_TEXT
    columns = [*columns, *texts] if with_text else columns

    async def read(db: Db) -> CallTablePage:
        is_csv = format is TableFormat.CSV
        lines, last_id = [BYTE_ORDER_MARK + csv_lines([columns])] if is_csv and not after else [], None
        turn_count = 0
        async for session, graph, turn_nos in next_sessions(db, selection.chosen(), after):
            info.context.budget.take_session_rows(len(graph.turns))
            about: call_rows.Row = {"taskId": session.task_id, "source": session.source, "user": session.user_name}
            about["repository"], last_id = session.repository_name, session.id
            rows = ({name: about.get(name, row.get(name)) for name in columns} for row in rows_of(graph, turn_nos))
            if is_csv:
                lines.append(csv_lines(row.values() for row in rows))
            else:
                lines += (harmless_json(json.dumps(row, ensure_ascii=False)) + "\n" for row in rows)
            if (turn_count := turn_count + len(graph.turns)) >= _TURNS_AT_ONCE:
                break
        return CallTablePage(text="".join(lines), next=last_id)

    return await info.context.loaders.read(read)
