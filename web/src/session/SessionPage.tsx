import { useLayoutEffect, useMemo } from "preact/hooks";
import { t } from "#macro";
import { prefetch, useOperation } from "../api/client";
import { SessionHead, Trajectory } from "../api/generated";
import { ContextTab } from "../context/ContextTab";
import { FilesTab } from "../files/FilesTab";

import { useKeys } from "../lib/hooks";
import { lazy } from "../lib/lazy";
import { recall, remember } from "../lib/memory";
import { type Place, placeHref, TABS, type Tab } from "../lib/routes";
import { navigate, useUrl, withParams } from "../lib/url";
import { filterOf } from "../trajectory/filters";
import { TurnsTab } from "../trajectory/TurnsTab";
import { Empty, Pending } from "../ui/States";
import { Header } from "./Header";
import { OverviewTab } from "./OverviewTab";
import { agentsOf, type Page, PageContext, subtreeOf, usePage } from "./page";
import { SubagentsTab } from "./SubagentsTab";
import { WhatIfTab } from "./WhatIfTab";
import "./session.css";

const TimelineTab = lazy(() => import("../timeline/TimelineTab").then((module) => module.TimelineTab));
const InteractionsTab = lazy(() => import("./InteractionsTab").then((module) => module.InteractionsTab));
const SkillsTab = lazy(() => import("./SkillsTab").then((module) => module.SkillsTab));

const VIEWS = {
  overview: OverviewTab,
  turns: TurnsTab,
  context: ContextTab,
  timeline: TimelineTab,
  subagents: SubagentsTab,
  interactions: InteractionsTab,
  skills: SkillsTab,
  files: FilesTab,
  "what-if": WhatIfTab,
};

const TAB_NAMES: Record<Tab, string> = {
  overview: t`Overview`,
  turns: t`Turns`,
  context: t`Context`,
  timeline: t`Timeline`,
  subagents: t`Subagents`,
  interactions: t`Interactions`,
  skills: t`Skills`,
  files: t`Files`,
  "what-if": t`What if`,
};

export function SessionPage({ taskId, agentId, tab }: Place & { tab?: Tab }) {
  const query = useOperation(
    SessionHead,
    { taskId },
    { session: taskId, showsRunning: ({ session }) => session?.status === "RUNNING" },
  );
  const session = query.data?.session;
  // The largest answer of all does not wait for the header's.
  useLayoutEffect(() => {
    const filter = filterOf(new URLSearchParams(location.search));
    if (tab === "turns" && !query.data) prefetch(Trajectory, { taskId, agentId, filter }, taskId);
  }, []);
  // The address may hold only the start of an id. Everything on the page needs the whole of it.
  const wholeId = session && session.taskId !== taskId ? session.taskId : undefined;
  useLayoutEffect(() => {
    if (wholeId) navigate(placeHref({ taskId: wholeId, agentId }, tab) + location.search, { replace: true });
  }, [wholeId]);
  const page = useMemo((): Page | undefined => {
    const agents = session && agentsOf(session);
    const agent = agents?.get(agentId ?? session?.executions[0]?.id ?? "");
    const place = { taskId, agentId };
    return session && agents && agent ? { place, session, agent, agents, memoryKey: placeHref(place) } : undefined;
  }, [session, taskId, agentId]);

  if (!query.data) return <Pending query={query} />;
  if (wholeId) return null;
  if (!page) {
    return (
      <Empty title={session ? t`This session has no such subagent` : t`This session is not in the store`}>
        {!session && <p>{t`It was deleted, or has not been imported yet, or several ids start this way.`}</p>}
        <a class="link" href={session ? placeHref({ taskId }) : withParams("/", { text: taskId, unprompted: true })}>
          {session ? t`Go to the session` : t`Look for it among the sessions`}
        </a>
      </Empty>
    );
  }
  return (
    <PageContext.Provider key={page.memoryKey} value={page}>
      <Header />
      <Tabs tab={tab} />
    </PageContext.Provider>
  );
}

function Tabs({ tab }: { tab: Tab | undefined }) {
  const { place, agent, memoryKey } = usePage();
  const url = useUrl();
  const asLeft = (each: Tab) => recall<string>(memoryKey, `address:${each}`) ?? placeHref(place, each);
  useLayoutEffect(() => {
    if (!tab) return navigate(asLeft(recall<Tab>(memoryKey, "tab") ?? "overview"), { replace: true, resume: true });
    if (url.pathname !== placeHref(place, tab)) return; // On the way to another page.
    remember(memoryKey, "tab", tab);
    remember(memoryKey, `address:${tab}`, withParams(url.href, { import: null }));
  }, [url, tab]);
  useKeys(Object.fromEntries(TABS.map((each, index) => [index + 1, () => navigate(asLeft(each), { resume: true })])));
  useLayoutEffect(() => {
    document.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
  }, [tab]);

  const counts: Partial<Record<Tab, number>> = {
    subagents: subtreeOf(agent).length - 1 + agent.subtreeTotals.missingTraceCount,
    skills: agent.subtreeTotals.skillUseCount,
  };
  const View = tab && VIEWS[tab];
  return (
    <>
      <nav class="tabs" aria-label={t`Views of the session`}>
        {TABS.map((each) => (
          <a
            key={each}
            href={each === tab ? url.href : asLeft(each)}
            data-resume
            aria-current={each === tab ? "page" : undefined}
          >
            {TAB_NAMES[each]}
            {Boolean(counts[each]) && <span class="figure muted"> {counts[each]}</span>}
          </a>
        ))}
      </nav>
      {View && <View />}
    </>
  );
}
