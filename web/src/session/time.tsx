import type { TimeSpent } from "../api/generated";
import type { Share } from "../ui/Shares";
import { Duration } from "../ui/Values";

type Breakdown = NonNullable<NonNullable<TimeSpent["execution"]>["timeBreakdown"]>;

export function timeShares({ modelMs, toolMs, subagentMs, unknownMs, idleMs }: Breakdown): Share[] {
  const spent = (value: number) => ({ value, shown: <Duration value={value} /> });
  const unknown: Share = { label: "Unknown: calls with no times", tone: "system", ...spent(unknownMs) };
  return [
    { label: "Model", tone: "assistant", ...spent(modelMs) },
    { label: "Tools", tone: "tool", ...spent(toolMs) },
    { label: "Subagents", tone: "dispatch", ...spent(subagentMs) },
    ...(unknownMs ? [unknown] : []),
    { label: "Idle", tone: "unlogged", ...spent(idleMs) },
  ];
}
