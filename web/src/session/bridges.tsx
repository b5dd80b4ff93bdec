import { Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { type Bridge, Bridges, BridgeTexts } from "../api/generated";
import { markdownPreview } from "../text/preview";
import { Markdown } from "../text/Text";
import { Badge } from "../ui/Badge";
import { StatusBadge, TraceMissing } from "../ui/labels";
import { Loaded } from "../ui/States";
import { TotalCost, TotalTokens } from "../ui/totals";
import { Duration } from "../ui/Values";
import { subtreeOf, useBrief, usePage } from "./page";

export type Side = "dispatch" | "response";

/** The dispatches that this page's agents made or received, in the order they were made. */
export function useBridges() {
  const { place, agent } = usePage();
  const query = useOperation(Bridges, { taskId: place.taskId }, { session: place.taskId });
  const here = new Set<string | undefined>(subtreeOf(agent).map(({ id }) => id));
  const data = query.data?.session?.bridges
    .filter(
      ({ dispatchExecution, responseExecution }) => here.has(dispatchExecution.id) || here.has(responseExecution?.id),
    )
    .sort((a, b) => (a.dispatchedAt ?? "").localeCompare(b.dispatchedAt ?? ""));
  return { data, error: query.error, refetch: query.refetch };
}

/** Such a brief has only its envelope in plain text, which would look like an empty one. */
const isEncrypted = (bridge: Bridge, side: Side) => side === "dispatch" && bridge.dispatchState === "ENCRYPTED";

function NoText({ bridge, side }: { bridge: Bridge; side: Side }) {
  const { metadataOnly, hasEvictedContent } = usePage().session;
  if (side === "response" && bridge.status === "RUNNING") return <span class="muted">{t`No answer yet.`}</span>;
  if (isEncrypted(bridge, side)) {
    return <span class="muted">{t`Encrypted: only the provider can read this brief.`}</span>;
  }
  const why = metadataOnly ? t`Not captured.` : hasEvictedContent ? t`Removed from the store.` : t`Not logged.`;
  return <span class="muted">{why}</span>;
}

export function BridgePreview({ bridge, side }: { bridge: Bridge; side: Side }) {
  const preview = markdownPreview(useBrief()(bridge[`${side}Preview`]));
  return preview && !isEncrypted(bridge, side) ? preview : <NoText bridge={bridge} side={side} />;
}

export function BridgeText({ bridge, side }: { bridge: Bridge; side: Side }) {
  const session = usePage().place.taskId;
  return (
    <Loaded query={useOperation(BridgeTexts, { agentId: bridge.dispatchExecution.id }, { session })}>
      {({ execution }) => {
        const text = execution?.outgoingBridges.find(({ id }) => id === bridge.id)?.[`${side}Content`];
        return text && !isEncrypted(bridge, side) ? <Markdown text={text} /> : <NoText bridge={bridge} side={side} />;
      }}
    </Loaded>
  );
}

/** Why a dispatch has no subagent to show. */
export function NoSubagent({ bridge: { inherited, traceIsMissing, status } }: { bridge: Bridge }) {
  if (traceIsMissing) return <TraceMissing />;
  return inherited ? <Badge outline>{t`inherited`}</Badge> : <StatusBadge status={status} />;
}

export function BridgeFigures({ bridge: { status, background, latencyMs, totals } }: { bridge: Bridge }) {
  return (
    <span class="figures">
      <StatusBadge status={status} />
      {background && <Badge outline>{t`background`}</Badge>}
      {latencyMs !== null && <Duration value={latencyMs} />}
      {Boolean(totals?.llmCallCount) && (
        <>
          <span>
            <Trans>
              <TotalTokens totals={totals} /> tokens
            </Trans>
          </span>
          <TotalCost totals={totals} />
        </>
      )}
    </span>
  );
}
