import { t } from "#macro";
import { usePages } from "../api/client";
import { AgentTurns } from "../api/generated";
import { listed } from "../lib/format";
import { recordHref } from "../lib/routes";
import { sentence } from "../lib/words";
import { KINDS } from "../trajectory/kinds";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Pending } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { Cost, Duration } from "../ui/Values";
import { type Agent, useBrief, usePage } from "./page";

type Turn = NonNullable<AgentTurns["execution"]>["turns"]["nodes"][number];

function TurnLine({ turn }: { turn: Turn }) {
  const brief = useBrief();
  const tools = listed(turn.toolCalls.map(({ toolName }) => toolName));
  return (
    <span class="line">
      {turn.callNumber ? (
        <Badge tone={KINDS.MODEL_CALL.tone}>#{turn.callNumber}</Badge>
      ) : (
        <Badge>{sentence(turn.kind)}</Badge>
      )}
      <span class={turn.error ? "clip failed" : "clip"}>
        {brief(turn.error ?? turn.typedText ?? turn.contentSummary)} <span class="muted">{tools}</span>
      </span>
    </span>
  );
}

const COLUMNS: Column<Turn>[] = [
  { label: t`Turn`, main: true, value: null, cell: (turn) => <TurnLine turn={turn} /> },
  {
    label: t`Duration`,
    from: "medium",
    numeric: true,
    value: null,
    cell: ({ callNumber, latencyMs }) => callNumber && <Duration value={latencyMs} terse />,
  },
  {
    label: t`Cost`,
    numeric: true,
    value: null,
    cell: ({ callNumber, cost, certainty }) => callNumber && <Cost value={cost} certainty={certainty?.cost} terse />,
  },
];

/** A line for each of an agent's own turns. */
export function TurnSummary({ agent }: { agent: Agent }) {
  const { taskId } = usePage().place;
  const query = usePages(AgentTurns, { agentId: agent.id }, ({ execution }) => execution?.turns, { session: taskId });
  if (!query.data) return <Pending query={query} />;
  return (
    <>
      <FramedTable
        label={t`Turns`}
        columns={COLUMNS}
        rows={query.data}
        href={({ id }) => recordHref({ taskId, agentId: agent.id }, id)}
        downloadable={false} // A link under every subagent would be clutter.
      />
      {query.more && (
        <span class="more">
          <Button disabled={query.isFetching} onClick={query.more}>
            {t`Show more`}
          </Button>
        </span>
      )}
    </>
  );
}
