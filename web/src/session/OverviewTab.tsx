import type { ComponentChildren } from "preact";
import { plural, t } from "#macro";
import { useOperation } from "../api/client";
import { Overview, type RankedCall, type RankedToolCall } from "../api/generated";
import { PromptChart } from "../context/LazyChart";
import { count, duration, exactTime, listed } from "../lib/format";
import { placeHref, recordHref } from "../lib/routes";
import { navigate } from "../lib/url";
import { markdownPreview } from "../text/preview";
import { Badge, Note } from "../ui/Badge";
import { Facts, Section, Tile } from "../ui/Layout";
import { RunTime, WAITING } from "../ui/runTimes";
import { Shares } from "../ui/Shares";
import { Empty, Pending } from "../ui/States";
import { useSourceName } from "../ui/sources";
import { FramedTable, sortRows, useOrder } from "../ui/Table";
import { nameColumn, skillColumns, TokenShares, TotalNotes, TotalTiles, toolColumns, toolOrder } from "../ui/totals";
import { Cost, Count, Duration, Tokens, Unknown } from "../ui/Values";
import { AgentFigures, AgentTitle } from "./agents";
import { forkFacts } from "./Forks";
import { gapsOf } from "./Header";
import { AgentBadge, agentHref, subtreeOf, useBrief, usePage, useScope } from "./page";
import { Sheet } from "./Sheet";
import { timeShares } from "./time";

const SHOWN_AGENTS = 12;
const SHOWN_GAPS = 3;

type Lists = NonNullable<Overview["session"]>;

export function OverviewTab() {
  const { place, session, agent } = usePage();
  const query = useOperation(Overview, useScope(), { session: place.taskId });
  const [figures, lists] = [query.data?.agent, query.data?.session ?? query.data?.subagent];
  if (!figures || !lists) return <Pending query={query} />;
  const { subtreeTotals: totals, timeBreakdown, contextSeries } = figures;
  const agents = subtreeOf(agent);
  const untraced = totals.missingTraceCount;
  const gaps = agent.number ? [] : gapsOf(session);
  const tabLink = (tab: "context" | "timeline" | "subagents", text: string) => (
    <a class="link" href={placeHref(place, tab)}>
      {text}
    </a>
  );
  return (
    <Sheet tab="overview">
      <div class="stack">
        {gaps.slice(0, SHOWN_GAPS).map((gap) => (
          <Note key={gap} tone="tool">
            {gap}
          </Note>
        ))}
        <TotalTiles totals={totals}>
          <Tile
            label={t`Subagents`}
            note={untraced ? t`${count(untraced)} with no trace` : agents.length > 1 && t`in these totals`}
          >
            <Count
              value={agents.length - 1 + untraced}
              certainty={untraced ? "AT_LEAST" : figures.subagentCountCertainty}
            />
          </Tile>
          <Tile label={t`Duration`}>
            <Duration value={agent.durationMs} />
          </Tile>
        </TotalTiles>
        <TotalNotes totals={totals} />
      </div>
      <div class="overview-row">
        <Section title={t`Prompt size per call`} aside={tabLink("context", t`What is in it`)}>
          {contextSeries.turnIds.length ? (
            <PromptChart series={contextSeries} height={220} onPick={(id) => navigate(recordHref(place, id))} />
          ) : (
            <Empty title={t`No model call logged its usage`} />
          )}
        </Section>
        <div class="overview-column">
          <Section title={t`Tokens`}>
            {totals.llmCallCount ? <TokenShares usage={totals.usage} certainty={totals.certainty} /> : <Unknown />}
          </Section>
          <Section title={t`Time`} aside={tabLink("timeline", t`Timeline`)}>
            {timeBreakdown ? <Shares shares={timeShares(timeBreakdown)} whole={agent.durationMs} /> : <Unknown />}
          </Section>
        </div>
      </div>
      <Rankings {...lists} />
      <Section
        title={t`Agents`}
        aside={
          agents.length > 1 && tabLink("subagents", agents.length > SHOWN_AGENTS ? t`All ${agents.length}` : t`Compare`)
        }
      >
        <div class="cards">
          {agents.slice(0, SHOWN_AGENTS).map((each) => (
            <a key={each.id} class="card stack" href={agentHref(place, each, each === agent ? "turns" : undefined)}>
              <AgentTitle agent={each} />
              <AgentFigures agent={each} />
            </a>
          ))}
        </div>
      </Section>
      <div class="overview-row">
        <div class="overview-column">
          <Uses {...lists} />
        </div>
        <About />
      </div>
    </Sheet>
  );
}

interface RankingProps<Item> {
  title: string;
  aside?: ComponentChildren;
  items: Item[];
  none: string;
  line(item: Item): ComponentChildren;
}

function Ranking<Item extends RankedCall | RankedToolCall>({ title, aside, items, none, line }: RankingProps<Item>) {
  const { place, agent } = usePage();
  return (
    <Section title={title} aside={aside}>
      <div>
        {items.map((item) => (
          <a key={item.id} class="line ranked" href={recordHref(place, item.id)} data-row>
            {item.execution.id !== agent.id && <AgentBadge id={item.execution.id} />}
            {line(item)}
          </a>
        ))}
        {!items.length && <p class="muted">{none}</p>}
      </div>
    </Section>
  );
}

function Rankings({ slowest, mostExpensive, largest, slowestTools, failedTools }: Lists) {
  const { place, agent } = usePage();
  const brief = useBrief();
  const callLine = ({ callNumber, contentSummary, error, toolCalls }: RankedCall, figure: ComponentChildren) => {
    const tools = listed(toolCalls.map(({ toolName, argsPreview }) => `${toolName} ${argsPreview}`));
    return (
      <>
        <Badge tone={error ? "failure" : "assistant"}>#{callNumber}</Badge>
        <span class="clip grow">
          {(error ? brief(error) : markdownPreview(brief(contentSummary))) || <span class="muted">{brief(tools)}</span>}
        </span>
        {figure}
      </>
    );
  };
  const allFailures = (
    <a class="link" href={placeHref(place, "turns", { errors: true })}>
      {t`All ${count(failedTools.totalCount)}`}
    </a>
  );
  return (
    <div class="rankings">
      <Ranking
        title={t`Slowest calls`}
        items={slowest.nodes.filter(({ latencyMs }) => latencyMs !== null)}
        none={t`No call's duration is logged.`}
        line={(call) => callLine(call, <Duration value={call.latencyMs} />)}
      />
      {agent.subtreeTotals.ranksByTokens ? (
        <Ranking
          title={t`Largest calls`}
          items={largest.nodes.filter(({ usage }) => usage !== null)}
          none={t`No call logged its usage.`}
          line={(call) => callLine(call, <Tokens value={call.usage?.total} certainty={call.certainty?.tokens} />)}
        />
      ) : (
        <Ranking
          title={t`Most expensive calls`}
          items={mostExpensive.nodes.filter(({ cost }) => cost !== null)}
          none={t`No call has a known price.`}
          line={(call) => callLine(call, <Cost value={call.cost} certainty={call.certainty?.cost} />)}
        />
      )}
      <Ranking
        title={t`Slowest tool calls`}
        items={slowestTools.nodes.filter(({ runMs, timing }) => runMs !== null || timing === "UNCLEAR")}
        none={t`No tool call's duration is logged.`}
        line={({ toolName, argsPreview, runMs, runningOrWaitingMs, waitingMs }) => (
          <>
            <Badge tone="tool">{toolName}</Badge>
            <span class="clip grow">{brief(argsPreview)}</span>
            {waitingMs > 0 && <span class="figure muted" title={WAITING}>{t`waited ${duration(waitingMs)}`}</span>}
            <RunTime value={runMs ?? runningOrWaitingMs} isBound={runMs === null} />
          </>
        )}
      />
      <Ranking
        title={t`Failed tool calls`}
        aside={failedTools.totalCount > 0 && allFailures}
        items={failedTools.nodes}
        none={t`None failed.`}
        line={({ toolName, argsPreview, resultPreview }) => (
          <>
            <Badge tone="failure">{toolName}</Badge>
            <span class="clip grow">
              {brief(resultPreview)} <span class="muted">{brief(argsPreview)}</span>
            </span>
          </>
        )}
      />
    </div>
  );
}

function Uses({ tools, skills }: Lists) {
  const { place, agent } = usePage();
  const totals = agent.number ? agent.totals : agent.subtreeTotals;
  const order = useOrder(toolOrder(totals));
  const columns = [nameColumn<Lists["tools"][number]>(t`Tool`), ...toolColumns(totals)];
  return (
    <>
      {skills.length > 0 && (
        <Section title={t`Skills`}>
          <FramedTable
            label={t`Skills`}
            columns={[nameColumn(t`Skill`), ...skillColumns(totals)]}
            rows={skills}
            href={({ name }) => placeHref(place, "skills", { skill: name })}
          />
        </Section>
      )}
      <Section title={t`Tools`}>
        {tools.length ? (
          <FramedTable
            label={t`Tools`}
            columns={columns}
            rows={sortRows(tools, columns, order)}
            order={order}
            href={({ name }) => placeHref(place, "turns", { tool: name })}
          />
        ) : (
          <p class="muted">{t`None was called.`}</p>
        )}
      </Section>
    </>
  );
}

function About() {
  const sourceName = useSourceName();
  const { session, agent } = usePage();
  const { maskedSecretCount, skippedLineCount } = session;
  return (
    <Section title={t`About`}>
      <Facts
        of={{
          [t`Session`]: <code>{session.taskId}</code>,
          [t`Agent`]: `${session.agentName ?? sourceName(session.source)} ${session.agentVersion ?? ""}`,
          ...forkFacts(session),
          [t`Project`]: session.project ?? <Unknown />,
          [t`Branch`]: session.gitBranch,
          [t`User`]: session.user,
          [t`Models`]: (agent.number ? agent.model : listed(session.models)) || <Unknown />,
          [t`Start`]: agent.startTime ? exactTime(agent.startTime) : <Unknown />,
          [t`End`]: agent.endTime ? exactTime(agent.endTime) : <Unknown />,
          [t`Secrets`]:
            maskedSecretCount === null
              ? t`kept as logged`
              : maskedSecretCount > 0 && t`${count(maskedSecretCount)} masked`,
          [t`Skipped`]:
            skippedLineCount > 0 && plural(skippedLineCount, { one: "# unreadable line", other: "# unreadable lines" }),
        }}
      />
    </Section>
  );
}
