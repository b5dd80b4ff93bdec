"""What an attachment row adds to the model's context."""

from __future__ import annotations

from turnlens.sources.claude_code.files.records import Record
from turnlens.sources.claude_code.skills import reattached_text
from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text, texts
from turnlens.sources.common.wire.anthropic import parts_of
from turnlens.transcript import Part, PartKind

HOOK_FAILURES = frozenset({"hook_non_blocking_error", "hook_error_during_execution"})
_NEVER_SENT = HOOK_FAILURES | {
    *("hook_cancelled", "hook_permission_decision", "hook_system_message"),
    *("already_read_file", "command_permissions", "dynamic_skill", "edited_image_file", "goal_status"),
    *("model_call", "prompt_snapshot", "session_context", "structured_output"),
}
_HOOKS_THAT_ADD_CONTEXT = ("SessionStart", "UserPromptSubmit")


def rendered_parts(record: Record) -> list[Part]:
    """The exact wording, which recent versions log."""
    return [part for piece in mappings(record.rendered) for part in parts_of(piece.get("content"))]


def substance_of(attachment: Json) -> list[Part]:
    """What an attachment told the model, where the wording is not logged. Empty if it was not sent."""
    kind = text(attachment.get("type"))
    if kind is None or kind in _NEVER_SENT:
        return []
    if kind == "queued_command":
        return parts_of(attachment.get("prompt"))
    if kind == "hook_success" and not (
        attachment.get("hookEvent") in _HOOKS_THAT_ADD_CONTEXT and attachment.get("content")
    ):
        return []
    content = attachment.get("content")
    file = mapping(mapping(content).get("file"))
    if picture := text(file.get("base64")):
        return [Part(PartKind.IMAGE, picture, text(file.get("type")))]
    said = (
        text(content)
        or text(file.get("content"))
        or text(mapping(content).get("content"))
        or text(attachment.get("text"))
        or text(attachment.get("snippet"))
        or "\n".join(texts(content) + texts(attachment.get("addedLines")) + texts(attachment.get("addedBlocks")))
        or reattached_text(mappings(attachment.get("skills")))
        or _listed(attachment)
        or json_text(attachment)
    )
    if kind == "nested_memory" and (path := text(attachment.get("path"))):
        return [Part(PartKind.TEXT, f"Contents of {path}:\n\n{said}")]
    name = text(attachment.get("filename"))
    return [Part(PartKind.TEXT, f"{name}\n{said}" if name else said)]


def _listed(attachment: Json) -> str:
    """Of a task or a diagnostic the model is told one line, which is far less than is logged."""
    tasks = [
        f"#{task.get('id', place)}. [{task.get('status')}] {text(task.get('subject')) or text(task.get('content'))}"
        for place, task in enumerate(mappings(attachment.get("content")), 1)
        if "status" in task
    ]
    diagnostics = [
        f"{text(file.get('uri'))}: {text(each.get('message'))}"
        for file in mappings(attachment.get("files"))
        for each in mappings(file.get("diagnostics"))
    ]
    return "\n".join(tasks + diagnostics)
