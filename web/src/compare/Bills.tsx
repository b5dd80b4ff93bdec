// How two bills differ: in total, by factor and by subject.

import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import {
  type Certainty,
  type ChangeFigures,
  CompareBills,
  CompareChanges,
  type Difference,
  type Factor,
  type FullTotals,
  type Selection,
} from "../api/generated";
import { compact, count, dollars } from "../lib/format";
import { kindColumn, subjectColumn } from "../profile/SubjectTables";
import { useRepositoryName } from "../sessions/filters";
import { Note } from "../ui/Badge";
import type { Unit } from "../ui/csv";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures, TotalCost } from "../ui/totals";
import { Cost, Count, type FigureView, Tokens, Unknown } from "../ui/Values";
import { Paged } from "../usage/Paged";
import { BillChange, billChangeColumn, Change, ChangeBar } from "./Change";
import "./compare.css";

interface Measured {
  value: number | null;
  certainty?: Certainty;
}

export interface TotalRow {
  label: string;
  Figure: FigureView;
  write(change: number): string;
  a: Measured;
  b: Measured;
  change: Measured;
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

/** For a table whose rows have different units. */
const unitField = <Row,>(value: (row: Row) => string | undefined) => ({ label: t`Unit`, value });

function Totals({ difference, names, moreTotals = [] }: PartProps) {
  const [a, b] = [difference.a.totals, difference.b.totals];
  const both = (of: (totals: FullTotals) => Measured) => ({ a: of(a), b: of(b) });
  const counted = (label: string, key: "modelCallCount" | "toolCallCount" | "toolFailureCount"): TotalRow => ({
    label,
    Figure: Count,
    write: count,
    ...both((totals) => ({ value: totals[key] })),
    change: { value: b[key] - a[key] },
  });
  const rows: TotalRow[] = [
    {
      label: t`Cost`,
      Figure: Cost,
      write: dollars,
      ...both(({ cost, certainty }) => ({ value: cost, certainty: certainty.cost })),
      change: { value: difference.costChange, certainty: difference.costCertainty },
    },
    {
      label: t`Tokens`,
      Figure: Tokens,
      write: compact,
      ...both(({ usage, certainty }) => ({ value: usage.total, certainty: certainty.tokens })),
      change: { value: difference.tokenChange, certainty: difference.tokenCertainty },
    },
    counted(t`Model calls`, "modelCallCount"),
    counted(t`Tool calls`, "toolCallCount"),
    counted(t`Failed tool calls`, "toolFailureCount"),
    ...moreTotals,
  ];
  const measured = (label: string, key: "a" | "b" | "change") => ({
    label,
    numeric: true,
    value: (row: TotalRow) => row[key].value,
    certainty: (row: TotalRow) => row[key].certainty,
  });
  const side = (key: "a" | "b"): Column<TotalRow> => ({
    ...measured(names[key], key),
    cell({ Figure, [key]: { value, certainty } }) {
      const { totals } = difference[key];
      if (value !== null) return <Figure {...{ value, certainty }} />;
      return Figure === Cost ? (
        <TotalCost totals={totals} />
      ) : (
        <Unknown text={totals.modelCallCount ? undefined : t`no calls`} />
      );
    },
  });
  const columns: Column<TotalRow>[] = [
    {
      label: t`Total`,
      main: true,
      value: (row) => row.label,
      also: [unitField((row) => row.Figure.unit)],
      cell: (row) => row.label,
    },
    side("a"),
    side("b"),
    { ...measured(t`Change`, "change"), cell: (row) => <Change {...row.change} write={row.write} /> },
  ];
  return (
    <Section title={t`Totals`}>
      <FramedTable label={t`Totals`} {...{ columns, rows }} />
    </Section>
  );
}

const FACTORS: Record<Factor, { label: string; hint: string; unit?: Unit; write(value: number): string }> = {
  SESSIONS: { label: t`Sessions`, hint: t`Sessions that called a model`, write: count },
  CALLS_PER_SESSION: { label: t`Calls a session`, hint: t`The average`, write: (calls) => calls.toFixed(1) },
  PROMPT_SIZE: {
    label: t`Prompt size`,
    hint: t`The average number of prompt tokens in a call`,
    unit: "tokens",
    write: compact,
  },
  TOKEN_PRICE: {
    label: t`Price of 1M prompt tokens`,
    hint: t`It moves with the model, the share that was cached and the amount of output`,
    unit: "USD",
    write: dollars,
  },
  REBUILDS: { label: t`Cache rebuilds`, hint: t`Their effect is the change in their extra cost`, write: count },
};

function Factors({ difference, names }: PartProps) {
  type Row = Difference["factors"][number];
  const rows = difference.factors;
  const effect = (row: Row) => (difference.ranksByTokens ? row.promptTokenChange : row.costChange);
  const side = (key: "a" | "b"): Column<Row> => {
    const value = ({ factor, [key]: given }: Row) => given && given * (factor === "TOKEN_PRICE" ? 1_000_000 : 1);
    const cell = (row: Row) => {
      const known = value(row);
      return known === null ? (
        <Unknown terse text={t`Not known`} />
      ) : (
        <span class="figure">{FACTORS[row.factor].write(known)}</span>
      );
    };
    return { label: names[key], numeric: true, value, cell };
  };
  const columns: Column<Row>[] = [
    {
      label: t`Factor`,
      main: true,
      value: ({ factor }) => FACTORS[factor].label,
      also: [unitField(({ factor }) => FACTORS[factor].unit)],
      cell: ({ factor }) => <span title={FACTORS[factor].hint}>{FACTORS[factor].label}</span>,
    },
    side("a"),
    side("b"),
    barColumn(rows, effect, "110px"),
    {
      ...billChangeColumn(t`Effect`, effect, difference),
      hint: t`The effects add up to the change. Each is averaged over every order of changing the factors.`,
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
  return { label: t`Compared`, unlabelled: true, from: "medium", width, value: null, cell };
}

function Subjects({ a, b, names, difference, href }: PartProps) {
  const pages = usePages(CompareChanges, { a, b }, ({ compare }) => compare.changes);
  const repositoryName = useRepositoryName();
  const byTokens = difference.ranksByTokens;
  const change = (row: Pick<Difference, "costChange" | "tokenChange">) => (byTokens ? row.tokenChange : row.costChange);
  const side = (key: "a" | "b", suffix: "A" | "B") =>
    figures(
      names[key],
      (row: ChangeFigures) => row[`${byTokens ? "tokens" : "cost"}${suffix}`],
      byTokens ? Tokens : Cost,
      {
        from: "medium",
        certainty: (row) => (byTokens ? difference[key].totals.certainty.promptTokens : row[`certainty${suffix}`]),
      },
    );
  const columnsFor = (rows: ChangeFigures[]): Column<ChangeFigures>[] => [
    kindColumn,
    subjectColumn(repositoryName),
    side("a", "A"),
    side("b", "B"),
    barColumn(rows, change, "16vw"),
    billChangeColumn(t`Change`, change, difference),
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
