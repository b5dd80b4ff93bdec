import { plural, t } from "#macro";
import type { Bridge } from "../api/generated";
import { modelName } from "../lib/format";
import { toggled } from "../lib/hooks";
import { useRemembered } from "../lib/memory";
import { recordHref } from "../lib/routes";
import { words } from "../lib/words";
import { oneLine } from "../text/ansi";
import { Fold, Section } from "../ui/Layout";
import { StatusBadge } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { Empty, Pending } from "../ui/States";
import { type Column, FramedTable, sortRows, useOrder } from "../ui/Table";
import { Failures, figures, totalColumns } from "../ui/totals";
import { Count, Duration, Unknown } from "../ui/Values";
import { AgentFigures, AgentTitle } from "./agents";
import { BridgePreview, BridgeText, NoSubagent, type Side, useBridges } from "./bridges";
import { type Agent, agentHref, subtreeOf, usePage } from "./page";
import { Sheet } from "./Sheet";
import { TurnSummary } from "./TurnSummary";

const OPEN_LEVELS = 2;

interface Tree {
  bridges: Bridge[];
  /** The folds that are not as they start. */
  switched: string[];
  toggle(name: string): void;
}

export function SubagentsTab() {
  const { agent, memoryKey } = usePage();
  const query = useBridges();
  const [switched, setSwitched] = useRemembered<string[]>(memoryKey, "tree", []);
  if (!query.data) return <Pending query={query} />;
  const tree: Tree = { bridges: query.data, switched, toggle: (name) => setSwitched(toggled(switched, name)) };
  if (!agent.children.length && !untraced(tree, agent).length) {
    return <Empty title={t`No subagents`}>{t`This agent did all its work itself.`}</Empty>;
  }
  return (
    <Sheet tab="subagents">
      {agent.children.length > 0 && <Comparison agents={subtreeOf(agent).slice(1)} bridges={tree.bridges} />}
      <Section title={t`Tree`}>
        <Branch parent={agent} level={1} tree={tree} />
      </Section>
    </Sheet>
  );
}

const untraced = ({ bridges }: Tree, parent: Agent) =>
  bridges.filter(
    ({ dispatchExecution, responseExecution, inherited }) =>
      dispatchExecution.id === parent.id && !responseExecution && !inherited,
  );

function Comparison({ agents, bridges }: { agents: Agent[]; bridges: Bridge[] }) {
  const { place } = usePage();
  const byTokens = agents.some(({ totals }) => totals.ranksByTokens);
  const order = useOrder(byTokens ? "tokens" : "cost");
  const weightOf = ({ totals }: Agent) => (byTokens ? totals.usage.total : totals.cost);
  const heaviest = Math.max(...agents.map((agent) => weightOf(agent) ?? 0));
  const taskOf = ({ id, name }: Agent) => {
    const bridge = bridges.find(({ responseExecution }) => responseExecution?.id === id);
    const brief = bridge?.dispatchState === "ENCRYPTED" ? words("ENCRYPTED") : bridge?.dispatchPreview;
    return oneLine(bridge?.description === name ? brief : bridge?.description);
  };
  const wide = { from: "medium" } as const;
  const columns: Column<Agent>[] = [
    {
      label: t`Subagent`,
      main: true,
      sort: "number",
      value: (agent) => agent.number,
      also: [
        { label: t`Subagent type`, value: (agent) => agent.subagentType },
        { label: t`Name`, value: (agent) => agent.name },
        { label: t`Asked`, value: taskOf },
        { label: t`Outcome`, value: (agent) => words(agent.status) },
      ],
      cell: (agent) => (
        <span class="line">
          <AgentTitle agent={agent} />
          <span class={agent.name ? "clip grow muted from-medium" : "clip grow muted"}>{taskOf(agent)}</span>
        </span>
      ),
    },
    {
      label: t`Model`,
      ...wide,
      sort: "model",
      value: ({ model }) => model,
      cell: ({ model }) => (model ? modelName(model) : <Unknown terse />),
    },
    figures(t`Turns`, ({ totals }) => totals.turnCount, Count, { ...wide, sort: "turns" }),
    figures(t`Model calls`, ({ totals }) => totals.modelCallCount, Count, { ...wide, sort: "model-calls" }),
    figures(t`Tool calls`, ({ totals }) => totals.toolCallCount, Count, { ...wide, sort: "tool-calls" }),
    figures(t`Failed`, ({ totals }) => totals.toolFailureCount, Failures, { ...wide, sort: "failed" }),
    figures(t`Duration`, (agent) => agent.durationMs, Duration, { sort: "duration" }),
    ...totalColumns<Agent>(),
    {
      label: byTokens ? t`Tokens compared` : t`Cost compared`,
      unlabelled: true,
      from: "wide",
      width: "140px",
      value: null,
      cell: (agent) => <Meter value={weightOf(agent)} of={heaviest} tone="dispatch" />,
    },
  ];
  return (
    <Section title={t`Compared`} aside={<span class="muted">{t`Each one's own figures, without its subagents'`}</span>}>
      <FramedTable
        label={t`Subagents`}
        columns={columns}
        rows={sortRows(agents, columns, order)}
        order={order}
        href={(agent) => agentHref(place, agent)}
      />
    </Section>
  );
}

function Branch({ parent, level, tree }: { parent: Agent; level: number; tree: Tree }) {
  return (
    <>
      {parent.children.map((agent) => (
        <Node key={agent.id} agent={agent} level={level} tree={tree} />
      ))}
      {untraced(tree, parent).map((bridge) => (
        <article key={bridge.id} class="card stack">
          <span class="line wrap">
            <NoSubagent bridge={bridge} />
            <strong class="clip">{oneLine(bridge.description ?? bridge.subagentType)}</strong>
            {bridge.latencyMs !== null && <Duration value={bridge.latencyMs} />}
          </span>
          <Texts bridge={bridge} tree={tree} />
        </article>
      ))}
    </>
  );
}

function Node({ agent, level, tree }: { agent: Agent; level: number; tree: Tree }) {
  const { place } = usePage();
  const below = agent.children.length + untraced(tree, agent).length;
  const bridges = tree.bridges.filter(({ responseExecution }) => responseExecution?.id === agent.id);
  return (
    <article class="card stack">
      <div class="line wrap agent-head">
        <a class="clip agent-link" href={agentHref(place, agent)}>
          <AgentTitle agent={agent} />
        </a>
        <AgentFigures agent={agent} />
        <span class="grow" />
        <a class="link" href={agentHref(place, agent, "turns")}>
          {plural(agent.totals.turnCount, { one: "# turn", other: "# turns" })}
        </a>
        {bridges[0]?.dispatchToolCall && (
          <a class="link" href={recordHref(place, bridges[0].dispatchToolCall.id)}>
            {t`Dispatch`}
          </a>
        )}
      </div>
      {bridges.map((bridge) => (
        <Texts key={bridge.id} bridge={bridge} tree={tree} />
      ))}
      {!bridges.length && <p class="muted">{t`The log has no record of what dispatched it.`}</p>}
      <Fold
        head={t`Summary of its turns`}
        open={tree.switched.includes(`${agent.id}:turns`)}
        onToggle={() => tree.toggle(`${agent.id}:turns`)}
      >
        <TurnSummary agent={agent} />
      </Fold>
      {below > 0 && (
        <Fold
          head={plural(below, { one: "# subagent", other: "# subagents" })}
          open={level < OPEN_LEVELS !== tree.switched.includes(agent.id)}
          onToggle={() => tree.toggle(agent.id)}
        >
          <div class="stack branch">
            <Branch parent={agent} level={level + 1} tree={tree} />
          </div>
        </Fold>
      )}
    </article>
  );
}

function Texts({ bridge, tree }: { bridge: Bridge; tree: Tree }) {
  const fold = (side: Side, label: string) => {
    const name = `${bridge.id}:${side}`;
    const head = (
      <>
        <span class="muted bridge-side">{label}</span>
        {side === "response" && bridge.status !== "COMPLETED" && <StatusBadge status={bridge.status} />}
        <span class="clip">{!tree.switched.includes(name) && <BridgePreview bridge={bridge} side={side} />}</span>
      </>
    );
    return (
      <Fold head={head} open={tree.switched.includes(name)} onToggle={() => tree.toggle(name)}>
        <div class="bridge-text">
          <BridgeText bridge={bridge} side={side} />
        </div>
      </Fold>
    );
  };
  return (
    <div>
      {fold("dispatch", t`Asked`)}
      {fold("response", t`Returned`)}
    </div>
  );
}
