import { useRef } from "preact/hooks";
import { Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { type CertaintyFields, Inspected } from "../api/generated";
import { exactTime } from "../lib/format";
import { recordHref } from "../lib/routes";
import { useScrollPlace } from "../lib/scroll";
import { useUrl } from "../lib/url";
import { AgentBadge, select, useClock, usePage } from "../session/page";
import { bestMatch, useMarks } from "../text/marks";
import { type Entry, isToolCall } from "../trajectory/entry";
import { KINDS } from "../trajectory/kinds";
import { entryName } from "../trajectory/outline";
import { Badge } from "../ui/Badge";
import { IconButton } from "../ui/Controls";
import { Empty, Pending } from "../ui/States";
import { Cost, Duration, Tokens } from "../ui/Values";
import { ModelCallView, OpenAll } from "./ModelCallView";
import { ToolCallView } from "./ToolCallView";
import { TurnView } from "./TurnView";

type Record = Inspected["records"][number];
type Summary = Pick<
  Entry,
  | "kind"
  | "name"
  | "skill"
  | "callNumber"
  | "agentId"
  | "start"
  | "duration"
  | "tokens"
  | "cost"
  | "tokenCertainty"
  | "costCertainty"
  | "failed"
>;

const timeOf = (at: string | null) => (at ? Date.parse(at) : null);

const certaintiesOf = (certainty?: CertaintyFields | null) => ({
  tokenCertainty: certainty?.tokens ?? null,
  costCertainty: certainty?.cost ?? null,
});

/** For a record that is not in an outline on screen. */
function summaryOf(record: Record | undefined): Summary | undefined {
  const { turn, toolCall: call } = record ?? {};
  if (turn) {
    const { kind, model: name, callNumber, cost, latencyMs: duration } = turn;
    const [agentId, start, tokens] = [turn.execution.id, timeOf(turn.createdAt), turn.usage?.total ?? null];
    return {
      kind,
      name,
      skill: null,
      callNumber,
      agentId,
      start,
      duration,
      tokens,
      cost,
      ...certaintiesOf(turn.certainty),
      failed: turn.error !== null,
    };
  }
  return call
    ? {
        kind: call.bridge ? "DISPATCH" : "TOOL",
        name: call.toolName,
        skill: null,
        callNumber: null,
        agentId: call.execution.id,
        start: timeOf(call.startedAt),
        duration: call.bridge ? call.bridge.latencyMs : call.durationMs,
        tokens: (call.bridge ? call.bridge.totals?.usage.total : call.resultMessage?.tokenCount) ?? null,
        cost: call.bridge?.totals?.cost ?? null,
        ...certaintiesOf(call.bridge?.totals?.certainty),
        failed: call.outcome === "FAILED",
      }
    : undefined;
}

export function Inspector({ id, entry }: { id: string; entry: Entry | undefined }) {
  const { place, agents } = usePage();
  const clock = useClock();
  const url = useUrl();
  const body = useRef<HTMLDivElement>(null);
  const query = useOperation(Inspected, { id }, { session: place.taskId });
  const record = query.data?.records[0];
  const summary = entry ?? summaryOf(record);
  const isCall = summary?.kind === "MODEL_CALL";
  const find = url.searchParams.get("find") ?? "";
  useMarks(body, find);
  useScrollPlace(body, `inspector:${id}`, { target: (panel) => bestMatch(panel, find), targetKey: find });
  return (
    <>
      <header class="stack">
        <div class="line">
          {summary && <Badge tone={KINDS[summary.kind].tone}>{KINDS[summary.kind].title}</Badge>}
          <h2 class="clip">{summary && entryName(summary)}</h2>
          {summary?.failed && <Badge tone="failure">{t`failed`}</Badge>}
          <span class="grow" />
          {isCall && <OpenAll />}
          <IconButton icon="close" label={t`Close the inspector`} onClick={() => select(null)} />
        </div>
        {summary && (
          <p class="figures">
            {agents.size > 1 && <AgentBadge id={summary.agentId} />}
            {summary.start !== null && <span title={exactTime(summary.start)}>{clock(summary.start)}</span>}
            {(isCall || isToolCall(summary)) && summary.duration !== null && <Duration value={summary.duration} />}
            {summary.tokens !== null && (
              <span>
                <Trans>
                  <Tokens value={summary.tokens} certainty={summary.tokenCertainty} /> tokens
                </Trans>
              </span>
            )}
            {summary.cost !== null && <Cost value={summary.cost} certainty={summary.costCertainty} />}
            {!(entry && url.pathname.endsWith("/turns")) && (
              <a class="link" href={recordHref(place, id)}>
                {t`Show in the trajectory`}
              </a>
            )}
          </p>
        )}
      </header>
      <div ref={body} class="scroll inspector-body">
        {!query.data ? (
          <Pending query={query} />
        ) : record?.toolCall ? (
          <ToolCallView call={record.toolCall} />
        ) : record?.turn ? (
          isCall ? (
            <ModelCallView call={record.turn} />
          ) : (
            <TurnView turn={record.turn} />
          )
        ) : (
          <Empty title={t`This record is not in the store`} />
        )}
      </div>
    </>
  );
}
