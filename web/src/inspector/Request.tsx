// The parts of a captured request that are not messages.
import { plural, t } from "#macro";
import { useOperation } from "../api/client";
import { OfferedTools, RequestOptions } from "../api/generated";
import { clauses } from "../lib/format";
import { usePage } from "../session/page";
import { Badge } from "../ui/Badge";
import { Fold } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { Tokens } from "../ui/Values";
import { Value } from "./Value";

function Offer({ name, callCount, tokenCount }: { name: string; callCount: number; tokenCount: number }) {
  return (
    <>
      <span class="clip grow">{name}</span>
      {callCount ? (
        <span class="muted figure">{plural(callCount, { one: "# call", other: "# calls" })}</span>
      ) : (
        <Badge outline>{t`never called`}</Badge>
      )}
      <span class="offer-size">
        <Tokens value={tokenCount} />
      </span>
    </>
  );
}

export function Offered({ id, areLogged }: { id: string; areLogged: boolean }) {
  const { metadataOnly, hasEvictedContent } = usePage().session;
  let whyNotListed = t`Their definitions are not in the log.`;
  if (metadataOnly || hasEvictedContent) whyNotListed = t`Their definitions are not kept.`;
  else if (areLogged) whyNotListed = t`Their definitions were sent as a message, which is listed below.`;
  return (
    <Loaded query={useOperation(OfferedTools, { id }, { session: usePage().place.taskId })}>
      {({ turn }) =>
        turn?.toolSchemas ? (
          <div>
            {turn.mcpServerSchemas?.map((server) => (
              <p key={server.name} class="fold-head">
                <Badge tone="schemas">MCP</Badge>
                <Offer
                  {...server}
                  name={clauses([server.name, plural(server.toolCount, { one: "# tool", other: "# tools" })])}
                />
              </p>
            ))}
            {turn.toolSchemas
              .toSorted((a, b) => b.tokenCount - a.tokenCount)
              .map((tool) => (
                <Fold key={tool.name} name={`${id}:offer:${tool.name}`} head={<Offer {...tool} />}>
                  <Value value={tool.definition} />
                </Fold>
              ))}
          </div>
        ) : (
          <p class="muted">{whyNotListed}</p>
        )
      }
    </Loaded>
  );
}

export function Options({ id }: { id: string }) {
  return (
    <Loaded query={useOperation(RequestOptions, { id }, { session: usePage().place.taskId })}>
      {({ turn }) => (turn?.options ? <Value value={turn.options} /> : <p class="muted">{t`Not logged.`}</p>)}
    </Loaded>
  );
}
