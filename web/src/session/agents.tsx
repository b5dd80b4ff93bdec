import { count, modelName, plural } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { StatusBadge } from "../ui/labels";
import { TotalCost, TotalTokens } from "../ui/totals";
import { Duration } from "../ui/Values";
import { type Agent, AgentBadge, agentDetail, agentName } from "./page";

/** The badge beside `agentDetail`. Where that is the agent's task, a phone shows the number alone to make room. */
export function TitleBadge({ agent }: { agent: Agent }) {
  const showsTask = agent.number > 0 && Boolean(agent.name) && agentDetail(agent) === oneLine(agent.name);
  if (!showsTask) return <AgentBadge id={agent.id} />;
  return (
    <Badge outline tone="dispatch" title={agentName(agent)}>
      {agent.number}
      <span class="from-medium"> {oneLine(agent.subagentType ?? "subagent")}</span>
    </Badge>
  );
}

export function AgentTitle({ agent }: { agent: Agent }) {
  return (
    <span class="line">
      <TitleBadge agent={agent} />
      <strong class="clip">{agentDetail(agent)}</strong>
      {agent.status !== "COMPLETED" && <StatusBadge status={agent.status} />}
    </span>
  );
}

/** An agent's own totals, without its subagents'. */
export function AgentFigures({ agent: { totals, subtreeTotals, durationMs, model, children } }: { agent: Agent }) {
  return (
    <span class="figures">
      {totals.modelCallCount > 0 && (
        <>
          <span>
            <TotalCost totals={totals} />
            {children.length > 0 && subtreeTotals.cost !== null && (
              <>
                {" "}
                of <TotalCost totals={subtreeTotals} />
              </>
            )}
          </span>
          <span>
            <TotalTokens totals={totals} /> tokens
          </span>
        </>
      )}
      {durationMs !== null && <Duration value={durationMs} />}
      {model && <span title={model}>{modelName(model)}</span>}
      <span>{plural(totals.modelCallCount, "call")}</span>
      <span>{plural(totals.toolCallCount, "tool call")}</span>
      {totals.toolErrorCount > 0 && <span class="failed">{count(totals.toolErrorCount)} failed</span>}
      <span>{plural(totals.skillUseCount, "skill use")}</span>
    </span>
  );
}
