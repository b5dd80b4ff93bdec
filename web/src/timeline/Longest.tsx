import { t } from "#macro";
import { clock } from "../lib/format";
import { AgentBadge, selectionHref } from "../session/page";
import type { Entry } from "../trajectory/entry";
import { KINDS } from "../trajectory/kinds";
import { entryName } from "../trajectory/outline";
import { Badge } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { Duration } from "../ui/Values";

const SHOWN = 10;

// The link is the cell's and not the row's, so that j and k go on stepping through the spans.
const COLUMNS: Column<Entry>[] = [
  {
    label: t`Span`,
    main: true,
    cell: (entry) => (
      <a class="line" href={selectionHref(entry.id)}>
        <Badge tone={KINDS[entry.kind].tone}>{KINDS[entry.kind].label}</Badge>
        <span class="clip link">{entryName(entry)}</span>
        {entry.failed && <Badge tone="failure">{t`failed`}</Badge>}
        {entry.inherited && <Badge outline>{t`inherited`}</Badge>}
      </a>
    ),
  },
  { label: t`Agent`, from: "medium", cell: ({ agentId }) => <AgentBadge id={agentId} /> },
  { label: t`Start`, numeric: true, cell: ({ start }) => start !== null && clock(start) },
  { label: t`Duration`, numeric: true, cell: ({ duration }) => <Duration value={duration} /> },
];

/** Of the spans in view, those that took longest. */
export function Longest({ entries, selectedId }: { entries: Entry[]; selectedId?: string }) {
  const timed = entries.filter(({ duration }) => duration).sort((a, b) => (b.duration ?? 0) - (a.duration ?? 0));
  if (!timed.length) return null;
  return (
    <div class="timeline-longest">
      <Section title={t`Longest in view`}>
        <FramedTable
          label={t`Longest spans`}
          columns={COLUMNS}
          rows={timed.slice(0, SHOWN)}
          selected={({ id }) => id === selectedId}
        />
      </Section>
    </div>
  );
}
