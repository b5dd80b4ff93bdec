import { useOperation } from "../api/client";
import {
  type BreakdownBy,
  type Period,
  type SessionFilter,
  type SkillFigures,
  type Source,
  type ToolFigures,
  UsageBreakdown,
  UsageOfSkills,
  UsageOfTools,
  UsageTotals,
} from "../api/generated";
import { UNKNOWN } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { currentUrl, keysOf, oneOf, type Params, setParams, useUrl, withParams } from "../lib/url";
import { DateFilters, FacetFilters, facetFilterOf, periodOf } from "../sessions/filters";
import { Filters, Segments } from "../ui/Controls";
import { SOURCES } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { Empty, Loaded } from "../ui/States";
import { type Column, FramedTable, sortRows, useOrder } from "../ui/Table";
import {
  figures,
  nameColumn,
  Rate,
  SKILL_COLUMNS,
  TOOL_COLUMNS,
  TotalCost,
  TotalTiles,
  TotalTokens,
} from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";

const VIEWS = {
  day: "Day",
  model: "Model",
  project: "Project",
  user: "User",
  source: "Source",
  type: "Subagent type",
  tool: "Tool",
  server: "MCP server",
  skill: "Skill",
};

const GROUPINGS = {
  day: "DAY",
  model: "MODEL",
  project: "PROJECT",
  user: "USER",
  source: "SOURCE",
  type: "SUBAGENT_TYPE",
} satisfies Partial<Record<keyof typeof VIEWS, BreakdownBy>>;

const PERIODS = { "1": "Today", "7": "7 days", "30": "30 days", all: "All time" };

interface Selection {
  filter: SessionFilter;
  period: Period;
}

/** The first day of a period that ends today, as a date field holds it. */
function firstDay(days: string): string | null {
  const date = new Date();
  date.setDate(date.getDate() - Number(days) + 1);
  return days === "all" ? null : date.toLocaleDateString("sv");
}

/** The sessions behind a row, under the filters that are in force here. */
function sessionsHref(params: Params): string {
  return withParams(`/${currentUrl().search}`, { by: null, sort: null, ascending: null, unprompted: true, ...params });
}

export function UsagePage() {
  const params = useUrl().searchParams;
  const view = oneOf(params.get("by"), keysOf(VIEWS)) ?? "day";
  const selection = { filter: facetFilterOf(params), period: periodOf(params) };
  const totals = useOperation(UsageTotals, selection, { keepPrevious: true });
  const preset = keysOf(PERIODS).find((days) => !params.has("to") && firstDay(days) === params.get("from"));
  useTitle("Usage");
  return (
    <>
      <h1 class="unseen">Usage</h1>
      <div class="toolbar">
        <Segments
          label="Period"
          options={PERIODS}
          value={preset}
          onChange={(days) => setParams({ from: firstDay(days), to: null })}
        />
        <Filters active={Object.values(selection.filter).filter(Boolean).length}>
          <DateFilters />
          <FacetFilters />
        </Filters>
      </div>
      <div class="scroll sheet">
        <Loaded query={totals}>{({ stats }) => <TotalTiles totals={stats} />}</Loaded>
        <div class="stack">
          <div>
            <Segments
              label="Group by"
              options={VIEWS}
              value={view}
              onChange={(by) => setParams({ by, sort: null, ascending: null })}
            />
          </div>
          {view === "skill" ? (
            <Skills {...selection} />
          ) : view === "tool" || view === "server" ? (
            <Tools key={view} view={view} {...selection} />
          ) : (
            <Groups key={view} view={view} {...selection} />
          )}
        </div>
      </div>
    </>
  );
}

interface RowsProps<Row> {
  view: keyof typeof VIEWS;
  rows: Row[];
  columns: Column<Row>[];
  sortedBy: string;
  href(row: Row): string | undefined;
}

function Rows<Row>({ view, rows, columns, sortedBy, href }: RowsProps<Row>) {
  const order = useOrder(sortedBy);
  if (!rows.length) return <Empty title="Nothing of this kind in these sessions" />;
  return (
    <FramedTable
      label={`Usage by ${VIEWS[view]}`}
      rows={sortRows(rows, columns, order)}
      {...{ columns, order, href }}
    />
  );
}

type Group = UsageBreakdown["breakdown"][number];

function groupName(view: keyof typeof GROUPINGS, key: string | null): string {
  if (key === null) return view === "type" ? "Main agents, and subagents of no type" : UNKNOWN;
  return view === "source" ? SOURCES[key as Source] : key;
}

function Groups({ view, ...selection }: Selection & { view: keyof typeof GROUPINGS }) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const query = useOperation(UsageBreakdown, { ...selection, by: GROUPINGS[view], timeZone }, { keepPrevious: true });
  const groups = query.data?.breakdown.filter(({ key, totals }) => key !== null || totals.llmCallCount) ?? [];
  const dearest = Math.max(...groups.map(({ totals }) => totals.cost ?? 0));
  const wide = { from: "medium" } as const;
  const columns: Column<Group>[] = [
    {
      label: VIEWS[view],
      main: true,
      sort: "name",
      value: ({ key }) => key,
      cell: ({ key }) => (
        <span class={key === null ? "muted" : undefined} title={key ?? undefined}>
          {groupName(view, key)}
        </span>
      ),
    },
    {
      label: "Cost compared",
      width: "26vw",
      ...wide,
      cell: ({ totals }) => <Meter value={totals.cost} of={dearest} tone="assistant" />,
    },
    figures("Sessions", (group) => group.sessionCount, Count),
    figures("Model calls", ({ totals }) => totals.llmCallCount, Count, wide),
    figures("Tool calls", ({ totals }) => totals.toolCallCount, Count, { from: "wide" }),
    figures("Prompt", ({ totals }) => (totals.llmCallCount ? totals.usage.prompt : null), Tokens, { from: "wide" }),
    figures("Output", ({ totals }) => totals.usage.output, Tokens, {
      from: "wide",
      cell: ({ totals: { usage, llmCallCount } }) => (
        <Tokens value={llmCallCount ? usage.output : null} atLeast={usage.outputIsLowerBound} terse />
      ),
    }),
    figures("Tokens", ({ totals }) => totals.usage.total, Tokens, {
      cell: ({ totals }) => <TotalTokens totals={totals} terse />,
    }),
    figures("Cache hits", ({ totals }) => totals.cacheHitRate, Rate, wide),
    figures("Rebuild cost", ({ totals }) => totals.cacheRebuilds.extraCost, Cost, {
      ...wide,
      hint: "The extra cost of paying again for what was cached",
      cell: ({ totals: { cacheRebuilds } }) =>
        cacheRebuilds.count ? (
          <Cost value={cacheRebuilds.extraCost} unpriced={cacheRebuilds.extraCost === null ? 1 : 0} terse />
        ) : (
          <span class="muted">none</span>
        ),
    }),
    figures("Cost", ({ totals }) => totals.cost, Cost, { cell: ({ totals }) => <TotalCost totals={totals} terse /> }),
  ];
  const href = ({ key }: Group) =>
    key === null ? undefined : sessionsHref(view === "day" ? { from: key, to: key } : { [view]: key });
  return (
    <Loaded query={query}>
      {() => <Rows {...{ view, columns, href }} rows={groups} sortedBy={view === "day" ? "name" : "cost"} />}
    </Loaded>
  );
}

const sessionCount = <Row extends { sessionCount: number }>() =>
  figures<Row, number>("Sessions", (row) => row.sessionCount, Count, { from: "medium" });

function Tools({ view, ...selection }: Selection & { view: "tool" | "server" }) {
  const query = useOperation(UsageOfTools, { ...selection, byServer: view === "server" }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ toolStats, mcpServerStats }) => (
        <Rows<ToolFigures>
          view={view}
          rows={toolStats ?? mcpServerStats ?? []}
          columns={[nameColumn(VIEWS[view]), sessionCount(), ...TOOL_COLUMNS]}
          sortedBy="carrying-cost"
          href={({ name }) => sessionsHref({ [view]: name })}
        />
      )}
    </Loaded>
  );
}

function Skills(selection: Selection) {
  return (
    <Loaded query={useOperation(UsageOfSkills, { ...selection }, { keepPrevious: true })}>
      {({ skillStats }) => (
        <Rows<SkillFigures>
          view="skill"
          rows={skillStats}
          columns={[nameColumn("Skill"), ...SKILL_COLUMNS, sessionCount()]}
          sortedBy="uses"
          href={({ name }) => sessionsHref({ skill: name })}
        />
      )}
    </Loaded>
  );
}
