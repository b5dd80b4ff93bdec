import { t } from "#macro";
import type { SkillEventType, SkillTrigger } from "../api/generated";
import { Badge } from "../ui/Badge";
import { Unknown } from "../ui/Values";

/** Why a skill's body left the context. With no trigger, all that is known is that a call was sent without it. */
export function unloadReason(trigger: SkillTrigger | null): string {
  if (trigger === "COMPACTION") return t`A compaction removed it from the context.`;
  if (trigger === "AGENT") return t`The agent took it out of the context.`;
  return t`The history changed, and this call was sent without it.`;
}

export function SkillOutcome({ success, eventType }: { success: boolean | null; eventType: SkillEventType }) {
  if (eventType === "UNLOAD") return null;
  if (success === null) return <Unknown />;
  return <Badge tone={success ? "context" : "failure"}>{success ? t`worked` : t`failed`}</Badge>;
}
