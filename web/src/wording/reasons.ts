import { t } from "#macro";

const REASONS = new Map([
  ["not a session log", t`not a session log`],
  ["none of its sessions was chosen", t`none of its sessions was chosen`],
  ["no session that uses it", t`no session that uses it`],
  [
    "its session was deleted, and comes back only when imported by name",
    t`its session was deleted, and comes back only when imported by name`,
  ],
  ["a zip: import it by name", t`a zip: import it by name`],
  ["macOS metadata", t`macOS metadata`],
  ["not a regular file", t`not a regular file`],
  ["part of turnlens's own store, never opened", t`part of turnlens's own store, never opened`],
  ["credentials, never opened", t`credentials, never opened`],
  ["removed while it was being listed", t`removed while it was being listed`],
  ["holds no conversation", t`holds no conversation`],
  ["describes a subagent whose log is not here", t`describes a subagent whose log is not here`],
  ["a workflow's journal, not a conversation", t`a workflow's journal, not a conversation`],
  [
    "the start of a Codex session, which only a fork of it reads",
    t`the start of a Codex session, which only a fork of it reads`,
  ],
  ["only repeats what was typed in Gemini CLI", t`only repeats what was typed in Gemini CLI`],
  ["a Gemini CLI chat with no prompt or call", t`a Gemini CLI chat with no prompt or call`],
  ["an earlier copy of a Gemini CLI chat", t`an earlier copy of a Gemini CLI chat`],
  ["in Kun's folder, and not a log", t`in Kun's folder, and not a log`],
  ["part of a Kun thread", t`part of a Kun thread`],
  ["read with its thread", t`read with its thread`],
  ["the storage of opencode 1.1 and older", t`the storage of opencode 1.1 and older`],
  ["a SQLite database that is not opencode's", t`a SQLite database that is not opencode's`],
  ["an opencode database with no sessions of its own", t`an opencode database with no sessions of its own`],
  [
    "another file holds the same session, at least as recent",
    t`another file holds the same session, at least as recent`,
  ],
]);

/** Why a file was ignored. A reason has no code, so one that names a file stays in English. */
export const reasonText = (reason: string) => REASONS.get(reason) ?? reason;
