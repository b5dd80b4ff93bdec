// The ways that totals are shown, wherever they come from.

import type { ComponentChildren } from "preact";
import { plural, Trans, t } from "#macro";
import type {
  BriefTotals,
  Certainty,
  CertaintyFields,
  FullTotals,
  RunTimes,
  SkillFigures,
  ToolFigures,
  UsageFields,
} from "../api/generated";
import { compact, count, dollars, listed, percent, UNKNOWN } from "../lib/format";
import { Tile } from "./Layout";
import { LongName } from "./LongName";
import { RUNNING_OR_WAITING, RunTime, WAITING } from "./runTimes";
import { Shares } from "./Shares";
import type { Column } from "./Table";
import { Cost, Count, Duration, type FigureView, Time, Tokens, Unknown } from "./Values";

interface Props {
  totals: BriefTotals | null | undefined;
  terse?: boolean;
}

/** Why totals have no figure, if it is not for want of a price. */
function whyUnknown(totals: Props["totals"]): string {
  return totals?.modelCallCount === 0 ? t`no calls` : UNKNOWN;
}

export function TotalTokens({ totals, terse }: Props) {
  return (
    <Tokens
      value={totals?.usage.total}
      certainty={totals?.certainty.tokens}
      unknown={whyUnknown(totals)}
      terse={terse}
    />
  );
}

export function TotalCost({ totals, terse }: Props) {
  const unknown = totals?.unpricedCallCount ? undefined : whyUnknown(totals);
  return <Cost value={totals?.cost} certainty={totals?.certainty.cost} unknown={unknown} terse={terse} />;
}

const calls = (value: number) => plural(value, { one: "# call", other: "# calls" });

/** Why some totals are not exact, and what else explains their cost. */
export function TotalNotes({ totals }: { totals: FullTotals }) {
  const { estimatedOutputTokens: output, estimatedCost: cost, estimatedExtraCost: extra, missingTraceCount } = totals;
  const notes = [
    totals.lowerBoundCallCount > 0 && t`The log lacks the final output count of ${calls(totals.lowerBoundCallCount)}.`,
    output !== null && t`By the size of the answers, output is about ${compact(output)} tokens.`,
    cost !== null && t`That makes the cost about ${dollars(cost)}.`,
    cost === null && extra !== null && t`That adds about ${dollars(extra)}.`,
    totals.estimatedCallCount > 0 &&
      t`The price of ${calls(totals.estimatedCallCount)} is an estimate: from the agent's own total, or for an assumed region or tier.`,
    totals.noUsageCallCount > 0 && t`Tokens and cost leave out ${calls(totals.noUsageCallCount)} with no logged usage.`,
    missingTraceCount > 0 &&
      t`Tokens and cost leave out ${plural(missingTraceCount, { one: "# subagent run", other: "# subagent runs" })} with no trace.`,
    totals.hasGaps && t`Tokens and cost may leave out calls that a log lacks.`,
    totals.longContextCallCount > 0 &&
      t`${count(totals.longContextCallCount)} of ${calls(totals.modelCallCount)} paid the higher long-context rates.`,
  ].filter(Boolean);
  return notes.length > 0 ? <p class="muted">{notes.join(" ")}</p> : null;
}

function costNote({ unpricedCallCount, estimatedCost, certainty }: FullTotals): string {
  if (unpricedCallCount) return t`${calls(unpricedCallCount)} unpriced`;
  if (certainty.cost === "UNKNOWN") return "";
  if (estimatedCost !== null) return t`about ${dollars(estimatedCost)}`;
  return certainty.cost === "ESTIMATED" ? t`an estimate` : t`at list prices`;
}

export function Failures({ value, terse }: { value?: number | null; terse?: boolean }) {
  return value ? <span class="figure failed">{count(value)}</span> : <Count value={value} terse={terse} />;
}
Failures.unit = undefined;

export function Rate({ value, terse }: { value?: number | null; terse?: boolean }) {
  return value == null ? <Unknown terse={terse} /> : <span class="figure">{percent(100 * value)}</span>;
}
Rate.unit = "%" as const;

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

const failed = (value: number) => value > 0 && <span class="figure failed">{t`${count(value)} failed`}</span>;

function toolNote({ toolFailureCount, toolRefusalCount }: FullTotals) {
  if (!toolRefusalCount) return failed(toolFailureCount);
  return (
    <>
      {failed(toolFailureCount)} <span class="figure">{t`${count(toolRefusalCount)} refused`}</span>
    </>
  );
}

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
      <Tile label={t`Tool calls`} note={toolNote(totals)}>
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

type More<Row> = Partial<Omit<Column<Row>, "cell" | "value" | "unit">>;

/** A column of figures. The page and a download take the same value and the same `certainty`. */
export function figures<Row>(
  label: string,
  value: (row: Row) => number | null | undefined,
  Figure: FigureView,
  more: More<Row> = {},
): Column<Row> {
  const cell = (row: Row) => <Figure value={value(row)} certainty={more.certainty?.(row) ?? undefined} terse />;
  return { label, value, cell, unit: Figure.unit, numeric: true, ...more };
}

export function times<Row>(label: string, value: (row: Row) => string | null, more: More<Row> = {}): Column<Row> {
  return { label, value, cell: (row) => <Time value={value(row)} terse />, numeric: true, ...more };
}

/** The tokens and the cost of each row's totals. A narrow screen shows the tokens only where there is no price. */
export function totalColumns<Row extends { totals: BriefTotals }>(costLabel = t`Cost`): Column<Row>[] {
  const tokens = figures(t`Tokens`, ({ totals }: Row) => totals.usage.total, Tokens, {
    sort: "tokens",
    from: "medium",
    certainty: ({ totals }) => totals.certainty.tokens,
  });
  const cost = figures(costLabel, ({ totals }: Row) => totals.cost, Cost, {
    sort: "cost",
    certainty: ({ totals }) => totals.certainty.cost,
  });
  return [tokens, { ...cost, cell: ({ totals }) => <CostOrTokens totals={totals} /> }];
}

function CostOrTokens({ totals }: { totals: BriefTotals }) {
  const cost = <TotalCost totals={totals} terse />;
  if (totals.cost !== null || !totals.usage.total) return cost;
  return (
    <>
      <span class="from-medium">{cost}</span>
      <span class="below-medium muted">
        <Trans>
          <TotalTokens totals={totals} /> tokens
        </Trans>
      </span>
    </>
  );
}

export const CARRYING_COST = t`What all the later calls paid to have it in their prompts`;

/** Columns take the certainty of the prompts' cost in the totals that their rows come from. */
function carryingCostColumn<Row extends { carryingCost: number | null }>(certainty?: Certainty): Column<Row> {
  return figures(t`Carrying cost`, (row: Row) => row.carryingCost, Cost, {
    sort: "carrying-cost",
    hint: CARRYING_COST,
    certainty: () => certainty,
  });
}

/** A narrow screen keeps a column of tokens while some call has no price. */
export const tokensFrom = (totals?: BriefTotals) => (totals?.ranksByTokens ? undefined : "medium");

export const toolOrder = (totals?: BriefTotals) => (totals?.ranksByTokens ? "result-tokens" : "carrying-cost");

export function nameColumn<Row extends { name: string }>(label: string): Column<Row> {
  return { label, main: true, sort: "name", value: (row) => row.name, cell: (row) => <LongName name={row.name} /> };
}

export function runTimeColumn<Row>(
  label: string,
  value: (row: Row) => number | null | undefined,
  isBound: (row: Row) => boolean,
  more: More<Row> = {},
): Column<Row> {
  return {
    ...figures(label, value, Duration, more),
    also: [{ label: t`${label} is an upper bound`, value: isBound }],
    cell: (row) => <RunTime value={value(row)} isBound={isBound(row)} />,
  };
}

const spreadColumn = (label: string, sort: "median" | "p95") =>
  runTimeColumn<RunTimes>(
    label,
    (row) => row.runTimes?.[sort],
    (row) => row.unclearCount > 0,
    { sort, from: "medium", hint: t`Of one run, without waiting` },
  );

/** A hook waits for nobody. */
export function runTimeColumns({ canWait = true } = {}): Column<RunTimes>[] {
  // The sums are 0 where no call has a time.
  const ifTimed = (part: "runningOrWaitingMs" | "waitingMs") => (row: RunTimes) =>
    row.runMs !== null || row.runningOrWaitingMs || row.waitingMs ? row[part] : null;
  const waits: Column<RunTimes>[] = [
    figures(t`Running or waiting`, ifTimed("runningOrWaitingMs"), Duration, {
      sort: "unclear",
      hint: RUNNING_OR_WAITING,
    }),
    figures(t`Waiting for you`, ifTimed("waitingMs"), Duration, { sort: "waiting", from: "medium", hint: WAITING }),
  ];
  return [
    spreadColumn(t`Median`, "median"),
    spreadColumn("p95", "p95"),
    figures(t({ message: "Running", context: "its time" }), (row) => row.runMs, Duration, { sort: "total-time" }),
    ...(canWait ? waits : []),
  ];
}

export const toolColumns = (totals?: BriefTotals): Column<ToolFigures>[] => [
  figures(t`Calls`, (tool) => tool.callCount, Count, { sort: "calls" }),
  figures(t`Failed`, (tool) => tool.failureCount, Failures, { sort: "failed" }),
  figures(t`Refused`, (tool) => tool.refusalCount, Count, { sort: "refused", from: "medium" }),
  figures(t`Failure rate`, (tool) => tool.failureRate, Rate, { sort: "failure-rate", from: "widest" }),
  ...runTimeColumns().map((column) => ({ ...column, from: "medium" as const })),
  figures(t`Result tokens`, (tool) => tool.resultTokens, Tokens, { sort: "result-tokens", from: tokensFrom(totals) }),
  carryingCostColumn(totals?.certainty.promptCost),
];

export const skillColumns = (totals?: BriefTotals): Column<SkillFigures>[] => [
  {
    label: t`Versions`,
    from: "medium",
    value: (skill) => skill.versions.join(", "),
    cell: (skill) => listed(skill.versions) || <Unknown />,
  },
  figures(t`Uses`, (skill) => skill.useCount, Count, { sort: "uses" }),
  figures(t`Failed`, (skill) => skill.failureCount, Failures, { sort: "failed" }),
  figures(t`Body tokens`, (skill) => skill.tokenCount, Tokens, { sort: "body-tokens", from: tokensFrom(totals) }),
  carryingCostColumn(totals?.certainty.promptCost),
];
