// The ways that totals are shown, wherever they come from.

import type { ComponentChildren } from "preact";
import { plural, t } from "#macro";
import type {
  BriefTotals,
  Certainty,
  CertaintyFields,
  FullTotals,
  SkillFigures,
  ToolFigures,
  UsageFields,
} from "../api/generated";
import { compact, count, dollars, listed, percent } from "../lib/format";
import { exactNumber } from "./csv";
import { Tile } from "./Layout";
import { Shares } from "./Shares";
import type { Column } from "./Table";
import { Cost, Count, Duration, Tokens, Unknown } from "./Values";

interface Props {
  totals: BriefTotals | null | undefined;
  terse?: boolean;
}

export function TotalTokens({ totals, terse }: Props) {
  return <Tokens value={totals?.usage.total} certainty={totals?.certainty.tokens} terse={terse} />;
}

export function TotalCost({ totals, terse }: Props) {
  return <Cost value={totals?.cost} certainty={totals?.certainty.cost} terse={terse} />;
}

const calls = (value: number) => plural(value, { one: "# call", other: "# calls" });

/** Why some totals are not exact, and what else explains their cost. */
export function TotalNotes({ totals }: { totals: FullTotals }) {
  const { estimatedOutputTokens: output, estimatedCost: cost, missingTraceCount } = totals;
  const notes = [
    totals.lowerBoundCallCount > 0 && t`The log lacks the final output count of ${calls(totals.lowerBoundCallCount)}.`,
    output !== null && t`By the size of the answers, output is about ${compact(output)} tokens.`,
    cost !== null && t`That makes the cost about ${dollars(cost)}.`,
    totals.estimatedCallCount > 0 &&
      t`The price of ${calls(totals.estimatedCallCount)} is an estimate, from the agent's own total.`,
    totals.noUsageCallCount > 0 && t`Tokens and cost leave out ${calls(totals.noUsageCallCount)} with no logged usage.`,
    missingTraceCount > 0 &&
      t`Tokens and cost leave out ${plural(missingTraceCount, { one: "# subagent run", other: "# subagent runs" })} with no trace.`,
    totals.longContextCallCount > 0 &&
      t`${count(totals.longContextCallCount)} of ${calls(totals.modelCallCount)} paid the higher long-context rates.`,
  ].filter(Boolean);
  return notes.length > 0 ? <p class="muted">{notes.join(" ")}</p> : null;
}

function costNote({ unpricedCallCount, estimatedCost, certainty }: FullTotals): string {
  if (unpricedCallCount) return t`${calls(unpricedCallCount)} unpriced`;
  if (estimatedCost !== null) return t`about ${dollars(estimatedCost)}`;
  return certainty.cost === "ESTIMATED" ? t`an estimate` : t`at list prices`;
}

export function Failures({ value }: { value: number }) {
  return value ? (
    <span class="figure failed" {...exactNumber(value)}>
      {count(value)}
    </span>
  ) : (
    <Count value={0} />
  );
}

export function Rate({ value, terse }: { value: number | null; terse?: boolean }) {
  return value === null ? (
    <Unknown terse={terse} />
  ) : (
    <span class="figure" {...exactNumber(100 * value, "%")}>
      {percent(100 * value)}
    </span>
  );
}

export function TokenShares({ usage, certainty }: { usage: UsageFields; certainty: CertaintyFields | null }) {
  const bucket = (value: number | null, of: "promptTokens" | "tokens" = "promptTokens") => ({
    value,
    shown: <Tokens value={value} certainty={certainty?.[of]} />,
  });
  return (
    <Shares
      whole={usage.total}
      shares={[
        { label: t`Cache read`, tone: "cache-read", ...bucket(usage.cacheRead) },
        { label: t`Cache write`, tone: "cache-write", ...bucket(usage.cacheWrite) },
        { label: t`Input, uncached`, tone: "user", ...bucket(usage.input) },
        { label: t`Reasoning`, tone: "reasoning", ...bucket(usage.reasoning, "tokens") },
        { label: t`Output`, tone: "output", ...bucket(usage.output, "tokens") },
      ]}
    />
  );
}

const failed = (value: number) => value > 0 && <span class="failed">{t`${count(value)} failed`}</span>;

export function TotalTiles({ totals, children }: { totals: FullTotals; children?: ComponentChildren }) {
  const { retryCount, cacheRebuilds, meanTimeToFirstTokenMs, outputTokensPerSecond } = totals;
  const retries = retryCount > 0 && plural(retryCount, { one: "# retry", other: "# retries" });
  return (
    <dl class="tiles">
      <Tile label={t`Cost`} note={costNote(totals)}>
        <TotalCost totals={totals} />
      </Tile>
      <Tile label={t`Tokens`} note={totals.certainty.tokens === "AT_LEAST" && t`a lower bound`}>
        <TotalTokens totals={totals} />
      </Tile>
      <Tile
        label={t`Model calls`}
        note={
          failed(totals.failedCallCount) ||
          retries ||
          plural(totals.promptCount, { one: "# prompt", other: "# prompts" })
        }
      >
        <Count value={totals.modelCallCount} />
      </Tile>
      <Tile label={t`Tool calls`} note={failed(totals.toolErrorCount)}>
        <Count value={totals.toolCallCount} />
      </Tile>
      <Tile
        label={t`Cache hit rate`}
        note={cacheRebuilds.count > 0 && plural(cacheRebuilds.count, { one: "# rebuild", other: "# rebuilds" })}
      >
        <Rate value={totals.cacheHitRate} />
      </Tile>
      {meanTimeToFirstTokenMs !== null && (
        <Tile
          label={t`First token`}
          note={outputTokensPerSecond ? t`then ${count(outputTokensPerSecond)} tokens/s` : t`mean`}
        >
          <Duration value={meanTimeToFirstTokenMs} />
        </Tile>
      )}
      <Tile label={t`Skill uses`}>
        <Count value={totals.skillUseCount} />
      </Tile>
      {children}
    </dl>
  );
}

/** A column of figures. To sort by it, give `sort`: its name in the address, the same in every language. */
export function figures<Row, Value extends number | null | undefined>(
  label: string,
  value: (row: Row) => Value,
  Figure: (props: { value: Value; terse?: boolean }) => ComponentChildren,
  more?: Partial<Column<Row>>,
): Column<Row> {
  return { label, value, numeric: true, cell: (row) => <Figure value={value(row)} terse />, ...more };
}

export const CARRYING_COST = t`What all the later calls paid to have it in their prompts`;

/** Columns take the certainty of the prompts' cost in the totals that their rows come from. */
function carryingCostColumn<Row extends { carryingCost: number | null }>(certainty?: Certainty): Column<Row> {
  return figures(t`Carrying cost`, (row: Row) => row.carryingCost, Cost, {
    sort: "carrying-cost",
    hint: CARRYING_COST,
    cell: (row) => <Cost value={row.carryingCost} certainty={certainty} terse />,
  });
}

export const toolOrder = (totals?: BriefTotals) => (totals?.ranksByTokens ? "result-tokens" : "carrying-cost");

export function nameColumn<Row extends { name: string }>(label: string): Column<Row> {
  return { label, main: true, sort: "name", value: (row) => row.name.toLowerCase(), cell: (row) => row.name };
}

export const toolColumns = (totals?: BriefTotals): Column<ToolFigures>[] => [
  figures(t`Calls`, (tool) => tool.callCount, Count, { sort: "calls" }),
  figures(t`Failed`, (tool) => tool.failureCount, Failures, { sort: t`failed` }),
  figures(t`Failure rate`, (tool) => tool.failureRate, Rate, { sort: "failure-rate", from: "medium" }),
  figures(t`Median`, (tool) => tool.medianDurationMs, Duration, { sort: "median", from: "medium" }),
  figures("p95", (tool) => tool.p95DurationMs, Duration, { sort: "p95", from: "medium" }),
  figures(t`Total time`, (tool) => tool.totalDurationMs, Duration, { sort: "total-time", from: "medium" }),
  figures(t`Result tokens`, (tool) => tool.resultTokens, Tokens, { sort: "result-tokens", from: "medium" }),
  carryingCostColumn(totals?.certainty.promptCost),
];

export const skillColumns = (totals?: BriefTotals): Column<SkillFigures>[] => [
  { label: t`Versions`, from: "medium", cell: (skill) => listed(skill.versions) || <Unknown /> },
  figures(t`Uses`, (skill) => skill.useCount, Count, { sort: "uses" }),
  figures(t`Failed`, (skill) => skill.failureCount, Failures, { sort: t`failed` }),
  figures(t`Body tokens`, (skill) => skill.tokenCount, Tokens, { sort: "body-tokens", from: "medium" }),
  carryingCostColumn(totals?.certainty.promptCost),
];
