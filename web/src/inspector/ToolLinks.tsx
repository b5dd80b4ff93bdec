import { t } from "#macro";
import type { TurnDetail } from "../api/generated";
import { selectionHref, useBrief } from "../session/page";
import { Badge } from "../ui/Badge";
import { OutcomeBadge } from "../ui/labels";
import { Duration } from "../ui/Values";

/** One line for each tool call, which opens it. */
export function ToolLinks({ calls }: { calls: TurnDetail["toolCalls"] }) {
  const brief = useBrief();
  return calls.map(({ id, toolName, argsPreview, outcome, durationMs }) => (
    <a key={id} class="line tool-link" href={selectionHref(id)}>
      <Badge tone={outcome === "FAILED" ? "failure" : "tool"}>
        {outcome === "FAILED" ? t`${toolName} failed` : toolName}
      </Badge>
      <code class="clip grow">{brief(argsPreview)}</code>
      {outcome === "REFUSED" && <OutcomeBadge outcome={outcome} />}
      <Duration value={durationMs} terse />
    </a>
  ));
}
