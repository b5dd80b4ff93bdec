import { plural, Trans, t } from "#macro";
import type { Arrival } from "../api/generated";
import { words } from "../lib/words";
import { CarryingCost } from "../session/CarryingCost";
import { selectionHref } from "../session/page";
import { Badge } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { Tokens } from "../ui/Values";
import { subjectName } from "../wording/names";

function Carried({ tokenCount, callCount, firstCall }: Pick<Arrival, "tokenCount" | "callCount" | "firstCall">) {
  const calls = plural(callCount, { one: "# call", other: "# calls" });
  if (!firstCall)
    return (
      <Trans>
        <Tokens value={tokenCount} /> tokens, carried by {calls}
      </Trans>
    );
  return (
    <Trans>
      <Tokens value={tokenCount} /> tokens, carried by {calls}, from{" "}
      <a class="link" href={selectionHref(firstCall.id)}>
        #{firstCall.callNumber}
      </a>
    </Trans>
  );
}

/** Text that the log lacks, and that made a prompt grow. */
export function Arrivals({ title, arrivals }: { title: string; arrivals: Arrival[] }) {
  if (arrivals.length === 0) return null;
  return (
    <Section title={title}>
      <p class="muted">{t`The prompt grew by more than the log shows. Each subject is inferred from its step.`}</p>
      <ul class="messages" aria-label={title}>
        {arrivals.map(
          ({ subjectKind, subjectName: name, ownName, tokenCount, firstCall, callCount, carryingCost }, index) => (
            <li key={index} class="message stack">
              <p class="line">
                <Badge tone="system">{words(subjectKind)}</Badge>
                <span class="clip grow">
                  {subjectKind !== "UNEXPLAINED" && subjectName({ kind: subjectKind, name, ownName })}
                </span>
                <CarryingCost value={carryingCost} />
              </p>
              <p class="muted">
                <Carried {...{ tokenCount, callCount, firstCall }} />
              </p>
            </li>
          ),
        )}
      </ul>
    </Section>
  );
}
