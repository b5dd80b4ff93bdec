import { t } from "#macro";
import { usePages } from "../api/client";
import { CompareUses, type UseKind, type UsePair } from "../api/generated";
import { oneLine } from "../text/ansi";
import { Section } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { Cost, Count } from "../ui/Values";
import { Paged } from "../usage/Paged";

const LISTS: Record<UseKind, { title: string; empty: string; cost: string }> = {
  TOOL: { title: t`Tools`, empty: t`Neither session called a tool`, cost: t`The cost of carrying its results` },
  FILE: { title: t`Files`, empty: t`Neither session used a file`, cost: t`The cost of carrying it` },
  SKILL: { title: t`Skills`, empty: t`Neither session used a skill`, cost: t`The cost of carrying it` },
  SUBAGENT: { title: t`Subagents`, empty: t`Neither session had a subagent`, cost: t`The cost of its own calls` },
};

export function Uses({ a, b, of }: { a: string; b: string; of: UseKind }) {
  const pages = usePages(CompareUses, { a, b, of }, ({ compareSessions }) => compareSessions.uses);
  const { title, empty, cost: hint } = LISTS[of];
  const cost = (use: UsePair["a"]) => <Cost value={use.cost} certainty={use.certainty} terse />;
  const columns: Column<UsePair>[] = [
    { label: t`Name`, main: true, cell: ({ name }) => <span title={name}>{oneLine(name)}</span> },
    { label: t`Uses in A`, numeric: true, cell: (row) => <Count value={row.a.count} /> },
    { label: t`Uses in B`, numeric: true, cell: (row) => <Count value={row.b.count} /> },
    { label: t`Cost in A`, numeric: true, from: "medium", hint, cell: (row) => cost(row.a) },
    { label: t`Cost in B`, numeric: true, from: "medium", hint, cell: (row) => cost(row.b) },
  ];
  return (
    <Section title={title}>
      <Paged pages={pages} empty={empty}>
        {(rows) => <FramedTable label={title} {...{ columns, rows }} />}
      </Paged>
    </Section>
  );
}
