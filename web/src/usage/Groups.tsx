import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type BreakdownBy, UsageBreakdown, UsageGroupSessions } from "../api/generated";
import { UNKNOWN } from "../lib/format";
import { keysOf, oneOf, useUrl } from "../lib/url";
import { INTERVALS } from "../profile/calendar";
import { measureOf } from "../profile/Measure";
import { useRepositoryName } from "../sessions/filters";
import { Meter } from "../ui/Shares";
import { Loaded } from "../ui/States";
import { useSourceName } from "../ui/sources";
import type { Column } from "../ui/Table";
import { figures, Rate, TotalCost, TotalTokens } from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";
import { RowDialog } from "./RowDialog";
import { SortedRows, usageBy } from "./SortedRows";
import { CLOSED, daysOf, hrefWith, type Selection, timeZone } from "./selection";

export const GROUP_VIEWS = {
  day: t`Day`,
  week: t`Week`,
  month: t`Month`,
  model: t`Model`,
  repository: t`Repository`,
  project: t`Project`,
  branch: t`Branch`,
  user: t`User`,
  source: t`Source`,
  type: t`Subagent type`,
};

type View = keyof typeof GROUP_VIEWS;
type Group = UsageBreakdown["breakdown"][number];

const GROUPINGS: Record<View, BreakdownBy> = {
  day: "DAY",
  week: "WEEK",
  month: "MONTH",
  model: "MODEL",
  repository: "REPOSITORY",
  project: "PROJECT",
  branch: "BRANCH",
  user: "USER",
  source: "SOURCE",
  type: "SUBAGENT_TYPE",
};

const intervalOf = (view: View) => oneOf(GROUPINGS[view], keysOf(INTERVALS));

function useGroupName(view: View): (key: string | null) => string {
  const sourceName = useSourceName();
  const repositoryName = useRepositoryName();
  return (key) => {
    if (key === null) return view === "type" ? t`Main agents, and subagents of no type` : UNKNOWN;
    if (view === "source") return sourceName(key);
    return view === "repository" ? repositoryName(key) : key;
  };
}

export function Groups({ view, selection }: { view: View; selection: Selection }) {
  const params = useUrl().searchParams;
  const nameOf = useGroupName(view);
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
      label: GROUP_VIEWS[view],
      main: true,
      sort: "name",
      value: ({ key }) => key,
      cell: ({ key }) => (
        <span class={key === null ? "muted" : undefined} title={key ?? undefined}>
          {nameOf(key)}
        </span>
      ),
    },
    {
      label: byTokens ? t`Tokens compared` : t`Cost compared`,
      width: "26vw",
      ...wide,
      cell: (group) => <Meter value={weightOf(group)} of={heaviest} tone="assistant" />,
    },
    figures(t`Sessions`, (group) => group.sessionCount, Count, { sort: "sessions" }),
    figures(t`Model calls`, ({ totals }) => totals.modelCallCount, Count, { sort: "model-calls", ...wide }),
    figures(t`Tool calls`, ({ totals }) => totals.toolCallCount, Count, { sort: "tool-calls", from: "wide" }),
    figures(t`Prompt`, ({ totals }) => totals.usage.prompt, Tokens, {
      sort: "prompt",
      from: "wide",
      cell: ({ totals }) => <Tokens value={totals.usage.prompt} certainty={totals.certainty.promptTokens} terse />,
    }),
    figures(t`Output`, ({ totals }) => totals.usage.output, Tokens, {
      sort: "output",
      from: "wide",
      cell: ({ totals: { usage, certainty } }) => <Tokens value={usage.output} certainty={certainty.tokens} terse />,
    }),
    figures(t`Tokens`, ({ totals }) => totals.usage.total, Tokens, {
      sort: "tokens",
      cell: ({ totals }) => <TotalTokens totals={totals} terse />,
    }),
    figures(t`Cache hits`, ({ totals }) => totals.cacheHitRate, Rate, { sort: "cache-hits", ...wide }),
    figures(t`Rebuild cost`, ({ totals }) => totals.cacheRebuilds.extraCost, Cost, {
      sort: "rebuild-cost",
      ...wide,
      hint: t`The extra cost of paying again for what was cached`,
      cell: ({ totals: { cacheRebuilds, certainty } }) =>
        cacheRebuilds.count ? (
          <Cost value={cacheRebuilds.extraCost} certainty={certainty.promptCost} terse />
        ) : (
          <span class="muted">{t`none`}</span>
        ),
    }),
    figures(t`Cost`, ({ totals }) => totals.cost, Cost, {
      sort: "cost",
      cell: ({ totals }) => <TotalCost totals={totals} terse />,
    }),
  ];
  const open = groups.find(({ key }) => (key ? key === params.get("row") : params.has("blank")));
  return (
    <Loaded query={query}>
      {() => (
        <>
          <SortedRows
            label={usageBy(GROUP_VIEWS[view])}
            rows={groups}
            columns={columns}
            sortedBy={intervalOf(view) ? "name" : byTokens ? "tokens" : "cost"}
            href={({ key }) => hrefWith(key ? { row: key } : { blank: true })}
          />
          {open && <GroupDialog group={open} title={nameOf(open.key)} {...{ view, selection }} />}
        </>
      )}
    </Loaded>
  );
}

function GroupDialog(props: { view: View; group: Group; title: string; selection: Selection }) {
  const { view, title, selection } = props;
  const { key, totals } = props.group;
  const variables = { ...selection, by: GROUPINGS[view], key, timeZone };
  const pages = usePages(UsageGroupSessions, variables, ({ profile }) => profile.row.sessions);
  const every = intervalOf(view);
  const narrowed = key === null ? undefined : every ? daysOf(key, every) : { [view]: key };
  return (
    <RowDialog
      {...{ title, pages }}
      total={{ cost: totals.cost, tokens: totals.usage.total, count: totals.modelCallCount }}
      labels={{ cost: t`Cost`, count: t`Model calls` }}
      measure={measureOf(totals)}
      listed={narrowed}
    >
      {view !== "type" && (
        <a class="button" href={hrefWith({ ...CLOSED, by: null, zoom: null, ...narrowed })}>
          {t`Show its subjects`}
        </a>
      )}
    </RowDialog>
  );
}
