import { plural, Trans, t } from "#macro";
import { count, modelName } from "../lib/format";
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
      <span class="from-medium"> {oneLine(agent.subagentType ?? t`subagent`)}</span>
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
            {children.length > 0 && subtreeTotals.cost !== null ? (
              <Trans context="an agent's own cost, and that with its subagents">
                <TotalCost totals={totals} /> of <TotalCost totals={subtreeTotals} />
              </Trans>
            ) : (
              <TotalCost totals={totals} />
            )}
          </span>
          <span>
            <Trans>
              <TotalTokens totals={totals} /> tokens
            </Trans>
          </span>
        </>
      )}
      {durationMs !== null && <Duration value={durationMs} />}
      {model && <span title={model}>{modelName(model)}</span>}
      <span>{plural(totals.modelCallCount, { one: "# call", other: "# calls" })}</span>
      <span>{plural(totals.toolCallCount, { one: "# tool call", other: "# tool calls" })}</span>
      {totals.toolFailureCount > 0 && <span class="failed">{t`${count(totals.toolFailureCount)} failed`}</span>}
      <span>{plural(totals.skillUseCount, { one: "# skill use", other: "# skill uses" })}</span>
    </span>
  );
}
