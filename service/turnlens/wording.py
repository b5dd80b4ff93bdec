"""The catalogue of what turnlens says in its own words. Each has a key and parameters, so that it can be translated.

A warning's key is its code, or its code, a dot and a variant. Stored rows hold these keys, so a sentence may be
reworded, but a key is never removed and never gains a parameter: add a new key instead.
The web client's build reads this file, so keep the entries plain strings.
"""

from __future__ import annotations

import re

from msgspec import Struct

Parameters = dict[str, str | int]

PLACE = "place"
"""A parameter that any template may have: the session, thread or file. It is shown first, followed by a colon."""

GAPS = {
    "DAMAGED_FILE.export": (
        "What turnlens added to {file} was changed, or is from a newer release. "
        "The file was read as plain ATIF, so some figures may differ from its original's."
    ),
    "DAMAGED_FILE.compressed": "{file} is damaged, and was read only as far as it could be decompressed.",
    "MISSING_CONTINUATION": (
        "The run continues in {file}, which is not in its folder or cannot be read. Those calls are not counted."
    ),
    "MISSING_MAIN_LOG": "The session's main log is missing or empty. This is what its subagent files hold.",
    "MISSING_PARENT.history": "The history is missing in {count} place(s), and counts as unlogged.",
    "MISSING_PARENT.session": "This is a subagent of session {parent}, which is not with it.",
    "MISSING_RESULT": (
        "No result line accounts for some calls, as when a run is stopped. Output and whole calls may be missing."
    ),
    "MISSING_RESULT.mixed": (
        "Some calls are known only from what Claude Code printed, so output and whole calls may be missing."
    ),
    "MISSING_TRACE.count": (
        "The traces of {count} subagent(s) are missing, so what they cost is unknown. "
        "Import the session with its subagent files."
    ),
    "MISSING_TRACE.named": "The log of subagent {subagent} is not here, so its calls are not counted.",
    "MISSING_TRACE.apart": (
        "Subagent {subagent} is not counted here. "
        "It was deleted, or is a session of its own since it keeps its text differently."
    ),
    "MISSING_TRACE.export": (
        "Subagent session {subagent} is not with its parent, so its calls are not counted here. "
        "An export holds one session: export that one into the same folder, or import from the database."
    ),
    "MISSING_WAL": (
        "{database} came without {wal}, where opencode keeps its latest work. If that file exists "
        "beside the original, recent sessions and turns are missing: import the two together."
    ),
    "PARTIAL_TRACE": (
        "The log has only some of the calls of {count} subagent(s), so the real cost is higher than the one shown."
    ),
    "SKIPPED_LINES.lines": "Skipped {count} line(s) ({lines}): not JSON objects of at most {levels} levels.",
    "SKIPPED_LINES.long": (
        "Skipped {count} line(s) ({lines}): not JSON objects of at most {levels} levels, "
        "or over the limit of {mebibytes} MiB a line."
    ),
    "SKIPPED_LINES.records": "Skipped {count} record(s) that are not JSON objects.",
    "TOTAL_EXCEEDS_STEPS": (
        "The trajectory gives a total of {stated} tokens, and its steps hold {found}. Only the steps are counted."
    ),
    "UNFINISHED_LINE": "The last line is unfinished. It is read once the agent completes it.",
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
}
"""The warnings which mean that calls may be missing. No total of a session that has one is exact."""

OTHER_WARNINGS = {
    "DAMAGED_FILE.json": "{file} cannot be read as a JSON object, and was skipped.",
    "DAMAGED_FILE.request": "A captured request is unreadable, and was rebuilt from the thread.",
    "DAMAGED_FILE.blob": (
        "The blob {blob} is not Brotli, or expands past the limit of {mebibytes} MiB. "
        "Its requests were rebuilt from the thread."
    ),
    "DROPPED_BY_FORCE": (
        "The forced import dropped {turns} turn(s) and {others} other record(s) that the log no longer has."
    ),
    "DUPLICATE_SESSION": "Its copy from {left_out} was left out, since the one from {kept} says more.",
    "IMAGES_DROPPED": (
        "{count} image(s) are over the limit of {mebibytes} MiB for one session, and cannot be shown. "
        "Their tokens are still counted."
    ),
    "KEPT_FROM_STORE": "The log lacks some of what is stored. That was kept, and what is new was added.",
    "MISSING_DISPATCH.count": (
        "No tool call in the log is known to have started {count} subagent(s). They are still counted."
    ),
    "MISSING_DISPATCH.named": (
        "Nothing in the log starts subagent session {subagent}; that turn was probably undone. Its calls are counted."
    ),
    "MISSING_METADATA": "The thread has no readable metadata, so its title, folder and origin are unknown.",
    "OLD_STORAGE": (
        "This folder is from opencode 1.1 or older, which kept no database. Start a later 1.x release once, "
        "which converts it, or import files made with `opencode export`."
    ),
    "OUTPUT_STREAM": (
        "{file} is what Claude Code printed, so the prompt, some times and each call's output count may be missing. "
        "Import the session's own log to replace it."
    ),
    "SANITIZED_EXPORT": "This export was made with --sanitize, so it has usage but no text.",
    "TEXT_ADDED": "It was metadata only, and now its text is stored too.",
    "TEXT_WITHHELD": "It repeats a session that is metadata only, so its own text was not stored either.",
    "TEXT_REMOVED": "It is now metadata only, so the text that was stored is gone.",
    "UNFINISHED_RETRIES": "{file} ends after {count} failed attempt(s) at a model call.",
    "UNFINISHED_RETRIES.status": "{file} ends after {count} failed attempt(s) at a model call (HTTP {status}).",
    "UNKNOWN_RECORDS.skipped": "Skipped records of a type that turnlens does not know: {types}.",
    "UNKNOWN_RECORDS.shown": "Records of a type that turnlens does not know are shown as notices: {types}.",
    "UNLISTED_CALLS": (
        "The result line includes calls that were not printed, such as a subagent's last. Their tokens and cost are "
        "counted, as one remainder call for each model, so the true number of calls may be higher."
    ),
    "USAGE_MERGED": (
        "Kun has deleted some usage events, so some calls include the tokens of those before them. "
        "The totals are right."
    ),
}

WARNINGS = GAPS | OTHER_WARNINGS

CONTEXT_NOTES = {
    "context.as_written": "{text}",  # A note that was stored as a sentence.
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

REPLAY_NOTES = {
    "change.cache.five_minutes": "Cache for five minutes",
    "change.cache.one_hour": "Cache for an hour",
    "change.model.all": "{to} for all calls",
    "change.model.all.only": "{to} in place of {only}",
    "change.model.subagents": "{to} for subagents",
    "change.model.subagents.only": "{to} for {only} subagents",
    "change.model.type": "{to} for subagents of type {type}",
    "change.model.type.only": "{to} for {only} subagents of type {type}",
    "change.subject.removed": "Without {name}",
    "change.subject.scaled": "{name} at {percent}% of its size",
    "change.cap": "Each tool result cut to {tokens} tokens",
    "change.cap.of": "Each result of {name} cut to {tokens} tokens",
    "change.compaction": "Compact at {tokens} tokens",
    "replay.same_work": "The agent is taken to do the same work. No log shows whether a change would make it worse.",
    "replay.lower_bound": "The bill is a lower bound. What the logs lack is in neither figure.",
    "replay.bridged": "A pause within the lifetime keeps the cache. The range allows for 8% that miss anyway.",
    "replay.expired": (
        "A pause past the lifetime loses the whole cache. "
        "The range allows for a minute's grace, and for start-up that other sessions keep warm."
    ),
    "replay.subagent_cache": "A subagent on another model writes its tools anew, unless another agent just has.",
    "replay.tokenizer": (
        "Claude from Opus 4.7 on counts 30% more tokens than earlier models, and no more for Chinese. "
        "The range runs from 0% to 47%."
    ),
    "replay.other_maker": "Another maker's model is taken to count the same tokens, since no factor is known.",
    "replay.no_room": (
        "Some prompts are still past that size after a compaction, so the next call compacts again. "
        "A real agent may stop instead."
    ),
    "replay.setting": (
        "Claude Code compacts 33,000 tokens below its window. A very low point is set as a percentage instead."
    ),
    "replay.window": "A prompt that would pass the other model's window is compacted.",
    "replay.subjects": "Only its own tokens change. The calls that used it are still made.",
    "replay.unmatched": "Some change names a subject, a tool, a subagent or a model that this selection lacks.",
    "replay.compaction": (
        "A compaction writes a summary of {summary} tokens, and keeps start-up and the newest step. "
        "The range allows for {returned} tokens that come back after it."
    ),
    "replay.compaction.store": (
        "A compaction writes a summary of {summary} tokens, and about {returned} more come back after it, "
        "going by the {count} in the store. The range allows for their spread, and for files that are read again."
    ),
    "skipped.unpriced": "They have no price.",
    "skipped.no_lifetimes": "Their provider offers no choice of cache lifetime.",
    "skipped.no_times": "The log does not say when they were made.",
    "skipped.no_input": "The log does not say what they were sent.",
    "skipped.no_startup": "Their log begins in mid-conversation, so the size of start-up is unknown.",
    "skipped.summed": "The log gives only the sum of several calls.",
}
"""These are never stored."""

ERRORS = {
    "AMBIGUOUS_SESSION.stored": "Several ids begin with {name}: {some}. Give more of one.",
    "BAD_ARGUMENT.model": "No price is known for {name}. Give a model's whole name, or add it to the price file.",
    "CANNOT_WATCH.path": "Cannot watch {path}: {cause}. Watching goes on as soon as it can be read.",
    "DAMAGED_FILE.atif": "{file} starts as an ATIF trajectory, but is cut short or damaged ({cause}). Copy it again.",
    "DAMAGED_FILE.no_steps": "{file} is an ATIF trajectory with no steps. Copy it again.",
    "DAMAGED_FILE.encoding": (
        "{file} is named like a Claude Code log, but its lines are not JSON in UTF-8. Import the file as Claude Code "
        "wrote it."
    ),
    "DAMAGED_FILE.database": (
        "SQLite cannot read {file}: {cause}. If this is a copy, close opencode and copy it again, together with "
        "{file}-wal if there is one."
    ),
    "DAMAGED_FILE.opencode": (
        "{file} is an opencode export that is cut short or damaged ({cause}). Export the session again, into a file."
    ),
    "DAMAGED_FILE.opencode_parts": (
        "{file} is an opencode export that lacks its session id or its messages. Export the session again, into a file."
    ),
    "DISK_FULL.staging": "The disk of the data folder is full. Free some space and run again.",
    "FORBIDDEN.uploader": "Only {uploader}, who uploaded it, or an admin may replace or delete session {session}.",
    "FORBIDDEN.admin": "Only an admin may replace or delete session {session}.",
    "MISSING_DATABASE": "{file} holds only a database's latest changes. Import it together with {database}.",
    "SESSION_NOT_FOUND.stored": "No session's id begins with {name}. See `turnlens sessions`.",
    "SESSION_NOT_FOUND.listed": "These logs hold no session {name}. List them to see their ids.",
    "TASK_ID_CLASH": (
        "A session from {form} already has the id {session}, and was kept. To have both, import this one into another "
        "store, by setting TURNLENS_DATA_DIR."
    ),
    "UNKNOWN_SCHEMA": (
        "{file} is a SQLite database without opencode's session tables (its tables: {tables}). Choose the database in "
        "your opencode data folder (usually ~/.local/share/opencode)."
    ),
    "UNREADABLE.file": "Cannot read {file}: {cause}.",
    "UNREADABLE.gemini": (
        "{file} is not a whole Gemini CLI chat: it is cut short, damaged or has no messages. If Gemini CLI is writing "
        "it, try again."
    ),
    "UNRECOGNISED.file": "{file} is not a session log. Expected {formats}.",
    "UNRECOGNISED.look_alike": (
        "{file} is a log of {agent}, which turnlens cannot read. It only looks like a Claude Code log."
    ),
    "UNRECOGNISED.gemini": (
        "{file} is named like a Gemini CLI chat, but does not begin with a header that has a sessionId. Its first "
        "line is damaged, or it is in a format that this release of turnlens does not know."
    ),
    "UNSUPPORTED_VERSION": "{file} is ATIF {version}, and turnlens reads only ATIF 1.x. Have it written as ATIF 1.7.",
    "WOULD_LOSE_TEXT.copy": (
        "This copy of session {session} has more calls than the stored one from {form}, which was kept since it says "
        "more of each. Import the rest of that log, or force the import to put this in its place."
    ),
    "WOULD_LOSE_TEXT.turns": (
        "This file lacks the text of {count} turn(s) of the stored session {session}, which was kept. Force the "
        "import only to drop that text."
    ),
    "WOULD_LOSE_TURNS": (
        "This log of session {session} has nothing new, and lacks {count} turn(s) of the stored copy, which was kept. "
        "It is an older or damaged copy. Force the import only to drop those turns."
    ),
    "WOULD_REMOVE_TEXT": (
        "The text of session {session} is stored, and may be the only copy, so it was left as it is. To remove the "
        "text, import it with --remove-text (`removeText` in the API)."
    ),
}
"""The errors that a person may well meet in the web client. Any other is translated by its code alone."""

REASONS = {
    "IGNORED.unclaimed": "not a session log",
    "IGNORED.not_chosen": "none of its sessions was chosen",
    "IGNORED.unused": "no session that uses it",
    "IGNORED.deleted": "its session was deleted, and comes back only when imported by name",
    "IGNORED.cancelled": "the import was cancelled",
    "IGNORED.zip": "a zip: import it by name",
    "IGNORED.macos": "macOS metadata",
    "IGNORED.irregular": "not a regular file",
    "IGNORED.store": "part of turnlens's own store, never opened",
    "IGNORED.credentials": "credentials, never opened",
    "IGNORED.removed": "removed while it was being listed",
    "IGNORED.no_conversation": "holds no conversation",
    "IGNORED.lone_meta": "describes a subagent whose log is not here",
    "IGNORED.journal": "a workflow's journal, not a conversation",
    "IGNORED.printed": "its main log is not here, and {file} counts its calls",
    "IGNORED.second_record": "a second record of the session in {file}, which says more",
    "IGNORED.copy": "a copy of {file}, which is at least as long",
    "IGNORED.codex_empty": "a Codex log that is still empty",
    "IGNORED.codex_old": "a log from a very old Codex, which has no usage and is not read",
    "IGNORED.gemini_typed": "only repeats what was typed in Gemini CLI",
    "IGNORED.gemini_unused": "a Gemini CLI chat with no prompt or call",
    "IGNORED.kun_other": "in Kun's folder, and not a log",
    "IGNORED.kun_part": "part of a Kun thread",
    "IGNORED.kun_read": "read with its thread",
    "IGNORED.opencode_old": "the storage of opencode 1.1 and older",
    "IGNORED.other_database": "a SQLite database that is not opencode's",
    "IGNORED.opencode_empty": "an opencode database with no sessions of its own",
    "IGNORED.sidecar": "part of {file}",
}
"""Why an import made no use of a file."""

OWN_NAMES = (
    "prompts", "answers", "reasoning", "summaries", "reminders", "model context", "system prompt", "tool schemas",
    "skill listings", "not logged", "not logged, with start-up", "output", "fees", "unexplained", "nested CLAUDE.md",
    "search", "unknown", "[name not kept]", "start-up", "earlier history", "earlier history and start-up",
    "dropped reasoning", "later arrivals", "instructions", "instruction", "interruption", "local command", "command",
    "notification", "reminder", "repeated prompt", "tool note", "hook", "auto", "automatic", "manual", "advisor",
    "context read again", "filler", "attachment", "subagent result", "system update", "location", "editor context",
    "other",
)  # fmt: skip
"""The names that turnlens itself gives to subjects, messages and parts of a prompt. `name_key` gives their keys."""

SUBJECT_NAMES = {
    "subject.startup.not_logged": "start-up that the log lacks",
    "subject.earlier_history.not_logged": "history that the log lacks",
    "subject.earlier_history.not_logged_with_start_up": "history and start-up that the log lacks",
    "subject.conversation.reasoning": "carrying earlier reasoning",
    "subject.conversation.answers": "carrying earlier answers",
    "subject.conversation.prompts": "carrying what was typed",
    "subject.conversation.summaries": "carrying compaction summaries",
    "subject.output.output": "generating output",
}
"""What some subjects are called for a newcomer. `subject_key` gives their keys."""

PREFIXED_NAMES = {"name.schema_of": "tool schema: {name}", "name.listing_of": "skill listing: {name}"}

TEMPLATES = WARNINGS | CONTEXT_NOTES | REPLAY_NOTES | ERRORS | REASONS | SUBJECT_NAMES | PREFIXED_NAMES


def name_key(name: str) -> str:
    return "name." + "_".join(re.findall("[a-z]+", name.lower()))


def subject_key(kind: str, name: str) -> str:
    return f"subject.{kind.lower()}{name_key(name).removeprefix('name')}"


def in_english(template: str, parameters: Parameters) -> str:
    """A key that only a newer release knows is shown as it is."""
    sentence = TEMPLATES[template].format_map(parameters) if template in TEMPLATES else template
    return f"{parameters[PLACE]}: {sentence}" if PLACE in parameters else sentence


class Note(Struct, frozen=True, omit_defaults=True):
    """A sentence, such as one reason why a call's context is less exact than it could be."""

    template: str
    parameters: Parameters = {}

    @property
    def message(self) -> str:
        return in_english(self.template, self.parameters)
