import { useMemo } from "preact/hooks";
import { plural, Trans, t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { ContextChart, ContextCosts, ContextRebuilds, type Rebuild } from "../api/generated";
import { WithInspector } from "../inspector/WithInspector";
import { clauses } from "../lib/format";
import { keysOf, setParams, useUrl, withParams } from "../lib/url";
import { Explanation } from "../profile/Explanation";
import { CarryingCost, useCarryingCertainty } from "../session/CarryingCost";
import {
  AgentBadge,
  agentName,
  select,
  selectionHref,
  subtreeOf,
  useAgentName,
  usePage,
  useScope,
} from "../session/page";
import { Sheet } from "../session/Sheet";
import { Badge } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { CATEGORIES } from "../ui/labels";
import { rebuildCause, rebuildPlace } from "../ui/rebuilds";
import { Shares } from "../ui/Shares";
import { Empty, Loaded, More, Pending } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Cost, Tokens } from "../ui/Values";
import { sessionSelection } from "../usage/selection";
import { labelName } from "../wording/names";
import { Compactions } from "./Compactions";
import { Items } from "./Items";
import { PromptChart } from "./LazyChart";
import { Subjects } from "./Subjects";
import "./context.css";

export function ContextTab() {
  const { place, agent } = usePage();
  return (
    <WithInspector>
      <Sheet tab="context">
        <Chart />
        <Subjects />
        {agent.number === 0 && <Explanation selection={sessionSelection(place.taskId)} />}
        <Compactions />
        <div class="context-costs">
          <Items />
          <Costs />
        </div>
      </Sheet>
    </WithInspector>
  );
}

function Chart() {
  const { place, agent } = usePage();
  const params = useUrl().searchParams;
  const agents = subtreeOf(agent);
  const agentId = agents.find(({ id }) => id === params.get("agent"))?.id ?? agent.id;
  const query = useOperation(ContextChart, { agentId }, { session: place.taskId, keepPrevious: true });
  const series = query.data?.execution?.contextSeries;
  const layers = useMemo(
    () =>
      keysOf(CATEGORIES).flatMap((category) => {
        const tokens = series?.layers.find((layer) => layer.category === category)?.tokens;
        return tokens ? { ...CATEGORIES[category], tokens } : [];
      }),
    [series],
  );
  const aside = (
    <>
      {agents.length > 1 && (
        <select
          class="field"
          aria-label={t`Agent`}
          value={agentId}
          onChange={({ currentTarget: { value } }) => setParams({ agent: value !== agent.id && value })}
        >
          {agents.map((each) => (
            <option key={each.id} value={each.id}>
              {agentName(each)}
            </option>
          ))}
        </select>
      )}
      <span class="muted from-medium">{t`Click a call to see what changed. Drag to zoom, right-click to zoom out.`}</span>
    </>
  );
  return (
    <Section title={t`The prompt of each call`} aside={aside}>
      {!series ? (
        <Pending query={query} />
      ) : series.turnIds.length ? (
        <PromptChart
          key={series.turnIds[0]}
          {...{ series, layers }}
          height={250}
          selectedId={params.get("record")}
          onPick={select}
        />
      ) : (
        <Empty title={t`No model call logged its usage`} />
      )}
    </Section>
  );
}

function Costs() {
  const { place, agent } = usePage();
  return (
    <Loaded query={useOperation(ContextCosts, useScope(), { session: place.taskId })}>
      {({ session, subagent }) => {
        const found = session ?? subagent;
        if (!found) return null;
        const { count, tokens, extraCost } = found.totals.cacheRebuilds;
        const shares = found.costBreakdown.map(({ category, cost, certainty, estimatedCost, parts }) => ({
          ...CATEGORIES[category],
          value: cost,
          shown: (
            <>
              {estimatedCost !== null && (
                <span class="muted">
                  (<Cost value={estimatedCost} certainty="ESTIMATED" />){" "}
                </span>
              )}
              <Cost value={cost} certainty={certainty} />
            </>
          ),
          parts: parts.map(({ cost, ...part }) => ({
            label: labelName(part),
            value: cost,
            shown: <Cost value={cost} certainty={certainty} />,
          })),
        }));
        const calls = plural(count, { one: "# call", other: "# calls" });
        const rebuilt = count > 0 && (
          <span class="muted">
            {extraCost === null ? (
              <Trans>
                {calls} paid again for <Tokens value={tokens} /> cached tokens
              </Trans>
            ) : (
              <Trans>
                {calls} paid again for <Tokens value={tokens} /> cached tokens: <CarryingCost value={extraCost} /> extra
              </Trans>
            )}
          </span>
        );
        return (
          <div class="columns">
            <Section
              title={t`Cost by category`}
              aside={
                <span class="muted">
                  {agent.children.length > 0 && (session ? t`With subagents` : t`Without its subagents`)}
                </span>
              }
            >
              {shares.length ? (
                <Shares shares={shares} whole={found.totals.cost} />
              ) : (
                <p class="muted">{t`No call has a known price.`}</p>
              )}
              {found.costBreakdown.some(({ category }) => category === "UNLOGGED") && (
                <p class="muted">
                  {t`Unlogged was sent but is not in the log: the system prompt, tools and any missing history.`}
                </p>
              )}
            </Section>
            <Section title={t`Cache rebuilds`} aside={rebuilt}>
              {count ? <RebuildTable /> : <p class="muted">{t`No call paid again for something that was cached.`}</p>}
            </Section>
          </div>
        );
      }}
    </Loaded>
  );
}

function RebuildTable() {
  const { place, agent } = usePage();
  const pages = usePages(ContextRebuilds, useScope(), ({ session, subagent }) => (session ?? subagent)?.turns, {
    session: place.taskId,
  });
  const selected = useUrl().searchParams.get("record");
  const [nameOf, certainty] = [useAgentName(), useCarryingCertainty()];
  const columns: Column<Rebuild>[] = [
    {
      label: t`Call, cause and place`,
      main: true,
      value: null,
      also: [
        { label: t`Agent`, value: ({ execution }) => nameOf(execution.id) },
        { label: t`Call`, value: ({ callNumber }) => callNumber },
        {
          label: t`Cause`,
          value: ({ cacheRebuild }) =>
            cacheRebuild && clauses([rebuildCause(cacheRebuild), rebuildPlace(cacheRebuild)]),
        },
      ],
      cell: ({ callNumber, execution, cacheRebuild }) => (
        <span class="line">
          {execution.id !== agent.id && <AgentBadge id={execution.id} />}
          <Badge tone="assistant">#{callNumber}</Badge>
          {cacheRebuild && (
            <span style={{ whiteSpace: "normal" }}>
              {rebuildCause(cacheRebuild)} <span class="muted">{rebuildPlace(cacheRebuild)}</span>
            </span>
          )}
        </span>
      ),
    },
    figures(t`Tokens`, ({ cacheRebuild }) => cacheRebuild?.tokens, Tokens),
    figures(t`Extra cost`, ({ cacheRebuild }) => cacheRebuild?.extraCost, Cost, { certainty }),
  ];
  if (!pages.data) return <Pending query={pages} />;
  return (
    <>
      <FramedTable
        label={t`Most expensive cache rebuilds`}
        columns={columns}
        rows={pages.data}
        href={({ id, execution }) =>
          withParams(selectionHref(id), { agent: execution.id !== agent.id && execution.id })
        }
        selected={({ id }) => id === selected}
      />
      <More pages={pages} />
    </>
  );
}
