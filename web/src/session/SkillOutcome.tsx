import type { SkillEventType } from "../api/generated";
import { Badge } from "../ui/Badge";
import { Unknown } from "../ui/Values";

export function SkillOutcome({ success, eventType }: { success: boolean | null; eventType: SkillEventType }) {
  if (eventType === "UNLOAD") return null;
  if (success === null) return <Unknown />;
  return <Badge tone={success ? "context" : "failure"}>{success ? "worked" : "failed"}</Badge>;
}
