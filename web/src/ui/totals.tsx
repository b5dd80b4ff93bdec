// The ways that totals are shown, wherever they come from.
import type { ComponentChildren } from "preact";
import type {
  BriefTotals,
  Certainty,
  CertaintyFields,
  FullTotals,
  SkillFigures,
  ToolFigures,
  UsageFields,
} from "../api/generated";
import { compact, count, dollars, percent, plural } from "../lib/format";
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

/** Why some totals are not exact, and what else explains their cost. */
export function TotalNotes({ totals }: { totals: FullTotals }) {
  const { estimatedOutputTokens: output, estimatedCost: cost } = totals;
  const calls = (value: number) => plural(value, "call");
  const notes = [
    totals.lowerBoundCallCount > 0 && `The log lacks the final output count of ${calls(totals.lowerBoundCallCount)}.`,
    output !== null && `By the size of the answers, output is about ${compact(output)} tokens.`,
    cost !== null && `That makes the cost about ${dollars(cost)}.`,
    totals.estimatedCallCount > 0 &&
      `The price of ${calls(totals.estimatedCallCount)} is an estimate, from the agent's own total.`,
    totals.noUsageCallCount > 0 && `Tokens and cost leave out ${calls(totals.noUsageCallCount)} with no logged usage.`,
    totals.missingTraceCount > 0 &&
      `Tokens and cost leave out ${plural(totals.missingTraceCount, "subagent run")} with no trace.`,
    totals.longContextCallCount > 0 &&
      `${count(totals.longContextCallCount)} of ${calls(totals.modelCallCount)} paid the higher long-context rates.`,
  ].filter(Boolean);
  return notes.length > 0 ? <p class="muted">{notes.join(" ")}</p> : null;
}

function costNote({ unpricedCallCount, estimatedCost, certainty }: FullTotals): string {
  if (unpricedCallCount) return `${plural(unpricedCallCount, "call")} unpriced`;
  if (estimatedCost !== null) return `about ${dollars(estimatedCost)}`;
  return certainty.cost === "ESTIMATED" ? "an estimate" : "at list prices";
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
        { label: "Cache read", tone: "cache-read", ...bucket(usage.cacheRead) },
        { label: "Cache write", tone: "cache-write", ...bucket(usage.cacheWrite) },
        { label: "Input, uncached", tone: "user", ...bucket(usage.input) },
        { label: "Reasoning", tone: "reasoning", ...bucket(usage.reasoning, "tokens") },
        { label: "Output", tone: "output", ...bucket(usage.output, "tokens") },
      ]}
    />
  );
}

const failed = (value: number) => value > 0 && <span class="failed">{count(value)} failed</span>;

export function TotalTiles({ totals, children }: { totals: FullTotals; children?: ComponentChildren }) {
  const { retryCount, cacheRebuilds, meanTimeToFirstTokenMs, outputTokensPerSecond } = totals;
  const retries = retryCount > 0 && plural(retryCount, "retry", "retries");
  return (
    <dl class="tiles">
      <Tile label="Cost" note={costNote(totals)}>
        <TotalCost totals={totals} />
      </Tile>
      <Tile label="Tokens" note={totals.certainty.tokens === "AT_LEAST" && "a lower bound"}>
        <TotalTokens totals={totals} />
      </Tile>
      <Tile
        label="Model calls"
        note={failed(totals.failedCallCount) || retries || plural(totals.promptCount, "prompt")}
      >
        <Count value={totals.modelCallCount} />
      </Tile>
      <Tile label="Tool calls" note={failed(totals.toolErrorCount)}>
        <Count value={totals.toolCallCount} />
      </Tile>
      <Tile label="Cache hit rate" note={cacheRebuilds.count > 0 && plural(cacheRebuilds.count, "rebuild")}>
        <Rate value={totals.cacheHitRate} />
      </Tile>
      {meanTimeToFirstTokenMs !== null && (
        <Tile
          label="First token"
          note={outputTokensPerSecond ? `then ${count(outputTokensPerSecond)} tokens/s` : "mean"}
        >
          <Duration value={meanTimeToFirstTokenMs} />
        </Tile>
      )}
      <Tile label="Skill uses">
        <Count value={totals.skillUseCount} />
      </Tile>
      {children}
    </dl>
  );
}

/** A sortable column of figures. */
export function figures<Row, Value extends number | null | undefined>(
  label: string,
  value: (row: Row) => Value,
  Figure: (props: { value: Value; terse?: boolean }) => ComponentChildren,
  more?: Partial<Column<Row>>,
): Column<Row> {
  const sort = label.toLowerCase().replaceAll(" ", "-");
  return { label, sort, value, numeric: true, cell: (row) => <Figure value={value(row)} terse />, ...more };
}

export const CARRYING_COST = "What all the later calls paid to have it in their prompts";

/** Columns take the certainty of the prompts' cost in the totals that their rows come from. */
function carryingCostColumn<Row extends { carryingCost: number | null }>(certainty?: Certainty): Column<Row> {
  return figures("Carrying cost", (row: Row) => row.carryingCost, Cost, {
    hint: CARRYING_COST,
    cell: (row) => <Cost value={row.carryingCost} certainty={certainty} terse />,
  });
}

export const toolOrder = (totals?: BriefTotals) => (totals?.ranksByTokens ? "result-tokens" : "carrying-cost");

export function nameColumn<Row extends { name: string }>(label: string): Column<Row> {
  return { label, main: true, sort: "name", value: (row) => row.name.toLowerCase(), cell: (row) => row.name };
}

export const toolColumns = (totals?: BriefTotals): Column<ToolFigures>[] => [
  figures("Calls", (tool) => tool.callCount, Count),
  figures("Failed", (tool) => tool.failureCount, Failures),
  figures("Failure rate", (tool) => tool.failureRate, Rate, { from: "medium" }),
  figures("Median", (tool) => tool.medianDurationMs, Duration, { from: "medium" }),
  figures("p95", (tool) => tool.p95DurationMs, Duration, { from: "medium" }),
  figures("Total time", (tool) => tool.totalDurationMs, Duration, { from: "medium" }),
  figures("Result tokens", (tool) => tool.resultTokens, Tokens, { from: "medium" }),
  carryingCostColumn(totals?.certainty.promptCost),
];

export const skillColumns = (totals?: BriefTotals): Column<SkillFigures>[] => [
  { label: "Versions", from: "medium", cell: (skill) => skill.versions.join(", ") || <Unknown /> },
  figures("Uses", (skill) => skill.useCount, Count),
  figures("Failed", (skill) => skill.failureCount, Failures),
  figures("Body tokens", (skill) => skill.tokenCount, Tokens, { from: "medium" }),
  carryingCostColumn(totals?.certainty.promptCost),
];
