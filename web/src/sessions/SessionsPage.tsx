import { useEffect, useMemo, useState } from "preact/hooks";
import { plural, Trans, t } from "#macro";
import { readAll, useOperation } from "../api/client";
import { type SessionFilter, SessionList, type SessionListVariables, type SessionOrder } from "../api/generated";
import { useViewer } from "../app/viewer";
import { useTicking } from "../compare/ticking";
import { openImport } from "../import/jobs";
import { count, folderNames } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { remember } from "../lib/memory";
import { placeHref } from "../lib/routes";
import { keysOf, navigate, oneOf, setParams, useUrl, withParams } from "../lib/url";
import { Button, Filters, FindField, Toggle } from "../ui/Controls";
import { Icon } from "../ui/Icon";
import { Scroll } from "../ui/Scroll";
import { Empty, Pending, wasRefused } from "../ui/States";
import { useAnySourceName, useSourceName } from "../ui/sources";
import { Table, useOrder } from "../ui/Table";
import { type ListedSession, sessionColumns } from "./columns";
import { DeleteDialog } from "./DeleteDialog";
import { DateFilters, FacetFilters, facetFilterOf, narrow, periodOf, useFacets } from "./filters";

const PAGE_SIZE = 50;

/** In place of a cursor in `before`: the last page. */
const END = "end";

const ORDERS = {
  start: "START_TIME",
  end: "END_TIME",
  duration: "DURATION",
  turns: "TURNS",
  tokens: "TOKENS",
  cost: "COST",
  subagents: "SUBAGENTS",
  skills: "SKILLS",
} satisfies Record<string, SessionOrder>;

const FLAGS = { subagents: t`Subagents`, skills: t`Skills`, errors: t`Errors` };

/** Filters that only a link from the Usage page sets. */
const LINKED = { type: t`Subagent type`, tool: t`Tool`, server: t`MCP server` };

function filterOf(params: URLSearchParams): SessionFilter {
  const filter: SessionFilter = {
    ...facetFilterOf(params),
    ...periodOf(params),
    text: params.get("text"),
    model: params.get("model"),
    subagentType: params.get("type"),
    toolName: params.get("tool"),
    mcpServer: params.get("server"),
    hasSubagents: params.has("subagents") || null,
    hasSkills: params.has("skills") || null,
    hasErrors: params.has("errors") || null,
  };
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value || value === false));
}

export function SessionsPage() {
  const url = useUrl();
  const params = url.searchParams;
  const order = useOrder("start");
  const filter = filterOf(params);
  const filterCount = Object.keys(filter).length;
  const unfiltered = withParams("/", { sort: params.get("sort"), ascending: order.ascending });
  const [after, before] = [params.get("after"), params.get("before")];
  const list: SessionListVariables = {
    filter: params.has("unprompted") ? filter : { ...filter, hasPrompt: true },
    orderBy: ORDERS[oneOf(order.by, keysOf(ORDERS)) ?? "start"],
    direction: order.ascending ? "ASC" : "DESC",
  };
  const query = useOperation(
    SessionList,
    {
      ...list,
      ...(before ? { last: PAGE_SIZE, before: before === END ? null : before } : { first: PAGE_SIZE, after }),
    },
    { keepPrevious: true, showsRunning: ({ sessions }) => sessions.nodes.some(({ status }) => status === "RUNNING") },
  );
  const facets = useFacets();
  const projectName = useMemo(() => folderNames(facets?.sessionFacets.projects ?? []), [facets]);
  const sourceName = useSourceName();
  const viewer = useViewer();
  const [doomed, setDoomed] = useState<ListedSession>();
  const ticking = useTicking();
  useTitle(t`Sessions`);
  useEffect(() => remember("app", "sessionList", withParams(url.href, { import: null })), [url]);

  const page = query.data?.sessions;
  // A page whose sessions were all deleted gives way to the nearest one.
  const isEmptied = Boolean(after || before) && !query.isPlaceholderData && page?.nodes.length === 0;
  useEffect(() => {
    if (isEmptied) setParams({ after: null, before: after ? END : null }, { replace: true });
  }, [isEmptied, after]);
  if (facets && !facets.sessionFacets.sources.length) return <EmptyStore />;
  const unprompted = facets?.withoutPrompt.totalCount ?? 0;
  const whole = { count: page?.totalCount, read: () => readAll(SessionList, list, ({ sessions }) => sessions) };
  const columns = sessionColumns({
    hasUsers: Boolean(facets?.sessionFacets.users.length),
    isOfOneModel: params.has("model"),
    taskIds: page?.nodes.map(({ taskId }) => taskId) ?? [],
    sortedBy: order.by,
    projectName,
    sourceName,
    mayDelete: ({ uploadedBy }) => Boolean(viewer && (viewer.isAdmin || viewer.name === uploadedBy)),
    onDelete: setDoomed,
  });

  return (
    <>
      <h1 class="unseen">{t`Sessions`}</h1>
      <div class="toolbar">
        <FindField
          label={t`Filter sessions`}
          value={params.get("text") ?? ""}
          onChange={(text) => narrow({ text }, { replace: true })}
          onEnter={() => document.querySelector<HTMLElement>("[data-row]")?.focus()}
        />
        <Filters active={filterCount}>
          <FacetFilters />
          <DateFilters />
          {keysOf(FLAGS).map((flag) => (
            <Toggle key={flag} value={params.has(flag)} onChange={(on) => narrow({ [flag]: on })}>
              {FLAGS[flag]}
            </Toggle>
          ))}
          {keysOf(LINKED).map(
            (name) =>
              params.has(name) && (
                <Toggle key={name} value onChange={() => narrow({ [name]: null })}>
                  {t`${LINKED[name]}: ${params.get(name) ?? ""}`} <Icon name="close" />
                </Toggle>
              ),
          )}
          {unprompted > 0 && (
            <Toggle
              value={params.has("unprompted")}
              onChange={(on) => narrow({ unprompted: on })}
              title={t`Also show the sessions in which nobody asked anything`}
            >
              {t`With no prompt`} <span class="figure muted">{count(unprompted)}</span>
            </Toggle>
          )}
          {filterCount > 0 && (
            <Button kind="quiet" onClick={() => navigate(unfiltered)}>
              {t`Clear`}
            </Button>
          )}
        </Filters>
      </div>
      <Scroll name={`sessions:${after ?? before}`} class="scroll">
        {!page || wasRefused(query) || isEmptied || (query.isPlaceholderData && !page.nodes.length) ? (
          <Pending query={query} />
        ) : page.nodes.length ? (
          <Table
            label={t`Sessions`}
            columns={[ticking.column, ...columns]}
            rows={Object.assign([...page.nodes], { whole })}
            order={order}
            href={placeHref}
          />
        ) : (
          <Empty title={filterCount ? t`No session matches these filters` : t`No session to show here`}>
            <a class="link" href={withParams(unfiltered, { unprompted: !filterCount })}>
              {t`Show all sessions`}
            </a>
          </Empty>
        )}
      </Scroll>
      {page && (
        <nav class="pager line" aria-label={t`Pages of sessions`}>
          <span class="grow muted figure">{plural(page.totalCount, { one: "# session", other: "# sessions" })}</span>
          {ticking.action}
          <Button
            disabled={!page.pageInfo.hasPreviousPage}
            onClick={() => setParams({ before: page.pageInfo.startCursor, after: null })}
          >
            {t({ message: "Previous", context: "a page" })}
          </Button>
          <Button
            disabled={!page.pageInfo.hasNextPage}
            onClick={() => setParams({ after: page.pageInfo.endCursor, before: null })}
          >
            {t({ message: "Next", context: "a page" })}
          </Button>
        </nav>
      )}
      {doomed && <DeleteDialog session={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

function EmptyStore() {
  const agents = useAnySourceName();
  return (
    <Empty title={t`No sessions yet`}>
      <p>{t`Drop ${agents} logs anywhere on this page: files, a folder or a zip.`}</p>
      <Button kind="primary" onClick={openImport}>
        {t`Import logs`}
      </Button>
      <p>
        <Trans>
          Or run <code>turnlens import</code> in a terminal. The sessions appear here as they arrive.
        </Trans>
      </p>
    </Empty>
  );
}
