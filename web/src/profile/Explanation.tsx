// The few facts that explain most of a bill.
import { plural, t } from "#macro";
import { useOperation } from "../api/client";
import { type BillFactKind, Explanation as ExplanationOf, type Fact } from "../api/generated";
import { compact } from "../lib/format";
import { Section } from "../ui/Layout";
import { Meter } from "../ui/Shares";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures, Rate } from "../ui/totals";
import { CostPart } from "../ui/Values";
import type { Selection } from "../usage/selection";

export const CARRIED = {
  CHANGED_SINCE: t`Carrying reads of files that were edited since`,
  SUPERSEDED: t`Carrying results that a later one replaced`,
  DUPLICATE: t`Carrying text that was already there`,
};

function inWords({ kind, count: given, tokensPerCall }: Fact): string {
  const [count, mean] = [given ?? 0, compact(tokensPerCall ?? 0)];
  const calls = plural(count, { one: "# call", other: "# calls" });
  return {
    PROMPTS: t`${calls} × a mean prompt of ${mean} tokens`,
    LONG_PROMPTS: t`${calls} with a prompt over 100k`,
    STARTUP: t`Start-up and instructions, ${mean} tokens a call`,
    REBUILDS: plural(count, {
      one: "# cache rebuild, over the price of a hit",
      other: "# cache rebuilds, over the price of a hit",
    }),
    ...CARRIED,
    COMPACTIONS: plural(count, { one: "# compaction", other: "# compactions" }),
  }[kind];
}

interface Props {
  selection: Selection;
  href?(kind: BillFactKind): string | undefined;
}

export function Explanation({ selection, href }: Props) {
  const query = useOperation(ExplanationOf, { ...selection }, { keepPrevious: true });
  const profile = query.data?.profile;
  if (profile?.explanation.length === 0) return null;
  const ifPart = (column: Column<Fact>): Column<Fact> => ({
    ...column,
    cell: (fact) => fact.share !== null && column.cell(fact),
  });
  const columns: Column<Fact>[] = [
    {
      label: t`Part of the bill`,
      main: true,
      value: inWords,
      cell: (fact) => <span class="wraps">{inWords(fact)}</span>,
    },
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "90px",
      value: null,
      cell: ({ share }) => <Meter value={share} of={1} tone="prompt" />,
    },
    ifPart(figures(t`Cost`, ({ cost }) => cost, CostPart, { certainty: () => profile?.totals.certainty.promptCost })),
    ifPart(figures(t`Share`, ({ share }) => share, Rate)),
  ];
  return (
    <Section title={t`What explains it`} aside={<span class="muted">{t`The rows overlap`}</span>}>
      <Loaded query={query}>
        {({ profile }) => (
          <FramedTable
            label={t`What explains it`}
            rows={profile.explanation}
            columns={columns}
            href={({ kind }) => href?.(kind)}
          />
        )}
      </Loaded>
    </Section>
  );
}
