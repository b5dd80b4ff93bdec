// The sentences of service/turnlens/wording.py, by the same keys. A test keeps the two alike.
import { t } from "#macro";

type Values<Name extends string> = Record<Name, string | number>;

export const TEMPLATES: Record<string, (values: never) => string> = {
  "DAMAGED_FILE.json": ({ file }: Values<"file">) => t`${file} cannot be read as a JSON object, and was skipped.`,
  "DAMAGED_FILE.export": ({ file }: Values<"file">) =>
    t`What turnlens added to ${file} was changed, or is from a newer release. The file was read as plain ATIF, so some figures may differ from its original's.`,
  "DAMAGED_FILE.request": () => t`A captured request is unreadable, and was rebuilt from the thread.`,
  "DAMAGED_FILE.blob": ({ blob, mebibytes }: Values<"blob" | "mebibytes">) =>
    t`The blob ${blob} is not Brotli, or expands past the limit of ${mebibytes} MiB. Its requests were rebuilt from the thread.`,
  "DAMAGED_FILE.compressed": ({ file }: Values<"file">) =>
    t`${file} is damaged, and was read only as far as it could be decompressed.`,
  DROPPED_BY_FORCE: ({ turns, others }: Values<"turns" | "others">) =>
    t`The forced import dropped ${turns} turn(s) and ${others} other record(s) that the log no longer has.`,
  IMAGES_DROPPED: ({ count, mebibytes }: Values<"count" | "mebibytes">) =>
    t`${count} image(s) are over the limit of ${mebibytes} MiB for one session, and cannot be shown. Their tokens are still counted.`,
  KEPT_FROM_STORE: () => t`The log lacks some of what is stored. That was kept, and what is new was added.`,
  MISSING_CONTINUATION: ({ file }: Values<"file">) =>
    t`The run continues in ${file}, which is not in its folder or cannot be read. Those calls are not counted.`,
  "MISSING_DISPATCH.count": ({ count }: Values<"count">) =>
    t`No tool call in the log is known to have started ${count} subagent(s). They are still counted.`,
  "MISSING_DISPATCH.named": ({ subagent }: Values<"subagent">) =>
    t`Nothing in the log starts subagent session ${subagent}; that turn was probably undone. Its calls are counted.`,
  MISSING_MAIN_LOG: () => t`The session's main log is missing or empty. This is what its subagent files hold.`,
  MISSING_METADATA: () => t`The thread has no readable metadata, so its title, folder and origin are unknown.`,
  "MISSING_PARENT.history": ({ count }: Values<"count">) =>
    t`The history is missing in ${count} place(s), and counts as unlogged.`,
  "MISSING_PARENT.session": ({ parent }: Values<"parent">) =>
    t`This is a subagent of session ${parent}, which is not with it.`,
  MISSING_RESULT: () =>
    t`No result line accounts for some calls, as when a run is stopped. Output and whole calls may be missing.`,
  "MISSING_TRACE.count": ({ count }: Values<"count">) =>
    t`The traces of ${count} subagent(s) are missing, so what they cost is unknown. Import the session with its subagent files.`,
  "MISSING_TRACE.named": ({ subagent }: Values<"subagent">) =>
    t`The log of subagent ${subagent} is not here, so its calls are not counted.`,
  "MISSING_TRACE.export": ({ subagent }: Values<"subagent">) =>
    t`Subagent session ${subagent} is not with its parent, so its calls are not counted here. An export holds one session: export that one into the same folder, or import from the database.`,
  MISSING_WAL: ({ database, wal }: Values<"database" | "wal">) =>
    t`${database} came without ${wal}, where opencode keeps its latest work. If that file exists beside the original, recent sessions and turns are missing: import the two together.`,
  OLD_STORAGE: () =>
    t`This folder is from opencode 1.1 or older, which kept no database. Start a later 1.x release once, which converts it, or import files made with \`opencode export\`.`,
  OUTPUT_STREAM: ({ file }: Values<"file">) =>
    t`${file} is what Claude Code printed, so the prompt, some times and each call's output count may be missing. Import the session's own log to replace it.`,
  SANITIZED_EXPORT: () => t`This export was made with --sanitize, so it has usage but no text.`,
  "SKIPPED_LINES.lines": ({ count, lines, levels }: Values<"count" | "lines" | "levels">) =>
    t`Skipped ${count} line(s) (${lines}): not JSON objects of at most ${levels} levels.`,
  "SKIPPED_LINES.long": ({ count, lines, levels, mebibytes }: Values<"count" | "lines" | "levels" | "mebibytes">) =>
    t`Skipped ${count} line(s) (${lines}): not JSON objects of at most ${levels} levels, or over the limit of ${mebibytes} MiB a line.`,
  "SKIPPED_LINES.records": ({ count }: Values<"count">) => t`Skipped ${count} record(s) that are not JSON objects.`,
  TEXT_ADDED: () => t`It was metadata only, and now its text is stored too.`,
  TEXT_REMOVED: () => t`It is now metadata only, so the text that was stored is gone.`,
  TOTAL_EXCEEDS_STEPS: ({ stated, found }: Values<"stated" | "found">) =>
    t`The trajectory gives a total of ${stated} tokens, and its steps hold ${found}. Only the steps are counted.`,
  UNFINISHED_LINE: () => t`The last line is unfinished. It is read once the agent completes it.`,
  UNFINISHED_RETRIES: ({ file, count }: Values<"file" | "count">) =>
    t`${file} ends after ${count} failed attempt(s) at a model call.`,
  "UNFINISHED_RETRIES.status": ({ file, count, status }: Values<"file" | "count" | "status">) =>
    t`${file} ends after ${count} failed attempt(s) at a model call (HTTP ${status}).`,
  "UNKNOWN_RECORDS.skipped": ({ types }: Values<"types">) =>
    t`Skipped records of a type that turnlens does not know: ${types}.`,
  "UNKNOWN_RECORDS.shown": ({ types }: Values<"types">) =>
    t`Records of a type that turnlens does not know are shown as notices: ${types}.`,
  "UNLOGGED_CALLS.compressions": ({ count, calls }: Values<"count" | "calls">) =>
    t`${count} compression(s) took ${calls} model calls that Gemini CLI does not log. The totals leave them out.`,
  "UNLOGGED_CALLS.routing": ({ count }: Values<"count">) =>
    t`The model changes in this session. If Gemini CLI chose it, that took a model call for each of the ${count} prompt(s). Those calls are not logged, and the totals leave them out.`,
  "UNLOGGED_CALLS.searches": ({ count }: Values<"count">) =>
    t`${count} web search(es) or fetch(es) made model calls that Gemini CLI does not log. The totals leave them out.`,
  "UNLOGGED_CALLS.compactions": ({ count }: Values<"count">) =>
    t`The log has no usage for ${count} compaction(s), so the real cost is higher than the one shown.`,
  UNLISTED_CALLS: () =>
    t`The result line includes calls that were not printed, such as a subagent's last. Their tokens and cost are counted, as one remainder call for each model, so the true number of calls may be higher.`,
  USAGE_MERGED: () =>
    t`Kun has deleted some usage events, so some calls include the tokens of those before them. The totals are right.`,
  "context.as_written": ({ text }: Values<"text">) => `${text}`,
  "context.history_missing": () => t`Some of the history before this call is not in the log.`,
  "context.records_unreadable": () => t`Some records of this session are unreadable.`,
  "context.forked": () => t`The exact request is not in this log. A fork copies the answers, and not the requests.`,
  "context.system_missing": () => t`Rebuilt, because the log lacks the system prompt and tools that the request names.`,
  "context.request_missing": () => t`Rebuilt, because the log lacks the earlier request that this one builds on.`,
  "context.message_missing": () => t`Rebuilt, because the request names a message that is not in the log.`,
  "context.capture_off": () => t`Capture was off for this thread.`,
  "context.capture_evicted": () => t`Kun captured this request, but the capture has been evicted or cannot be read.`,
  "context.capture_truncated": () => t`Kun's capture of this request is cut short.`,
  "context.results_shortened": () => t`Kun shortens large and old tool results, so it may have sent less than this.`,
  "context.blanks_refilled": ({ count }: Values<"count">) =>
    t`Kun blanked ${count} injected message(s); their text is reconstructed from the thread.`,
  "context.blanks": ({ count }: Values<"count">) =>
    t`Kun blanked ${count} injected message(s), and the thread no longer shows which they were.`,
  "context.redacted": () => t`Kun removed injected text, binary data or what looked like secrets from this capture.`,
  "context.message_truncated": () => t`Kun kept only the start and end of a very large message.`,
  "context.prompt_shrank": () =>
    t`A prompt was smaller than the one before it, and the log does not say what was left out.`,
  "context.several_calls": ({ count }: Values<"count">) =>
    t`This step stands for ${count} model calls, so its prompt size is their sum.`,
  "context.compaction_tail_missing": () =>
    t`A compaction kept some earlier messages, and the log no longer says which.`,
  "context.compaction_instruction_missing": () => t`The instruction to write a summary is not in the log.`,
  "context.compaction_approximate": () =>
    t`opencode shortens and rewords the history for a compaction call, and does not store what it sent.`,
};
