import { t } from "#macro";
import { LedgerRecords } from "../api/generated";
import { AgentBadge, selectionHref, useAgentName, useBrief, useClock } from "../session/page";
import { markdownPreview } from "../text/preview";
import type { Entry } from "../trajectory/entry";
import { KINDS } from "../trajectory/kinds";
import { entryName } from "../trajectory/outline";
import { useRecords } from "../trajectory/useRecords";
import { Badge } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { WAITING } from "../ui/runTimes";
import { type Column, FramedTable } from "../ui/Table";
import { figures, runTimeColumn, times } from "../ui/totals";
import { Duration } from "../ui/Values";

const SHOWN = 10;

/** Of the spans in view, those that took longest. */
export function Longest({ entries, selectedId }: { entries: Entry[]; selectedId?: string }) {
  const timed = entries.filter(({ duration }) => duration).sort((a, b) => (b.duration ?? 0) - (a.duration ?? 0));
  const longest = timed.slice(0, SHOWN);
  const ids = longest.map(({ id }) => id);
  const { known } = useRecords(LedgerRecords, ids, [0, ids.length - 1], SHOWN);
  const [clock, nameOf, brief] = [useClock(), useAgentName(), useBrief()];
  if (!longest.length) return null;

  const detail = ({ id }: Entry) => {
    const { turn, toolCall } = known.get(id) ?? {};
    return toolCall
      ? brief(toolCall.bridge?.description ?? toolCall.argsPreview)
      : markdownPreview(turn?.contentSummary);
  };
  const columns: Column<Entry>[] = [
    {
      label: t`Span`,
      main: true,
      value: entryName,
      also: [
        { label: t`Details`, value: detail },
        { label: t`failed`, value: (entry) => entry.failed },
        { label: t`inherited`, value: (entry) => entry.inherited },
      ],
      // The link is the cell's and not the row's, so that j and k go on stepping through the spans.
      cell: (entry) => (
        <a class="line" href={selectionHref(entry.id)}>
          <Badge tone={KINDS[entry.kind].tone}>{entryName(entry) || KINDS[entry.kind].label}</Badge>
          {entry.failed && <Badge tone="failure">{t`failed`}</Badge>}
          {entry.inherited && <Badge outline>{t`inherited`}</Badge>}
          <span class="clip link">{detail(entry)}</span>
        </a>
      ),
    },
    {
      label: t`Agent`,
      from: "medium",
      value: ({ agentId }) => nameOf(agentId),
      cell: ({ agentId }) => <AgentBadge id={agentId} />,
    },
    {
      ...times(t`Start`, ({ start }) => (start === null ? null : new Date(start).toISOString()), { from: "medium" }),
      cell: ({ start }) => start !== null && clock(start),
    },
    {
      ...figures(t`Waiting`, ({ waitingMs }: Entry) => waitingMs, Duration, { from: "medium", hint: WAITING }),
      cell: ({ waitingMs }) => waitingMs > 0 && <Duration value={waitingMs} />,
    },
    runTimeColumn(
      t`Duration`,
      ({ duration }) => duration,
      ({ timing }) => timing === "UNCLEAR",
    ),
  ];
  return (
    <div class="timeline-longest">
      <Section title={t`Longest in view`}>
        <FramedTable
          label={t`Longest spans`}
          columns={columns}
          rows={longest}
          selected={({ id }) => id === selectedId}
        />
      </Section>
    </div>
  );
}
