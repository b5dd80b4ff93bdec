import { t } from "#macro";
import type { FileCall } from "../api/generated";
import { AgentBadge, selectionHref } from "../session/page";
import { Badge } from "../ui/Badge";
import { OutcomeBadge } from "../ui/labels";
import { Time } from "../ui/Values";
import { Edits } from "./Edits";

/** Each call that read or changed one file, with its changes as diffs. */
export function FileHistory({ name, calls }: { name: string; calls: FileCall[] }) {
  if (!calls.length)
    return <p class="muted">{t`No tool call of this session used it. It was attached or inherited.`}</p>;
  return (
    <ol class="file-history stack">
      {calls.map((call) => (
        <li key={call.id} class="stack">
          <a class="line wrap" href={selectionHref(call.id)}>
            <Badge tone={call.access === "READ" ? "system" : "tool"}>{call.toolName}</Badge>
            <AgentBadge id={call.execution.id} />
            <Time value={call.startedAt} terse />
            <OutcomeBadge outcome={call.outcome} />
            <span class="link">{t`Open the call`}</span>
          </a>
          {call.access !== "READ" && <Changes name={name} call={call} />}
        </li>
      ))}
    </ol>
  );
}

function Changes({ name, call }: { name: string; call: FileCall }) {
  if (!call.edits) return <p class="muted">{t`The text of this change is not in the store.`}</p>;
  const edits = call.edits.filter(({ path }) => call.subjects.length === 1 || path === name);
  if (!edits.length) return <p class="muted">{t`The log holds no text to compare.`}</p>;
  return <Edits callId={call.id} edits={edits} wereMade={call.outcome === "SUCCEEDED"} />;
}
