"""What a tool call acts on, and the changes that it asks for."""

import strawberry

from turnlens.analysis.identity import format_id
from turnlens.analysis.profile.pieces import arguments_of
from turnlens.analysis.profile.repositories import FileNames
from turnlens.api.context import Info
from turnlens.api.fields import describe_enum, field
from turnlens.api.types.text import body_at
from turnlens.sources.registry import vocabulary_for
from turnlens.store.db.models import SessionRow, SubjectRow, ToolCallRow, TurnRow
from turnlens.subjects import Access, Edit, SubjectKind
from turnlens.transcript import PartKind

describe_enum(
    Access,
    "What a tool call does with its subjects.",
    READ="It reads a file.",
    WRITE="It writes a whole file.",
    EDIT="It changes a part of a file.",
    RUN="It runs a command.",
)


@strawberry.type(description="A subject that a tool call acts on.")
class CallSubject:
    id: strawberry.ID = field("The `id` of the `Subject`.", lambda root: format_id(root.key))
    kind: SubjectKind = field("What it is.")
    name: str = field("As in `Subject.name`. It is log text.")


@strawberry.type(description="One change to a file, as a tool call's arguments give it. The call may have failed.")
class FileEdit:
    path: str = field("The file, named as in `Subject.name`.")
    before: str | None = field("The text to replace. Null where the whole file is written.")
    after: str = field("The new text.")


async def written_arguments(call: ToolCallRow, info: Info) -> str | None:
    """None if they are not kept."""
    turn = await info.context.loaders.row(TurnRow, call.id_of(call.turn_no))
    uses = [part for part in await body_at(turn, turn.message_no, info) or () if part.kind == PartKind.TOOL_USE]
    return uses[call.position].text if call.position < len(uses) else None


async def call_subjects(root: ToolCallRow, info: Info) -> list[SubjectRow]:
    return await info.context.loaders.rows(SubjectRow, [root.id_of(no) for no in root.subject_nos or ()])


async def call_edits(root: ToolCallRow, info: Info) -> list[Edit] | None:
    if root.access not in (Access.WRITE, Access.EDIT):
        return []
    written = await written_arguments(root, info)
    session = await info.context.loaders.row(SessionRow, root.session_id)
    turn = await info.context.loaders.row(TurnRow, root.id_of(root.turn_no))
    vocabulary = vocabulary_for(session.source, turn.record_id)
    action = vocabulary.action(root.tool_name, arguments_of(written)) if written else None
    if action is None:
        return None
    names = FileNames(session.project)
    return [edit._replace(path=names.name(edit.path)) for edit in action.edits]
