"""What a tool call acts on, and the changes that it made."""

import msgspec
import strawberry

from turnlens.analysis.graph import SubjectRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.identity import format_id
from turnlens.analysis.profile.pieces import arguments_of
from turnlens.analysis.profile.repositories import FileNames
from turnlens.analysis.text import text_of
from turnlens.api.context import Info
from turnlens.api.fields import field
from turnlens.api.types.text import body_at
from turnlens.sources.registry import vocabulary_for
from turnlens.store.tables.filing import filed_key
from turnlens.subjects import Edit, SubjectKind
from turnlens.transcript import PartKind


async def subject_id(root: SubjectRecord, info: Info) -> str:
    return format_id(filed_key(root, await info.context.loaders.session(root.session_id)))


@strawberry.type(description="A subject that a tool call acts on.")
class CallSubject:
    id: strawberry.ID = field("The `id` of the `Subject`.", subject_id)
    kind: SubjectKind = field("What it is.")
    name: str = field("As in `Subject.name`. It is log text.")


@strawberry.type(description="One change to a file. It was made only if the call's `outcome` is SUCCEEDED.")
class FileEdit:
    path: str = field("The file, named as in `Subject.name`.")
    before: str | None = field(
        "The text to replace. Null where the whole file is written, and no patch says over what."
    )
    after: str = field("The new text.")
    line: int | None = field("Where it starts in the changed file. Null unless it is from a logged patch.")
    added_lines: int | None = field("How many lines it adds. Null unless it is from a patch.")
    removed_lines: int | None = field("How many lines it removes. Null unless it is from a patch.")
    deletes_file: bool = field("The file is removed. `before` is empty if the log lacks its text.")


async def written_arguments(call: ToolCallRecord, info: Info) -> str | None:
    """None if they are not kept."""
    if call.parent_no is not None:
        parts = await body_at(call, call.arguments_no, info)
        return None if parts is None else text_of(parts, PartKind.TEXT)
    turn = await info.context.loaders.record(TurnRecord, call.id_of(call.turn_no))
    uses = [part for part in await body_at(turn, turn.message_no, info) or () if part.kind == PartKind.TOOL_USE]
    return uses[call.position].text if call.position < len(uses) else None


async def call_subjects(root: ToolCallRecord, info: Info) -> list[SubjectRecord]:
    return await info.context.loaders.records(SubjectRecord, [root.id_of(no) for no in root.subject_nos or ()])


async def call_edits(root: ToolCallRecord, info: Info) -> list[Edit] | None:
    if not root.changes_files:
        return []
    session = await info.context.loaders.session(root.session_id)
    edits = await _logged_edits(root, info) or await _asked_edits(root, session.source, info)
    names = FileNames(session.project)
    return None if edits is None else [edit._replace(path=names.name(edit.path)) for edit in edits]


async def _logged_edits(call: ToolCallRecord, info: Info) -> list[Edit] | None:
    patch = text_of(await body_at(call, call.patch_no, info) or (), PartKind.TEXT)
    try:
        return msgspec.json.decode(patch, type=list[Edit])
    except ValueError:  # There is none, or it was too long to keep whole.
        return None


async def _asked_edits(call: ToolCallRecord, source: str, info: Info) -> list[Edit] | None:
    written = await written_arguments(call, info)
    turn = await info.context.loaders.record(TurnRecord, call.id_of(call.turn_no))
    action = vocabulary_for(source, turn.key).action(call.name, arguments_of(written)) if written else None
    return None if action is None else list(action.edits)
