import { t } from "#macro";
import type { TimeSpent } from "../api/generated";
import type { Share } from "../ui/Shares";
import { Duration } from "../ui/Values";

type Breakdown = NonNullable<NonNullable<TimeSpent["execution"]>["timeBreakdown"]>;

export function timeShares({ modelMs, toolMs, subagentMs, unknownMs, idleMs }: Breakdown): Share[] {
  const spent = (value: number) => ({ value, shown: <Duration value={value} /> });
  const unknown: Share = { label: t`Unknown: calls with no times`, tone: "system", ...spent(unknownMs) };
  const shares: Share[] = [
    { label: t`Model`, tone: "assistant", ...spent(modelMs) },
    { label: t`Tools`, tone: "tool", ...spent(toolMs) },
    { label: t`Subagents`, tone: "dispatch", ...spent(subagentMs) },
    ...(unknownMs ? [unknown] : []),
    { label: t`Idle`, tone: "unlogged", ...spent(idleMs) },
  ];
  // Beside unknown time, a zero means only that the log has no times for that part.
  return unknownMs ? shares.filter(({ value }) => value !== 0) : shares;
}
