// The API's enum values, in words.
import { t } from "#macro";

const WORDS: Record<string, string> = {
  RUNNING: t`running`,
  COMPLETED: t`completed`,
  FAILED: t`failed`,
  TIMEOUT: t`timeout`,
  INTERRUPTED: t`interrupted`,
  UNFINISHED: t`unfinished`,
  CANCELLED: t`cancelled`,
  DISPATCHED: t`dispatched`,
  SUCCEEDED: t`succeeded`,
  REFUSED: t`refused`,
  CONVERSATION: t`conversation`,
  COMPACTION: t`compaction`,
  HOUSEKEEPING: t`housekeeping`,
  REMAINDER: t`remainder`,
  SYSTEM: t`system`,
  TOOL_SCHEMAS: t`tool schemas`,
  USER: t`user`,
  ASSISTANT: t`assistant`,
  TOOL_RESULT: t`tool result`,
  SKILL: t`skill`,
  INJECTED: t`injected`,
  SUMMARY: t`summary`,
  REASONING: t`reasoning`,
  UNLOGGED: t`unlogged`,
  OUTPUT: t`output`,
  FEES: t`fees`,
  AVAILABLE: t`available`,
  TRUNCATED: t`truncated`,
  REDACTED: t`redacted`,
  ENCRYPTED: t`encrypted`,
  NOT_CAPTURED: t`not captured`,
  EVICTED: t`evicted`,
  IMPORTED: t`imported`,
  UPDATED: t`updated`,
  UNCHANGED: t`unchanged`,
  IGNORED: t`ignored`,
  INVOKE: t`invoke`,
  LOAD: t`load`,
  UNLOAD: t`unload`,
  PERMISSION: t`permission`,
  FORMAT: t`format`,
  SERVER: t`server`,
  OTHER: t`other`,
  FILE: t`file`,
  COMMAND: t`command`,
  WEB: t`web`,
  MCP_SERVER: t`mcp server`,
  TOOL: t`tool`,
  SUBAGENT: t`subagent`,
  INSTRUCTIONS: t`instructions`,
  STARTUP: t`startup`,
  EARLIER_HISTORY: t`earlier history`,
  UNEXPLAINED: t`unexplained`,
  READ: t`read`,
  WRITE: t`write`,
  EDIT: t`edit`,
  RUN: t`run`,
  DAY: t`day`,
  WEEK: t`week`,
  MONTH: t`month`,
  initial: t`first attempt`,
  retry: t`retry`,
  PROMPT: t`prompt`,
  SYSTEM_PROMPT: t`system prompt`,
};

/** CACHE_READ is "cache read". A value that a log made up, such as a provider's reason, has no translation. */
export function words(value: string): string {
  return Object.hasOwn(WORDS, value) ? (WORDS[value] as string) : value.toLowerCase().replaceAll("_", " ");
}

export function sentence(value: string): string {
  const text = words(value);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
