import { t } from "#macro";
import { usePages } from "../api/client";
import { type SizedCall, UsageCallsOfSize } from "../api/generated";
import { count } from "../lib/format";
import { recordHref } from "../lib/routes";
import { sessionColumn } from "../profile/ShareTables";
import { Section } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { figures, times } from "../ui/totals";
import { Cost, Tokens } from "../ui/Values";
import { Paged } from "./Paged";
import type { Selection } from "./selection";

const COLUMNS: Column<SizedCall>[] = [
  sessionColumn,
  {
    label: t`Call`,
    numeric: true,
    value: (call) => call.callNumber,
    cell: ({ callNumber }) => callNumber !== null && `#${count(callNumber)}`,
  },
  times(t`Time`, (call) => call.createdAt, { from: "medium" }),
  figures(t`Prompt`, (call) => call.usage?.prompt, Tokens, { from: "medium" }),
  figures(t`Cost`, (call) => call.cost, Cost, { certainty: (call) => call.certainty?.cost }),
];

/** The calls in one band of prompt size. */
export function CallsOfSize({ selection, band }: { selection: Selection; band: string }) {
  const pages = usePages(UsageCallsOfSize, { ...selection, key: band }, ({ profile }) => profile.callsOfSize);
  const label = t`Most expensive calls`;
  return (
    <Section title={label}>
      <Paged pages={pages} empty={t`No calls`}>
        {(rows) => (
          <FramedTable {...{ label, rows }} columns={COLUMNS} href={(call) => recordHref(call.session, call.id)} />
        )}
      </Paged>
    </Section>
  );
}
