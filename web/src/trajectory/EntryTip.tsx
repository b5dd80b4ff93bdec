import { clock } from "../lib/format";
import { agentName, usePage } from "../session/page";
import { Badge } from "../ui/Badge";
import { Facts } from "../ui/Layout";
import { Cost, Duration, Tokens } from "../ui/Values";
import { type Entry, isToolCall } from "./entry";
import { KINDS } from "./kinds";
import { entryName } from "./outline";

/** What hovering over a span shows. */
export function EntryTip({ entry }: { entry: Entry | undefined }) {
  const { agents } = usePage();
  if (!entry) return null;
  const { title, tone } = KINDS[entry.kind];
  const lasts = entry.kind === "MODEL_CALL" || isToolCall(entry);
  return (
    <>
      <div class="line">
        <Badge tone={tone}>{title}</Badge>
        <strong class="clip">{entryName(entry)}</strong>
        {entry.failed && <Badge tone="failure">failed</Badge>}
        {entry.inherited && <Badge outline>inherited</Badge>}
      </div>
      <Facts
        of={{
          Agent: agents.size > 1 && agentName(agents.get(entry.agentId)),
          Start: entry.start !== null && clock(entry.start),
          Duration: lasts && <Duration value={entry.duration} />,
          "First token": entry.firstToken !== null && <Duration value={entry.firstToken} />,
          Tokens: lasts && <Tokens value={entry.tokens} certainty={entry.tokenCertainty} />,
          Cost: entry.cost !== null && <Cost value={entry.cost} certainty={entry.costCertainty} />,
        }}
      />
    </>
  );
}
