// A profile is measured in dollars, tokens or time. While any call is unpriced, tokens stand in for dollars.
import { t } from "#macro";
import type { BriefTotals, Certainty, Measure as Chosen } from "../api/generated";
import { currency } from "../lib/currency";
import { briefDollars, briefDuration, compact, dollars, duration } from "../lib/format";
import type { Column } from "../ui/Table";
import { figures, Rate, runTimeColumn } from "../ui/totals";
import { CostPart, partMarkOf, TokensPart } from "../ui/Values";

export interface Measure {
  chosen: Chosen;
  byTokens: boolean;
  byTime: boolean;
  costCertainty: Certainty;
  tokenCertainty: Certainty;
}

export interface Amount {
  cost: number | null;
  tokens: number | null;
  timeMs?: number;
  /** The part of `timeMs` that may be waiting. */
  runningOrWaitingMs?: number;
  certainty?: Certainty;
}

/** Only output suffers from a placeholder count, so what lies in prompts can be more certain than the bill. */
export function measureOf(
  { ranksByTokens, certainty }: BriefTotals,
  part: "bill" | "prompts" = "bill",
  chosen: Chosen = "COST",
): Measure {
  return {
    chosen,
    byTokens: chosen === "COST" ? ranksByTokens : chosen === "TOKENS",
    byTime: chosen === "TIME",
    costCertainty: part === "bill" ? certainty.cost : certainty.promptCost,
    tokenCertainty: part === "bill" ? certainty.tokens : certainty.promptTokens,
  };
}

export const sizeOf = ({ cost, tokens, timeMs }: Amount, { byTokens, byTime }: Measure) =>
  (byTime ? timeMs : byTokens ? tokens : cost) ?? 0;

export const trendTitle = ({ byTokens, byTime }: Measure) =>
  byTime ? t`Time taken` : byTokens ? t`Tokens over time` : t`Cost over time`;

/** How a chart marks its axis. */
export function ticksOf({ byTokens, byTime }: Measure) {
  if (byTime) return { formatTick: briefDuration, tickRate: 1 / 60_000 };
  return byTokens ? { formatTick: compact } : { formatTick: briefDollars, tickRate: currency.rate };
}

export function amountText(amount: Amount, measure: Measure): string {
  const size = sizeOf(amount, measure);
  if (measure.byTime) return duration(size);
  return measure.byTokens
    ? partMarkOf(measure.tokenCertainty) + compact(size)
    : partMarkOf(measure.costCertainty) + dollars(size);
}

/** Time, or else tokens and cost. A narrow screen keeps the one that the rows are ranked by. */
export function amountColumns<Row>(
  measure: Measure,
  amountOf: (row: Row) => Amount,
  costLabel = t`Cost`,
): Column<Row>[] {
  if (measure.byTime) {
    return [
      runTimeColumn(
        t`Time`,
        (row: Row) => amountOf(row).timeMs,
        (row) => Boolean(amountOf(row).runningOrWaitingMs),
      ),
    ];
  }
  return [
    figures(t`Tokens`, (row: Row) => amountOf(row).tokens, TokensPart, {
      from: measure.byTokens ? undefined : "medium",
      certainty: () => measure.tokenCertainty,
    }),
    figures(costLabel, (row: Row) => amountOf(row).cost, CostPart, {
      certainty: (row) => amountOf(row).certainty ?? measure.costCertainty,
    }),
  ];
}

export function shareColumn<Row>({ chosen, byTokens }: Measure, shareOf: (row: Row) => number | null): Column<Row> {
  const hint = byTokens ? t`By tokens, because some calls have no known price` : t`By cost`;
  return figures(t`Share`, shareOf, Rate, { hint: chosen === "COST" ? hint : undefined });
}
