import { t } from "#macro";
import type { FileCall } from "../api/generated";
import { AgentBadge, selectionHref } from "../session/page";
import { Diff } from "../text/Diff";
import { Badge } from "../ui/Badge";
import { Fold } from "../ui/Layout";
import { Time } from "../ui/Values";

const LONGEST_OPEN_EDIT = 4000; // Characters.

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
            {call.state === "ERROR" && <Badge tone="failure">{t`failed`}</Badge>}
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
  if (!edits.length) return <p class="muted">{t`The call's arguments hold no text to compare.`}</p>;
  return (
    <>
      {edits.map(({ before, after }, index) => (
        <Fold
          key={index}
          head={before === null ? t`Whole file` : t({ message: "Change", context: "an edit to a file" })}
          startsOpen={call.state !== "ERROR" && (before ?? "").length + after.length <= LONGEST_OPEN_EDIT}
        >
          <Diff before={before ?? ""} after={after} />
        </Fold>
      ))}
    </>
  );
}
