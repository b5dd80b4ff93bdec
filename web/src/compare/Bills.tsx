// How two bills differ: in total, by factor and by subject.

import type { ComponentChildren } from "preact";
import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import {
  type ChangeFigures,
  CompareBills,
  CompareChanges,
  type Difference,
  type Factor,
  type FullTotals,
  type Selection,
} from "../api/generated";
import { compact, count, dollars } from "../lib/format";
import { KindBadge } from "../profile/kinds";
import { useRepositoryName } from "../sessions/filters";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { Cost, Count, Tokens, Unknown } from "../ui/Values";
import { Paged } from "../usage/Paged";
import { subjectName } from "../wording/subjects";
import { BillChange, Change, ChangeBar } from "./Change";
import "./compare.css";

export interface TotalRow {
  label: string;
  a: ComponentChildren;
  b: ComponentChildren;
  change: ComponentChildren;
}

interface Props {
  a: Selection;
  b: Selection;
  /** What the two sides are called. */
  names: { a: string; b: string };
  moreTotals?: TotalRow[];
  href?(change: ChangeFigures): string | undefined;
}

type PartProps = Props & { difference: Difference };

export function Bills(props: Props) {
  const query = useOperation(CompareBills, { a: props.a, b: props.b });
  return (
    <Loaded query={query}>
      {({ compare: difference }) => (
        <>
          {difference.ranksByTokens && (
            <Note>{t`The change in cost is not known, so changes are shown in tokens.`}</Note>
          )}
          {difference.costCertainty === "ESTIMATED" && (
            <Note>{t`One bill or both is a lower bound or an estimate, so the changes are estimates.`}</Note>
          )}
          <div class="columns">
            <Totals {...props} difference={difference} />
            <Factors {...props} difference={difference} />
          </div>
          <Subjects {...props} difference={difference} />
        </>
      )}
    </Loaded>
  );
}

function Totals({ difference, names, moreTotals = [] }: PartProps) {
  const [a, b] = [difference.a.totals, difference.b.totals];
  const both = (cell: (totals: FullTotals) => ComponentChildren) => ({ a: cell(a), b: cell(b) });
  const counted = (label: string, key: "modelCallCount" | "toolCallCount" | "toolErrorCount") => ({
    label,
    ...both((totals) => <Count value={totals[key]} />),
    change: <Change value={b[key] - a[key]} write={count} />,
  });
  const rows: TotalRow[] = [
    {
      label: t`Cost`,
      ...both(({ cost, certainty, modelCallCount }) =>
        modelCallCount ? <Cost value={cost} certainty={certainty.cost} /> : <Unknown text={t`no calls`} />,
      ),
      change: <Change value={difference.costChange} write={dollars} certainty={difference.costCertainty} />,
    },
    {
      label: t`Tokens`,
      ...both(({ usage, certainty }) => <Tokens value={usage.total} certainty={certainty.tokens} />),
      change: <Change value={difference.tokenChange} write={compact} certainty={difference.tokenCertainty} />,
    },
    counted(t`Model calls`, "modelCallCount"),
    counted(t`Tool calls`, "toolCallCount"),
    counted(t`Tool errors`, "toolErrorCount"),
    ...moreTotals,
  ];
  const columns: Column<TotalRow>[] = [
    { label: t`Total`, main: true, cell: (row) => row.label },
    { label: names.a, numeric: true, cell: (row) => row.a },
    { label: names.b, numeric: true, cell: (row) => row.b },
    { label: t`Change`, numeric: true, cell: (row) => row.change },
  ];
  return (
    <Section title={t`Totals`}>
      <FramedTable label={t`Totals`} {...{ columns, rows }} />
    </Section>
  );
}

const FACTORS: Record<Factor, { label: string; hint: string; write(value: number): string }> = {
  SESSIONS: { label: t`Sessions`, hint: t`Sessions that called a model`, write: count },
  CALLS_PER_SESSION: { label: t`Calls a session`, hint: t`The average`, write: (calls) => calls.toFixed(1) },
  PROMPT_SIZE: { label: t`Prompt size`, hint: t`The average number of prompt tokens in a call`, write: compact },
  TOKEN_PRICE: {
    label: t`Price of 1M prompt tokens`,
    hint: t`It moves with the model, the share that was cached and the amount of output`,
    write: (price) => dollars(price * 1_000_000),
  },
  REBUILDS: { label: t`Cache rebuilds`, hint: t`Their effect is the change in their extra cost`, write: count },
};

function Factors({ difference, names }: PartProps) {
  type Row = Difference["factors"][number];
  const rows = difference.factors;
  const effect = (row: Row) => (difference.ranksByTokens ? row.promptTokenChange : row.costChange);
  const side = (key: "a" | "b"): Column<Row> => ({
    label: names[key],
    numeric: true,
    cell: ({ factor, [key]: value }) =>
      value === null ? (
        <Unknown terse text={t`Not known`} />
      ) : (
        <span class="figure">{FACTORS[factor].write(value)}</span>
      ),
  });
  const columns: Column<Row>[] = [
    {
      label: t`Factor`,
      main: true,
      cell: ({ factor }) => <span title={FACTORS[factor].hint}>{FACTORS[factor].label}</span>,
    },
    side("a"),
    side("b"),
    barColumn(rows, effect, "110px"),
    {
      label: t`Effect`,
      hint: t`The effects add up to the change. Each is averaged over every order of changing the factors.`,
      numeric: true,
      cell: (row) => <BillChange value={effect(row)} of={difference} />,
    },
  ];
  return (
    <Section
      title={difference.ranksByTokens ? t`What made the change in prompt tokens` : t`What made the change in cost`}
    >
      <FramedTable label={t`Factors`} {...{ columns, rows }} />
    </Section>
  );
}

function barColumn<Row>(rows: Row[], change: (row: Row) => number | null, width: string): Column<Row> {
  const among = rows.map(change);
  const cell = (row: Row) => <ChangeBar value={change(row)} among={among} />;
  return { label: t`Compared`, unlabelled: true, from: "medium", width, cell };
}

function Subjects({ a, b, names, difference, href }: PartProps) {
  const pages = usePages(CompareChanges, { a, b }, ({ compare }) => compare.changes);
  const repositoryName = useRepositoryName();
  const byTokens = difference.ranksByTokens;
  const change = (row: Pick<Difference, "costChange" | "tokenChange">) => (byTokens ? row.tokenChange : row.costChange);
  const side = (key: "a" | "b", suffix: "A" | "B"): Column<ChangeFigures> => ({
    label: names[key],
    numeric: true,
    from: "medium",
    cell: (row) =>
      byTokens ? (
        <Tokens value={row[`tokens${suffix}`]} certainty={difference[key].totals.certainty.promptTokens} terse />
      ) : (
        <Cost value={row[`cost${suffix}`]} certainty={row[`certainty${suffix}`]} terse />
      ),
  });
  const columnsFor = (rows: ChangeFigures[]): Column<ChangeFigures>[] => [
    { label: t`Kind`, width: "104px", cell: ({ kind }) => <KindBadge kind={kind} /> },
    {
      label: t`Subject`,
      main: true,
      cell: ({ kind, name, repository }) => (
        <span title={name}>
          {oneLine(subjectName({ kind, name })) || t`(no name)`}{" "}
          {repository && <span class="muted">{repositoryName(repository)}</span>}
        </span>
      ),
    },
    side("a", "A"),
    side("b", "B"),
    barColumn(rows, change, "16vw"),
    { label: t`Change`, numeric: true, cell: (row) => <BillChange value={change(row)} of={difference} /> },
  ];
  const total = (
    <span class="line">
      <span class="muted">{t`All subjects`}</span>
      <BillChange value={change(difference)} of={difference} />
    </span>
  );
  return (
    <Section title={t`Largest changes`} aside={total}>
      <Paged pages={pages} empty={t`Neither side has any subjects`}>
        {(rows) => <FramedTable label={t`Changes`} columns={columnsFor(rows)} {...{ rows, href }} />}
      </Paged>
    </Section>
  );
}
