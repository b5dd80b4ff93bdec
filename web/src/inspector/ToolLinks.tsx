import { t } from "#macro";
import type { TurnDetail } from "../api/generated";
import { selectionHref, useBrief } from "../session/page";
import { Badge } from "../ui/Badge";
import { Duration } from "../ui/Values";

/** One line for each tool call, which opens it. */
export function ToolLinks({ calls }: { calls: TurnDetail["toolCalls"] }) {
  const brief = useBrief();
  return calls.map(({ id, toolName, argsPreview, state, durationMs }) => (
    <a key={id} class="line tool-link" href={selectionHref(id)}>
      <Badge tone={state === "ERROR" ? "failure" : "tool"}>
        {state === "ERROR" ? t`${toolName} failed` : toolName}
      </Badge>
      <code class="clip grow">{brief(argsPreview)}</code>
      <Duration value={durationMs} terse />
    </a>
  ));
}
