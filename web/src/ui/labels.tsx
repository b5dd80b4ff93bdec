// The words and colours for the API's enums.
import type {
  BridgeStatus,
  CacheRebuildCause,
  Category,
  ContentState,
  RunStatus,
  SkillTrigger,
} from "../api/generated";
import { words } from "../lib/format";
import { Badge, type Fill, Note, type Tone } from "./Badge";

/** In the order that they stack in a chart, from the bottom. */
export const CATEGORIES: Record<Category, { label: string; tone: Fill }> = {
  UNLOGGED: { label: "Unlogged", tone: "unlogged" },
  SYSTEM: { label: "System prompt", tone: "system" },
  TOOL_SCHEMAS: { label: "Tool schemas", tone: "schemas" },
  SUMMARY: { label: "Summary", tone: "summary" },
  SKILL: { label: "Skills", tone: "skill" },
  INJECTED: { label: "Injected context", tone: "context" },
  USER: { label: "User", tone: "user" },
  ASSISTANT: { label: "Assistant", tone: "assistant" },
  REASONING: { label: "Reasoning", tone: "reasoning" },
  TOOL_RESULT: { label: "Tool results", tone: "tool" },
  OUTPUT: { label: "Output", tone: "output" },
  FEES: { label: "Fees", tone: "dispatch" },
};

export const REBUILD_CAUSES: Record<CacheRebuildCause, string> = {
  IDLE: "idle past the cache's lifetime",
  MODEL_SWITCH: "the model changed",
  SYSTEM_CHANGED: "the system prompt changed",
  TOOLS_CHANGED: "the tools changed",
  HISTORY_EDITED: "the history was edited",
  INSTRUCTIONS_CHANGED: "the instructions changed",
  SETTINGS_CHANGED: "the speed or effort changed",
  REASONING_DROPPED: "earlier reasoning was dropped",
  TOO_MUCH_ADDED: "too much was added at once",
  UNKNOWN: "unknown",
};

export const TRIGGERS: Record<SkillTrigger, string> = {
  MODEL: "the model",
  USER: "the person",
  AGENT: "the agent",
  COMPACTION: "a compaction",
};

const MESSAGE_LABELS: Partial<Record<Category, string>> = {
  TOOL_RESULT: "Result",
  INJECTED: "Context",
  SKILL: "Skill",
};

export function CategoryBadge({ category, label }: { category: Category; label?: string | null }) {
  const name = MESSAGE_LABELS[category] ?? CATEGORIES[category].label;
  const text = label ? `${name}: ${label}` : name;
  return (
    <Badge tone={CATEGORIES[category].tone} title={text}>
      {text}
    </Badge>
  );
}

const STATUSES: Record<RunStatus | BridgeStatus, Tone> = {
  RUNNING: "user",
  COMPLETED: "context",
  FAILED: "failure",
  TIMEOUT: "failure",
  INTERRUPTED: "system",
  UNFINISHED: "system",
  CANCELLED: "system",
  DISPATCHED: "system",
};

export function StatusBadge({ status }: { status: RunStatus | BridgeStatus }) {
  return <Badge tone={STATUSES[status]}>{status === "RUNNING" ? "● running" : words(status)}</Badge>;
}

export function TraceMissing() {
  return (
    <Badge outline tone="failure" title="The log has this dispatch, but not the subagent's own turns.">
      trace missing
    </Badge>
  );
}

const CONTENT_STATES: Record<Exclude<ContentState, "AVAILABLE">, string> = {
  TRUNCATED: "Truncated: only part of this text was kept.",
  REDACTED: "Redacted: the agent removed some or all of this text from its log.",
  ENCRYPTED: "Encrypted: only the provider can read this text, or part of it. Its size comes from the reported tokens.",
  NOT_CAPTURED: "Not captured: this text was not logged, or the session was imported as metadata only.",
  EVICTED: "Removed from the store to save space. Import the log again to restore it.",
};

export const isGone = (state: ContentState) => state === "EVICTED" || state === "NOT_CAPTURED";

export function ContentNote({ state }: { state: ContentState }) {
  return state === "AVAILABLE" ? null : <Note>{CONTENT_STATES[state]}</Note>;
}
