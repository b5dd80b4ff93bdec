import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { plural, Trans, t } from "#macro";
import { listed, modelName } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { placeHref } from "../lib/routes";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { StatusBadge } from "../ui/labels";
import { TotalCost, TotalTokens } from "../ui/totals";
import { Duration } from "../ui/Values";
import { agentCostNote, PRICE_ADVICE } from "../wording/prices";
import { problemText } from "../wording/problems";
import { Download } from "./Download";
import { type Agent, AgentBadge, agentHref, agentName, type Session, usePage } from "./page";

/** What the reader should know is missing, or is not this session's own. */
export function gapsOf(session: Session): string[] {
  const { inheritedTurnCount, metadataOnly, hasEvictedContent, warnings, priceAdvice, agentCost } = session;
  return [
    priceAdvice !== null && t`Some calls have no price. ${PRICE_ADVICE}`,
    ...warnings.map(problemText),
    agentCostNote(agentCost, session.totals.cost),
    inheritedTurnCount > 0 &&
      t`${plural(inheritedTurnCount, { one: "# turn", other: "# turns" })} inherited from another session: shown here, and counted there.`,
    metadataOnly && t`Imported as metadata only: no text was kept.`,
    hasEvictedContent && t`Its text was pruned from the store. Import the log again to restore it.`,
  ].filter((gap) => typeof gap === "string");
}

export function Header() {
  const { place, session, agent, agents } = usePage();
  const [showingGaps, setShowingGaps] = useState(false);
  const titleOf = (each: Agent) =>
    oneLine(each.number ? (each.name ?? agentName(each)) : (session.title ?? session.query ?? session.label)).slice(
      0,
      300,
    );
  const ancestors: Agent[] = [];
  for (let above = agents.get(agent.parent?.id ?? ""); above; above = agents.get(above.parent?.id ?? "")) {
    ancestors.unshift(above);
  }
  const status = agent.number ? agent.status : session.status;
  const gaps = gapsOf(session);
  useTitle(titleOf(agent));
  return (
    <header class="session-head">
      <div class="line session-title">
        {ancestors.length > 0 && (
          <nav class="line" aria-label={t`Parents`}>
            {ancestors.map((above) => (
              <Fragment key={above.id}>
                <a class="clip link" href={agentHref(place, above)}>
                  {titleOf(above)}
                </a>
                <Icon name="chevron" />
              </Fragment>
            ))}
          </nav>
        )}
        {agent.number > 0 && agent.name && <AgentBadge id={agent.id} />}
        <h1 class="clip" title={titleOf(agent)}>
          {titleOf(agent)}
        </h1>
        {status !== "COMPLETED" && <StatusBadge status={status} />}
      </div>
      <div class="figures">
        {agent.model && (
          <span title={agent.number ? agent.model : listed(session.models)}>{modelName(agent.model)}</span>
        )}
        {agent.durationMs !== null && <Duration value={agent.durationMs} />}
        {agent.subtreeTotals.modelCallCount > 0 && (
          <>
            <span>
              <Trans>
                <TotalTokens totals={agent.subtreeTotals} /> tokens
              </Trans>
            </span>
            <TotalCost totals={agent.subtreeTotals} />
          </>
        )}
        {session.forkedFrom && (
          <a class="link" href={placeHref({ taskId: session.forkedFrom.taskId })} title={session.forkedFrom.label}>
            {t`Original`}
          </a>
        )}
        {gaps.length > 0 && (
          <Button kind="quiet" onClick={() => setShowingGaps(true)}>
            <Icon name="warning" />
            {plural(gaps.length, { one: "# warning", other: "# warnings" })}
          </Button>
        )}
        {agent.number === 0 && <Download taskId={place.taskId} />}
      </div>
      {showingGaps && (
        <Dialog title={t`Warnings`} width={600} onClose={() => setShowingGaps(false)}>
          <div class="dialog-body stack">
            {gaps.map((gap) => (
              <Note key={gap} tone="tool">
                {gap}
              </Note>
            ))}
          </div>
        </Dialog>
      )}
    </header>
  );
}
