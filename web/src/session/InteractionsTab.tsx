import { t } from "#macro";
import type { Bridge } from "../api/generated";
import { exactTime } from "../lib/format";
import { recordHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { oneLine } from "../text/ansi";
import { toned } from "../ui/Badge";
import { Empty, Pending } from "../ui/States";
import { BridgeFigures, BridgePreview, BridgeText, NoSubagent, useBridges } from "./bridges";
import { AgentBadge, agentHref, useClock, usePage } from "./page";
import { Sheet } from "./Sheet";

export function InteractionsTab() {
  const query = useBridges();
  const opened = useUrl().searchParams.get("bridge");
  if (!query.data) return <Pending query={query} />;
  if (!query.data.length) return <Empty title={t`No interactions`}>{t`No work was handed to a subagent.`}</Empty>;
  return (
    <Sheet tab="interactions">
      <div class="stack">
        <div class="interaction-ends muted from-medium" aria-hidden="true">
          <span>{t`Dispatch`}</span>
          <span />
          <span>{t`Response`}</span>
        </div>
        {query.data.map((bridge) => (
          <Interaction key={bridge.id} bridge={bridge} open={bridge.id === opened} />
        ))}
      </div>
    </Sheet>
  );
}

function When({ at }: { at: string | null }) {
  const clock = useClock();
  return (
    at && (
      <span class="figure muted" title={exactTime(at)}>
        {clock(at)}
      </span>
    )
  );
}

function Interaction({ bridge, open }: { bridge: Bridge; open: boolean }) {
  const { place, agents } = usePage();
  const child = agents.get(bridge.responseExecution?.id ?? "");
  const failed = bridge.status === "FAILED" || bridge.status === "TIMEOUT";
  const link = (record: { id: string } | null, text: string) =>
    record && (
      <a class="link" href={recordHref({ taskId: place.taskId }, record.id)}>
        {text}
      </a>
    );
  return (
    <article class="interaction" style={toned(failed ? "failure" : "dispatch")}>
      <button
        type="button"
        class="interaction-ends"
        aria-expanded={open}
        data-row
        onClick={() => setParams({ bridge: !open && bridge.id })}
      >
        <span class="card stack">
          <span class="line">
            <AgentBadge id={bridge.dispatchExecution.id} />
            <strong class="clip grow">{oneLine(bridge.description)}</strong>
            <When at={bridge.dispatchedAt} />
          </span>
          <span class="clip">
            <BridgePreview bridge={bridge} side="dispatch" />
          </span>
        </span>
        <span class={bridge.respondedAt ? "interaction-line" : "interaction-line unanswered"}>
          <BridgeFigures bridge={bridge} />
        </span>
        <span class="card stack">
          <span class="line">
            {child ? <AgentBadge id={child.id} /> : <NoSubagent bridge={bridge} />}
            <span class="grow" />
            <When at={bridge.respondedAt} />
          </span>
          <span class="clip">
            <BridgePreview bridge={bridge} side="response" />
          </span>
        </span>
      </button>
      {open && (
        <div class="interaction-texts">
          <section class="card stack" aria-label={t`Asked`}>
            <p class="line wrap">
              <strong class="grow">{t`Asked`}</strong>
              {link(bridge.dispatchToolCall, t`The dispatch`)}
            </p>
            <BridgeText bridge={bridge} side="dispatch" />
          </section>
          <section class="card stack" aria-label={t`Returned`}>
            <p class="line wrap">
              <strong class="grow">{t`Returned`}</strong>
              {child && (
                <a class="link" href={agentHref(place, child)}>
                  {t`The subagent`}
                </a>
              )}
              {link(bridge.receivingTurn, t`The call that read it`)}
            </p>
            <BridgeText bridge={bridge} side="response" />
          </section>
        </div>
      )}
    </article>
  );
}
