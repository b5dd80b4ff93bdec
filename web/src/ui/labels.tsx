// The words and colours for the API's enums.
import { t } from "#macro";
import type {
  BridgeStatus,
  CacheRebuildCause,
  Category,
  ContentState,
  RunStatus,
  SkillTrigger,
  ToolOutcome,
  Wording,
} from "../api/generated";
import { labelled } from "../lib/format";
import { words } from "../lib/words";
import { labelName } from "../wording/names";
import { Badge, type Fill, Note, type Tone } from "./Badge";

/** In the order that they stack in a chart, from the bottom. */
export const CATEGORIES: Record<Category, { label: string; tone: Fill }> = {
  UNLOGGED: { label: t`Unlogged`, tone: "unlogged" },
  SYSTEM: { label: t`System prompt`, tone: "system" },
  TOOL_SCHEMAS: { label: t`Tool schemas`, tone: "schemas" },
  SUMMARY: { label: t`Summary`, tone: "summary" },
  SKILL: { label: t`Skills`, tone: "skill" },
  INJECTED: { label: t`Injected context`, tone: "context" },
  USER: { label: t`User`, tone: "user" },
  ASSISTANT: { label: t`Assistant`, tone: "assistant" },
  REASONING: { label: t`Reasoning`, tone: "reasoning" },
  TOOL_RESULT: { label: t`Tool results`, tone: "tool" },
  OUTPUT: { label: t`Output`, tone: "output" },
  FEES: { label: t`Fees`, tone: "dispatch" },
};

export const REBUILD_CAUSES: Record<CacheRebuildCause, string> = {
  IDLE: t`idle past the cache's lifetime`,
  MODEL_SWITCH: t`the model changed`,
  SYSTEM_CHANGED: t`the system prompt changed`,
  TOOLS_CHANGED: t`the tools changed`,
  HISTORY_EDITED: t`the history was edited`,
  INSTRUCTIONS_CHANGED: t`the instructions changed`,
  SETTINGS_CHANGED: t`the speed, effort or thinking changed`,
  REASONING_DROPPED: t`earlier reasoning was dropped`,
  TOO_MUCH_ADDED: t`too much was added at once`,
  UNKNOWN: t`unknown`,
};

export const TRIGGERS: Record<SkillTrigger, string> = {
  MODEL: t`the model`,
  USER: t`the person`,
  AGENT: t`the agent`,
  COMPACTION: t`a compaction`,
};

const MESSAGE_LABELS: Partial<Record<Category, string>> = {
  TOOL_RESULT: t`Result`,
  INJECTED: t`Context`,
  SKILL: t`Skill`,
};

export function CategoryBadge({
  category,
  ...named
}: {
  category: Category;
  label: string | null;
  ownName: Wording | null;
}) {
  const name = MESSAGE_LABELS[category] ?? CATEGORIES[category].label;
  const text = named.label ? labelled(name, labelName(named)) : name;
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
  return <Badge tone={STATUSES[status]}>{status === "RUNNING" ? `● ${words(status)}` : words(status)}</Badge>;
}

/** It shows nothing for a call that succeeded. */
export function OutcomeBadge({ outcome }: { outcome: ToolOutcome }) {
  if (outcome === "SUCCEEDED") return null;
  return outcome === "FAILED" ? <Badge tone="failure">{t`failed`}</Badge> : <Badge outline>{words(outcome)}</Badge>;
}

export function TraceMissing() {
  return (
    <Badge outline tone="failure" title={t`The log has this dispatch, but not the subagent's own turns.`}>
      {t`trace missing`}
    </Badge>
  );
}

const CONTENT_STATES: Record<Exclude<ContentState, "AVAILABLE">, string> = {
  TRUNCATED: t`Truncated: only part of this text was kept.`,
  REDACTED: t`Redacted: the agent removed some or all of this text from its log.`,
  ENCRYPTED: t`Encrypted: only the provider can read this text, or part of it. Its size comes from the reported tokens.`,
  NOT_CAPTURED: t`Not captured: this text was not logged, or the session was imported as metadata only.`,
  EVICTED: t`Removed from the store to save space. Import the log again to restore it.`,
};

export const isGone = (state: ContentState) => state === "EVICTED" || state === "NOT_CAPTURED";

export function ContentNote({ state }: { state: ContentState }) {
  return state === "AVAILABLE" ? null : <Note>{CONTENT_STATES[state]}</Note>;
}
