import { t } from "#macro";
import { usePages } from "../api/client";
import { CompareUses, type UseKind, type UsePair } from "../api/generated";
import { Section } from "../ui/Layout";
import { LongName } from "../ui/LongName";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Cost, Count } from "../ui/Values";
import { Paged } from "../usage/Paged";
import { subjectName } from "../wording/names";

const LISTS: Record<UseKind, { title: string; empty: string; cost: string }> = {
  TOOL: { title: t`Tools`, empty: t`Neither session called a tool`, cost: t`The cost of carrying its results` },
  FILE: { title: t`Files`, empty: t`Neither session used a file`, cost: t`The cost of carrying it` },
  SKILL: { title: t`Skills`, empty: t`Neither session used a skill`, cost: t`The cost of carrying it` },
  SUBAGENT: { title: t`Subagents`, empty: t`Neither session had a subagent`, cost: t`The cost of its own calls` },
};

export function Uses({ a, b, of }: { a: string; b: string; of: UseKind }) {
  const pages = usePages(CompareUses, { a, b, of }, ({ compareSessions }) => compareSessions.uses);
  const { title, empty, cost: hint } = LISTS[of];
  const cost = (label: string, side: "a" | "b") =>
    figures(label, (row: UsePair) => row[side].cost, Cost, {
      from: "medium",
      hint,
      certainty: (row) => row[side].certainty,
    });
  const columns: Column<UsePair>[] = [
    { label: t`Name`, main: true, value: subjectName, cell: (row) => <LongName name={subjectName(row)} /> },
    figures(t`Uses in A`, (row) => row.a.count, Count),
    figures(t`Uses in B`, (row) => row.b.count, Count),
    cost(t`Cost in A`, "a"),
    cost(t`Cost in B`, "b"),
  ];
  return (
    <Section title={title}>
      <Paged pages={pages} empty={empty}>
        {(rows) => <FramedTable label={title} {...{ columns, rows }} />}
      </Paged>
    </Section>
  );
}
