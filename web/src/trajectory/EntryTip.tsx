import { t } from "#macro";
import { agentName, useClock, usePage } from "../session/page";
import { Badge } from "../ui/Badge";
import { Facts } from "../ui/Layout";
import { timingFacts } from "../ui/runTimes";
import { Cost, Duration, Tokens } from "../ui/Values";
import { type Entry, isToolCall } from "./entry";
import { KINDS } from "./kinds";
import { entryName } from "./outline";

/** What hovering over a span shows. */
export function EntryTip({ entry }: { entry: Entry | undefined }) {
  const { agents } = usePage();
  const clock = useClock();
  if (!entry) return null;
  const { title, tone } = KINDS[entry.kind];
  const { timing, runMs } = entry;
  const lasts = entry.kind === "MODEL_CALL" || isToolCall(entry);
  return (
    <>
      <div class="line">
        <Badge tone={tone}>{title}</Badge>
        <strong class="clip">{entryName(entry)}</strong>
        {entry.failed && <Badge tone="failure">{t`failed`}</Badge>}
        {entry.inherited && <Badge outline>{t`inherited`}</Badge>}
      </div>
      <Facts
        of={{
          [t`Agent`]: agents.size > 1 && agentName(agents.get(entry.agentId)),
          [t`Start`]: entry.start !== null && clock(entry.start),
          [t`Duration`]: lasts && !timing && <Duration value={entry.duration} />,
          ...timingFacts({ ...entry, runMs: timing === "UNCLEAR" ? null : runMs, runningOrWaitingMs: runMs ?? 0 }),
          [t`First token`]: entry.firstToken !== null && <Duration value={entry.firstToken} />,
          [t`Tokens`]: lasts && <Tokens value={entry.tokens} certainty={entry.tokenCertainty} />,
          [t`Cost`]: entry.cost !== null && <Cost value={entry.cost} certainty={entry.costCertainty} />,
        }}
      />
    </>
  );
}
