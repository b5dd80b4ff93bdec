import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type BreakdownBy, UsageBreakdown, UsageGroupSessions } from "../api/generated";
import { UNKNOWN } from "../lib/format";
import { keysOf, oneOf, type Params, useUrl } from "../lib/url";
import { zoneInForce } from "../lib/zone";
import { INTERVALS } from "../profile/calendar";
import { measureOf } from "../profile/Measure";
import { pullRequestName, useRepositoryName } from "../sessions/filters";
import { LongName } from "../ui/LongName";
import { Meter } from "../ui/Shares";
import { Loaded } from "../ui/States";
import { useSourceName } from "../ui/sources";
import type { Column } from "../ui/Table";
import { figures, Rate } from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";
import { CallsOfSize } from "./CallsOfSize";
import { RowDialog } from "./RowDialog";
import { SortedRows, usageBy } from "./SortedRows";
import { CLOSED, daysOf, hourOf, hrefWith, type Selection } from "./selection";

export const GROUP_VIEWS = {
  hour: t`Hour`,
  day: t`Day`,
  week: t`Week`,
  month: t`Month`,
  model: t`Model`,
  repository: t`Repository`,
  project: t`Project`,
  branch: t`Branch`,
  pull: t`Pull request`,
  size: t`Prompt size`,
  user: t`User`,
  source: t`Source`,
  type: t`Subagent type`,
};

type View = keyof typeof GROUP_VIEWS;
type Group = UsageBreakdown["breakdown"][number];

const GROUPINGS: Record<View, BreakdownBy> = {
  hour: "HOUR",
  day: "DAY",
  week: "WEEK",
  month: "MONTH",
  model: "MODEL",
  repository: "REPOSITORY",
  project: "PROJECT",
  branch: "BRANCH",
  pull: "PULL_REQUEST",
  size: "PROMPT_SIZE",
  user: "USER",
  source: "SOURCE",
  type: "SUBAGENT_TYPE",
};

const intervalOf = (view: View) => oneOf(GROUPINGS[view], keysOf(INTERVALS));

function narrowedTo(view: View, key: string): Params {
  const every = intervalOf(view);
  if (every) return daysOf(key, every);
  return view === "hour" ? hourOf(key) : { [view]: key };
}

function useGroupName(view: View): (key: string | null) => string {
  const sourceName = useSourceName();
  const repositoryName = useRepositoryName();
  return (key) => {
    if (key === null && view === "pull") return t`No pull request`;
    if (key === null) return view === "type" ? t`Main agents, and subagents of no type` : UNKNOWN;
    if (view === "type" && key === "unknown") return t`unknown`;
    if (view === "pull") return pullRequestName(key);
    if (view === "hour") return key.slice(0, "YYYY-MM-DDThh:mm".length).replace("T", " ");
    if (view === "source") return sourceName(key);
    return view === "repository" ? repositoryName(key) : key;
  };
}

export function Groups({ view, selection }: { view: View; selection: Selection }) {
  const params = useUrl().searchParams;
  const nameOf = useGroupName(view);
  const query = useOperation(
    UsageBreakdown,
    { ...selection, by: GROUPINGS[view], timeZone: zoneInForce() },
    { keepPrevious: true },
  );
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
      value: ({ key }) => (view === "size" && key ? 1000 * Number.parseInt(key, 10) : key),
      unit: view === "size" ? "tokens" : undefined,
      also: view === "size" ? [{ label: t`Name`, value: ({ key }) => key }] : [],
      cell: ({ key }) => (key === null ? <span class="muted">{nameOf(key)}</span> : <LongName name={nameOf(key)} />),
    },
    {
      label: byTokens ? t`Tokens compared` : t`Cost compared`,
      width: "26vw",
      ...wide,
      value: null,
      cell: (group) => <Meter value={weightOf(group)} of={heaviest} tone="assistant" />,
    },
    figures(t`Sessions`, (group) => group.sessionCount, Count, { sort: "sessions" }),
    figures(t`Model calls`, ({ totals }) => totals.modelCallCount, Count, { sort: "model-calls", ...wide }),
    figures(t`Tool calls`, ({ totals }) => totals.toolCallCount, Count, { sort: "tool-calls", from: "wide" }),
    figures(t`Prompt`, ({ totals }) => totals.usage.prompt, Tokens, {
      sort: "prompt",
      from: "wide",
      certainty: ({ totals }) => totals.certainty.promptTokens,
    }),
    figures(t`Output`, ({ totals }) => totals.usage.output, Tokens, {
      sort: "output",
      from: "wide",
      certainty: ({ totals }) => totals.certainty.tokens,
    }),
    figures(t`Tokens`, ({ totals }) => totals.usage.total, Tokens, {
      sort: "tokens",
      certainty: ({ totals }) => totals.certainty.tokens,
    }),
    figures(t`Cache hits`, ({ totals }) => totals.cacheHitRate, Rate, { sort: "cache-hits", ...wide }),
    figures(
      t`Rebuild cost`,
      ({ totals: { cacheRebuilds } }) => (cacheRebuilds.count ? cacheRebuilds.extraCost : 0),
      Cost,
      {
        sort: "rebuild-cost",
        ...wide,
        hint: t`The extra cost of paying again for what was cached`,
        certainty: ({ totals }) => (totals.cacheRebuilds.count ? totals.certainty.promptCost : "EXACT"),
      },
    ),
    figures(t`Cost`, ({ totals }) => totals.cost, Cost, {
      sort: "cost",
      certainty: ({ totals }) => totals.certainty.cost,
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
            sortedBy={view === "hour" || view === "size" || intervalOf(view) ? "name" : byTokens ? "tokens" : "cost"}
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
  const variables = { ...selection, by: GROUPINGS[view], key, timeZone: zoneInForce() };
  const pages = usePages(UsageGroupSessions, variables, ({ profile }) => profile.row.sessions);
  const narrowed = key === null || view === "size" ? undefined : narrowedTo(view, key);
  return (
    <RowDialog
      {...{ title, pages }}
      total={{ cost: totals.cost, tokens: totals.usage.total, count: totals.modelCallCount }}
      labels={{ cost: t`Cost`, count: t`Model calls` }}
      measure={measureOf(totals)}
      listed={narrowed}
      more={view === "size" && key && <CallsOfSize selection={selection} band={key} />}
    >
      {view !== "type" && (
        <a class="button" href={hrefWith({ ...CLOSED, by: null, zoom: null, ...narrowed })}>
          {t`Show its subjects`}
        </a>
      )}
    </RowDialog>
  );
}
