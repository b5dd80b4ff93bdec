import { t } from "#macro";
import type { Activity, TimeParts } from "../api/generated";
import type { Fill } from "../ui/Badge";
import type { Share } from "../ui/Shares";
import { Duration } from "../ui/Values";

const ACTIVITIES: Record<Activity, { label: string; tone: Fill }> = {
  MODEL: { label: t`Model`, tone: "assistant" },
  RETRY: { label: t`Retries`, tone: "failure" },
  TOOL: { label: t`Running tools`, tone: "tool" },
  RUNNING_OR_WAITING: { label: t`Running or waiting`, tone: "other-tool" },
  WAITING: { label: t`Waiting for the person`, tone: "user" },
  INFERRED_WAITING: { label: t`Waiting, inferred`, tone: "cache-read" },
  HOOK: { label: t`Hooks`, tone: "cache-write" },
  SUBAGENT: { label: t`Subagents`, tone: "dispatch" },
  UNKNOWN: { label: t`Unknown: calls with no times`, tone: "system" },
  IDLE: { label: t`Idle`, tone: "unlogged" },
};

export function timeShares({ parts }: TimeParts): Share[] {
  return parts.map(({ activity, ms }) => ({ ...ACTIVITIES[activity], value: ms, shown: <Duration value={ms} /> }));
}

/** The split of the time that was not idle, as `Shares` takes it. */
export function activeShares({ parts }: TimeParts) {
  const active = parts.filter(({ activity }) => activity !== "IDLE");
  return { shares: timeShares({ parts: active }), whole: active.reduce((sum, { ms }) => sum + ms, 0) };
}
