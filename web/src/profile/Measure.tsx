// A profile is measured in dollars, or in tokens while any call is unpriced.
import { t } from "#macro";
import type { BriefTotals, Certainty } from "../api/generated";
import { currency } from "../lib/currency";
import { briefDollars, compact, dollars } from "../lib/format";
import type { Column } from "../ui/Table";
import { Rate } from "../ui/totals";
import { Cost, markOf, Tokens } from "../ui/Values";

export interface Measure {
  byTokens: boolean;
  costCertainty: Certainty;
  tokenCertainty: Certainty;
}

export interface Amount {
  cost: number | null;
  tokens: number | null;
  certainty?: Certainty;
}

/** Only output suffers from a placeholder count, so what lies in prompts can be more certain than the bill. */
export function measureOf({ ranksByTokens, certainty }: BriefTotals, part: "bill" | "prompts" = "bill"): Measure {
  return {
    byTokens: ranksByTokens,
    costCertainty: part === "bill" ? certainty.cost : certainty.promptCost,
    tokenCertainty: part === "bill" ? certainty.tokens : certainty.promptTokens,
  };
}

export const sizeOf = ({ cost, tokens }: Amount, { byTokens }: Measure) => (byTokens ? tokens : cost) ?? 0;

/** How a chart marks its axis. */
export const ticksOf = ({ byTokens }: Measure) =>
  byTokens ? { formatTick: compact } : { formatTick: briefDollars, tickRate: currency.rate };

export function amountText(amount: Amount, measure: Measure): string {
  const size = sizeOf(amount, measure);
  return measure.byTokens
    ? markOf(measure.tokenCertainty) + compact(size)
    : markOf(measure.costCertainty) + dollars(size);
}

/** Tokens and cost. A narrow screen keeps the one that the rows are ranked by. */
export function amountColumns<Row>(
  measure: Measure,
  amountOf: (row: Row) => Amount,
  costLabel = t`Cost`,
): Column<Row>[] {
  return [
    {
      label: t`Tokens`,
      numeric: true,
      from: measure.byTokens ? undefined : "medium",
      cell: (row) => <Tokens value={amountOf(row).tokens} certainty={measure.tokenCertainty} terse />,
    },
    {
      label: costLabel,
      numeric: true,
      cell(row) {
        const { cost, certainty = measure.costCertainty } = amountOf(row);
        return <Cost value={cost} certainty={certainty} terse />;
      },
    },
  ];
}

export function shareColumn<Row>({ byTokens }: Measure, shareOf: (row: Row) => number | null): Column<Row> {
  return {
    label: t`Share`,
    hint: byTokens ? t`By tokens, because some calls have no known price` : t`By cost`,
    numeric: true,
    cell: (row) => <Rate value={shareOf(row)} terse />,
  };
}
