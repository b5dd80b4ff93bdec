import { useOperation } from "../api/client";
import {
  type BreakdownBy,
  type BriefTotals,
  type Period,
  type SessionFilter,
  type SkillFigures,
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
import { Meter } from "../ui/Shares";
import { Empty, Loaded } from "../ui/States";
import { useSourceName } from "../ui/sources";
import { type Column, FramedTable, sortRows, useOrder } from "../ui/Table";
import {
  figures,
  nameColumn,
  Rate,
  skillColumns,
  TotalCost,
  TotalNotes,
  TotalTiles,
  TotalTokens,
  toolColumns,
  toolOrder,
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
        <Loaded query={totals}>
          {({ stats }) => (
            <div class="stack">
              <TotalTiles totals={stats} />
              <TotalNotes totals={stats} />
            </div>
          )}
        </Loaded>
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
            <Skills totals={totals.data?.stats} {...selection} />
          ) : view === "tool" || view === "server" ? (
            <Tools key={view} view={view} totals={totals.data?.stats} {...selection} />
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

function groupName(view: keyof typeof GROUPINGS, key: string | null, sourceName: (key: string) => string): string {
  if (key === null) return view === "type" ? "Main agents, and subagents of no type" : UNKNOWN;
  return view === "source" ? sourceName(key) : key;
}

function Groups({ view, ...selection }: Selection & { view: keyof typeof GROUPINGS }) {
  const sourceName = useSourceName();
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const query = useOperation(UsageBreakdown, { ...selection, by: GROUPINGS[view], timeZone }, { keepPrevious: true });
  const groups =
    query.data?.breakdown.filter(
      ({ key, totals }) => key !== null || totals.modelCallCount || totals.missingTraceCount,
    ) ?? [];
  const byTokens = groups.some(({ totals }) => totals.ranksByTokens);
  const weightOf = ({ totals }: Group) => (byTokens ? totals.usage.total : totals.cost);
  const heaviest = Math.max(...groups.map((group) => weightOf(group) ?? 0));
  const wide = { from: "medium" } as const;
  const columns: Column<Group>[] = [
    {
      label: VIEWS[view],
      main: true,
      sort: "name",
      value: ({ key }) => key,
      cell: ({ key }) => (
        <span class={key === null ? "muted" : undefined} title={key ?? undefined}>
          {groupName(view, key, sourceName)}
        </span>
      ),
    },
    {
      label: byTokens ? "Tokens compared" : "Cost compared",
      width: "26vw",
      ...wide,
      cell: (group) => <Meter value={weightOf(group)} of={heaviest} tone="assistant" />,
    },
    figures("Sessions", (group) => group.sessionCount, Count),
    figures("Model calls", ({ totals }) => totals.modelCallCount, Count, wide),
    figures("Tool calls", ({ totals }) => totals.toolCallCount, Count, { from: "wide" }),
    figures("Prompt", ({ totals }) => totals.usage.prompt, Tokens, {
      from: "wide",
      cell: ({ totals }) => <Tokens value={totals.usage.prompt} certainty={totals.certainty.promptTokens} terse />,
    }),
    figures("Output", ({ totals }) => totals.usage.output, Tokens, {
      from: "wide",
      cell: ({ totals: { usage, certainty } }) => <Tokens value={usage.output} certainty={certainty.tokens} terse />,
    }),
    figures("Tokens", ({ totals }) => totals.usage.total, Tokens, {
      cell: ({ totals }) => <TotalTokens totals={totals} terse />,
    }),
    figures("Cache hits", ({ totals }) => totals.cacheHitRate, Rate, wide),
    figures("Rebuild cost", ({ totals }) => totals.cacheRebuilds.extraCost, Cost, {
      ...wide,
      hint: "The extra cost of paying again for what was cached",
      cell: ({ totals: { cacheRebuilds, certainty } }) =>
        cacheRebuilds.count ? (
          <Cost value={cacheRebuilds.extraCost} certainty={certainty.promptCost} terse />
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
      {() => (
        <Rows
          {...{ view, columns, href }}
          rows={groups}
          sortedBy={view === "day" ? "name" : byTokens ? "tokens" : "cost"}
        />
      )}
    </Loaded>
  );
}

const sessionCount = <Row extends { sessionCount: number }>() =>
  figures<Row, number>("Sessions", (row) => row.sessionCount, Count, { from: "medium" });

function Tools({ view, totals, ...selection }: Selection & { view: "tool" | "server"; totals?: BriefTotals }) {
  const query = useOperation(UsageOfTools, { ...selection, byServer: view === "server" }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ toolStats, mcpServerStats }) => (
        <Rows<ToolFigures>
          view={view}
          rows={toolStats ?? mcpServerStats ?? []}
          columns={[nameColumn(VIEWS[view]), sessionCount(), ...toolColumns(totals)]}
          sortedBy={toolOrder(totals)}
          href={({ name }) => sessionsHref({ [view]: name })}
        />
      )}
    </Loaded>
  );
}

function Skills({ totals, ...selection }: Selection & { totals?: BriefTotals }) {
  return (
    <Loaded query={useOperation(UsageOfSkills, { ...selection }, { keepPrevious: true })}>
      {({ skillStats }) => (
        <Rows<SkillFigures>
          view="skill"
          rows={skillStats}
          columns={[nameColumn("Skill"), ...skillColumns(totals), sessionCount()]}
          sortedBy="uses"
          href={({ name }) => sessionsHref({ skill: name })}
        />
      )}
    </Loaded>
  );
}
