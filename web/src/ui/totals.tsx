// The ways that totals are shown, wherever they come from.
import type { ComponentChildren } from "preact";
import type { BriefTotals, FullTotals, SkillFigures, ToolFigures, UsageFields } from "../api/generated";
import { count, percent, plural } from "../lib/format";
import { Tile } from "./Layout";
import { Shares } from "./Shares";
import type { Column } from "./Table";
import { Cost, Count, Duration, Tokens, Unknown } from "./Values";

interface Props {
  totals: BriefTotals | null | undefined;
  terse?: boolean;
}

export function TotalTokens({ totals, terse }: Props) {
  const usage = totals?.llmCallCount ? totals.usage : undefined;
  return <Tokens value={usage?.total} atLeast={usage?.outputIsLowerBound} terse={terse} />;
}

export function TotalCost({ totals, terse }: Props) {
  return <Cost value={totals?.cost} unpriced={totals?.unpricedCallCount} terse={terse} />;
}

export function Failures({ value }: { value: number }) {
  return value ? <span class="figure failed">{count(value)}</span> : <Count value={0} />;
}

export function Rate({ value, terse }: { value: number | null; terse?: boolean }) {
  return value === null ? <Unknown terse={terse} /> : <span class="figure">{percent(100 * value)}</span>;
}

export function TokenShares({ usage }: { usage: UsageFields }) {
  const bucket = (value: number | null, atLeast = false) => ({ value, shown: <Tokens {...{ value, atLeast }} /> });
  return (
    <Shares
      whole={usage.total}
      shares={[
        { label: "Cache read", tone: "cache-read", ...bucket(usage.cacheRead) },
        { label: "Cache write", tone: "cache-write", ...bucket(usage.cacheWrite) },
        { label: "Input, uncached", tone: "user", ...bucket(usage.input) },
        { label: "Reasoning", tone: "reasoning", ...bucket(usage.reasoning) },
        { label: "Output", tone: "output", ...bucket(usage.output, usage.outputIsLowerBound) },
      ]}
    />
  );
}

const failed = (value: number) => value > 0 && <span class="failed">{count(value)} failed</span>;

export function TotalTiles({ totals, children }: { totals: FullTotals; children?: ComponentChildren }) {
  const { unpricedCallCount, retryCount, cacheRebuilds, meanTimeToFirstTokenMs, outputTokensPerSecond } = totals;
  const retries = retryCount > 0 && plural(retryCount, "retry", "retries");
  return (
    <dl class="tiles">
      <Tile label="Cost" note={unpricedCallCount ? `${plural(unpricedCallCount, "call")} unpriced` : "at list prices"}>
        <TotalCost totals={totals} />
      </Tile>
      <Tile label="Tokens" note={totals.usage.outputIsLowerBound && "a lower bound"}>
        <TotalTokens totals={totals} />
      </Tile>
      <Tile
        label="Model calls"
        note={failed(totals.failedCallCount) || retries || plural(totals.promptCount, "prompt")}
      >
        <Count value={totals.llmCallCount} />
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

export function nameColumn<Row extends { name: string }>(label: string): Column<Row> {
  return { label, main: true, sort: "name", value: (row) => row.name.toLowerCase(), cell: (row) => row.name };
}

export const TOOL_COLUMNS: Column<ToolFigures>[] = [
  figures("Calls", (tool) => tool.callCount, Count),
  figures("Failed", (tool) => tool.failureCount, Failures),
  figures("Failure rate", (tool) => tool.failureRate, Rate, { from: "medium" }),
  figures("Median", (tool) => tool.medianDurationMs, Duration, { from: "medium" }),
  figures("p95", (tool) => tool.p95DurationMs, Duration, { from: "medium" }),
  figures("Total time", (tool) => tool.totalDurationMs, Duration, { from: "medium" }),
  figures("Result tokens", (tool) => tool.resultTokens, Tokens, { from: "medium" }),
  figures("Carrying cost", (tool) => tool.carryingCost, Cost, { hint: CARRYING_COST }),
];

export const SKILL_COLUMNS: Column<SkillFigures>[] = [
  { label: "Versions", from: "medium", cell: (skill) => skill.versions.join(", ") || <Unknown /> },
  figures("Uses", (skill) => skill.useCount, Count),
  figures("Failed", (skill) => skill.failureCount, Failures),
  figures("Body tokens", (skill) => skill.tokenCount, Tokens, { from: "medium" }),
  figures("Carrying cost", (skill) => skill.carryingCost, Cost, { hint: CARRYING_COST }),
];
