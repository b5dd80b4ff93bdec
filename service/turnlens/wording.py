"""The catalogue of warnings and context notes. They are stored as a key and parameters, so they can be translated.

A warning's key is its code, or its code, a dot and a variant. Stored rows hold these keys, so a sentence may be
reworded, but a key is never removed and never gains a parameter: add a new key instead.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import orjson

Parameters = dict[str, str | int]

PLACE = "place"
"""A parameter that any template may have: the session, thread or file. It is shown first, followed by a colon."""

WARNINGS = {
    "DAMAGED_FILE.json": "{file} cannot be read as a JSON object, and was skipped.",
    "DAMAGED_FILE.export": (
        "What turnlens added to {file} was changed, or is from a newer release. "
        "The file was read as plain ATIF, so some figures may differ from its original's."
    ),
    "DAMAGED_FILE.request": "A captured request is unreadable, and was rebuilt from the thread.",
    "DAMAGED_FILE.blob": (
        "The blob {blob} is not Brotli, or expands past the limit of {mebibytes} MiB. "
        "Its requests were rebuilt from the thread."
    ),
    "DAMAGED_FILE.compressed": "{file} is damaged, and was read only as far as it could be decompressed.",
    "DROPPED_BY_FORCE": (
        "The forced import dropped {turns} turn(s) and {others} other record(s) that the log no longer has."
    ),
    "IMAGES_DROPPED": (
        "{count} image(s) are over the limit of {mebibytes} MiB for one session, and cannot be shown. "
        "Their tokens are still counted."
    ),
    "KEPT_FROM_STORE": "The log lacks some of what is stored. That was kept, and what is new was added.",
    "MISSING_CONTINUATION": (
        "The run continues in {file}, which is not in its folder or cannot be read. Those calls are not counted."
    ),
    "MISSING_DISPATCH.count": (
        "No tool call in the log is known to have started {count} subagent(s). They are still counted."
    ),
    "MISSING_DISPATCH.named": (
        "Nothing in the log starts subagent session {subagent}; that turn was probably undone. Its calls are counted."
    ),
    "MISSING_MAIN_LOG": "The session's main log is missing or empty. This is what its subagent files hold.",
    "MISSING_METADATA": "The thread has no readable metadata, so its title, folder and origin are unknown.",
    "MISSING_PARENT.history": "The history is missing in {count} place(s), and counts as unlogged.",
    "MISSING_PARENT.session": "This is a subagent of session {parent}, which is not with it.",
    "MISSING_RESULT": (
        "No result line accounts for some calls, as when a run is stopped. Output and whole calls may be missing."
    ),
    "MISSING_TRACE.count": (
        "The traces of {count} subagent(s) are missing, so what they cost is unknown. "
        "Import the session with its subagent files."
    ),
    "MISSING_TRACE.named": "The log of subagent {subagent} is not here, so its calls are not counted.",
    "MISSING_TRACE.export": (
        "Subagent session {subagent} is not with its parent, so its calls are not counted here. "
        "An export holds one session: export that one into the same folder, or import from the database."
    ),
    "MISSING_WAL": (
        "{database} came without {wal}, where opencode keeps its latest work. If that file exists "
        "beside the original, recent sessions and turns are missing: import the two together."
    ),
    "OLD_STORAGE": (
        "This folder is from opencode 1.1 or older, which kept no database. Start a later 1.x release once, "
        "which converts it, or import files made with `opencode export`."
    ),
    "OUTPUT_STREAM": (
        "{file} is what Claude Code printed, so the prompt, some times and each call's output count may be missing. "
        "Import the session's own log to replace it."
    ),
    "SANITIZED_EXPORT": "This export was made with --sanitize, so it has usage but no text.",
    "SKIPPED_LINES.lines": "Skipped {count} line(s) ({lines}): not JSON objects of at most {levels} levels.",
    "SKIPPED_LINES.long": (
        "Skipped {count} line(s) ({lines}): not JSON objects of at most {levels} levels, "
        "or over the limit of {mebibytes} MiB a line."
    ),
    "SKIPPED_LINES.records": "Skipped {count} record(s) that are not JSON objects.",
    "TEXT_ADDED": "It was metadata only, and now its text is stored too.",
    "TEXT_REMOVED": "It is now metadata only, so the text that was stored is gone.",
    "TOTAL_EXCEEDS_STEPS": (
        "The trajectory gives a total of {stated} tokens, and its steps hold {found}. Only the steps are counted."
    ),
    "UNFINISHED_LINE": "The last line is unfinished. It is read once the agent completes it.",
    "UNFINISHED_RETRIES": "{file} ends after {count} failed attempt(s) at a model call.",
    "UNFINISHED_RETRIES.status": "{file} ends after {count} failed attempt(s) at a model call (HTTP {status}).",
    "UNKNOWN_RECORDS.skipped": "Skipped records of a type that turnlens does not know: {types}.",
    "UNKNOWN_RECORDS.shown": "Records of a type that turnlens does not know are shown as notices: {types}.",
    "UNLOGGED_CALLS.compressions": (
        "{count} compression(s) took {calls} model calls that Gemini CLI does not log. The totals leave them out."
    ),
    "UNLOGGED_CALLS.routing": (
        "The model changes in this session. If Gemini CLI chose it, that took a model call for each of the "
        "{count} prompt(s). Those calls are not logged, and the totals leave them out."
    ),
    "UNLOGGED_CALLS.searches": (
        "{count} web search(es) or fetch(es) made model calls that Gemini CLI does not log. The totals leave them out."
    ),
    "UNLOGGED_CALLS.compactions": (
        "The log has no usage for {count} compaction(s), so the real cost is higher than the one shown."
    ),
    "UNLISTED_CALLS": (
        "The result line includes calls that were not printed, such as a subagent's last. Their tokens and cost are "
        "counted, as one remainder call for each model, so the true number of calls may be higher."
    ),
    "USAGE_MERGED": (
        "Kun has deleted some usage events, so some calls include the tokens of those before them. "
        "The totals are right."
    ),
}

CONTEXT_NOTES = {
    "context.as_written": "{text}",  # A note that 0.1.0 stored, in English.
    "context.history_missing": "Some of the history before this call is not in the log.",
    "context.records_unreadable": "Some records of this session are unreadable.",
    "context.forked": "The exact request is not in this log. A fork copies the answers, and not the requests.",
    "context.system_missing": "Rebuilt, because the log lacks the system prompt and tools that the request names.",
    "context.request_missing": "Rebuilt, because the log lacks the earlier request that this one builds on.",
    "context.message_missing": "Rebuilt, because the request names a message that is not in the log.",
    "context.capture_off": "Capture was off for this thread.",
    "context.capture_evicted": "Kun captured this request, but the capture has been evicted or cannot be read.",
    "context.capture_truncated": "Kun's capture of this request is cut short.",
    "context.results_shortened": "Kun shortens large and old tool results, so it may have sent less than this.",
    "context.blanks_refilled": "Kun blanked {count} injected message(s); their text is reconstructed from the thread.",
    "context.blanks": "Kun blanked {count} injected message(s), and the thread no longer shows which they were.",
    "context.redacted": "Kun removed injected text, binary data or what looked like secrets from this capture.",
    "context.message_truncated": "Kun kept only the start and end of a very large message.",
    "context.prompt_shrank": "A prompt was smaller than the one before it, and the log does not say what was left out.",
    "context.several_calls": "This step stands for {count} model calls, so its prompt size is their sum.",
    "context.compaction_tail_missing": "A compaction kept some earlier messages, and the log no longer says which.",
    "context.compaction_instruction_missing": "The instruction to write a summary is not in the log.",
    "context.compaction_approximate": (
        "opencode shortens and rewords the history for a compaction call, and does not store what it sent."
    ),
}

TEMPLATES = WARNINGS | CONTEXT_NOTES


def in_english(template: str, parameters: Parameters) -> str:
    """A key that only a newer release knows is shown as it is."""
    sentence = TEMPLATES[template].format_map(parameters) if template in TEMPLATES else template
    return f"{parameters[PLACE]}: {sentence}" if PLACE in parameters else sentence


@dataclass(frozen=True, slots=True)
class Note:
    """One reason why a call's context is less exact than it could be. It never quotes a conversation."""

    template: str
    parameters: Parameters = field(default_factory=dict, hash=False)

    @property
    def message(self) -> str:
        return in_english(self.template, self.parameters)


def encode_notes(notes: Sequence[Note]) -> str | None:
    """A call's notes as they are stored: a JSON list of keys with their parameters."""
    return orjson.dumps([(note.template, note.parameters) for note in notes]).decode() if notes else None


def decode_notes(stored: str | None) -> tuple[Note, ...]:
    if not stored:
        return ()
    if not stored.startswith("["):
        return (Note("context.as_written", {"text": stored}),)
    return tuple(Note(template, parameters) for template, parameters in orjson.loads(stored))
