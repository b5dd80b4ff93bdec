// A session's turns in a report, agent by agent.

import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "#macro";
import { Value } from "../inspector/Value";
import { count, modelName } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Markdown, PlainText } from "../text/Text";
import { KINDS } from "../trajectory/kinds";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold, Section } from "../ui/Layout";
import { ContentNote, OutcomeBadge } from "../ui/labels";
import { TotalCost } from "../ui/totals";
import { Cost, Duration } from "../ui/Values";
import type { Session, ToolCall, Turn } from "./data";
import "../inspector/inspector.css";
import "../trajectory/chat.css";

const FIRST_TURNS = 300;

type Agent = Session["executions"][number];

/** The call that was clicked in the chart. Each click makes a new one. */
type Picked = { turnId: string } | undefined;

interface Props {
  agents: Agent[];
  turns: Turn[];
  withText: boolean;
  picked: Picked;
  clock(at: string): string;
}

export function Transcript({ agents, turns, withText, picked, clock }: Props) {
  const note = withText && <span class="muted">{t`Images are not included.`}</span>;
  return (
    <Section title={t`Transcript`} aside={note}>
      {agents.map((agent) => (
        <AgentTurns key={agent.id} all={turns} {...{ agent, picked, clock }} />
      ))}
    </Section>
  );
}

function AgentTurns({ agent, all, picked, clock }: Pick<Props, "picked" | "clock"> & { agent: Agent; all: Turn[] }) {
  const turns = useMemo(() => all.filter(({ execution }) => execution.id === agent.id), [all, agent]);
  const [open, setOpen] = useState(agent.depth === 0);
  const [limit, setLimit] = useState(FIRST_TURNS);
  useEffect(() => {
    const index = turns.findIndex(({ id }) => id === picked?.turnId);
    if (!picked || index < 0) return;
    setOpen(true);
    setLimit(Math.max(limit, index + FIRST_TURNS));
    requestAnimationFrame(() => document.getElementById(picked.turnId)?.scrollIntoView());
  }, [picked]);
  const head = (
    <>
      <strong>{agent.depth ? t`Subagent` : t`Main agent`}</strong>
      {agent.subagentType && <Badge tone="dispatch">{agent.subagentType}</Badge>}
      <span class="clip muted">{oneLine(agent.name)}</span>
      <TotalCost totals={agent.totals} />
    </>
  );
  return (
    <Fold head={head} open={open} onToggle={setOpen}>
      {turns.slice(0, limit).map((turn) => (
        <TurnView key={turn.id} {...{ turn, clock }} />
      ))}
      {turns.length > limit && (
        <p>
          <Button onClick={() => setLimit(turns.length)}>{t`Show all ${count(turns.length)} turns`}</Button>
        </p>
      )}
    </Fold>
  );
}

function TurnView({ turn, clock }: Pick<Props, "clock"> & { turn: Turn }) {
  const { kind, content } = turn;
  const isSaid = kind === "PROMPT" || kind === "MODEL_CALL" || kind === "ANSWER";
  return (
    <article id={turn.id} class="stack said" data-kind={kind}>
      <p class="figures">
        <Badge tone={KINDS[kind].tone}>{isSaid ? KINDS[kind].label : KINDS[kind].title}</Badge>
        {turn.callNumber !== null && <span>{`#${turn.callNumber} ${modelName(turn.model ?? "")}`}</span>}
        {turn.createdAt && <span>{clock(turn.createdAt)}</span>}
        {turn.latencyMs !== null && <Duration value={turn.latencyMs} />}
        {kind === "MODEL_CALL" && <Cost value={turn.cost} certainty={turn.certainty?.cost} />}
        {turn.inherited && <Badge outline>{t`inherited`}</Badge>}
        {turn.undone && <Badge outline>{t`undone`}</Badge>}
        {turn.isCut && <Badge outline>{t`text cut`}</Badge>}
      </p>
      {content?.reasoning && (
        <Fold name={`${turn.id}:reasoning`} head={<span class="muted">{t`Reasoning`}</span>}>
          <div class="reasoning">
            <Markdown text={content.reasoning} />
          </div>
        </Fold>
      )}
      {content?.text &&
        (isSaid ? (
          <Markdown text={content.text} />
        ) : (
          <Fold name={turn.id} head={<span class="clip muted">{oneLine(content.text.slice(0, 200))}</span>}>
            <PlainText text={content.text} />
          </Fold>
        ))}
      {turn.error && <Note tone="failure">{turn.error}</Note>}
      {content && <ContentNote state={content.state} />}
      {turn.toolCalls.map((call) => (
        <ToolCallView key={call.id} call={call} withText={content !== undefined} />
      ))}
    </article>
  );
}

function ToolCallView({ call, withText }: { call: ToolCall; withText: boolean }) {
  const head = (
    <>
      <Badge tone="tool">{call.toolName}</Badge>
      <OutcomeBadge outcome={call.outcome} />
      {call.isCut && <Badge outline>{t`text cut`}</Badge>}
      <span class="clip muted">{oneLine(call.argsPreview)}</span>
      {call.durationMs !== null && <Duration value={call.durationMs} />}
    </>
  );
  if (!withText) return <p class="line">{head}</p>;
  return (
    <Fold name={call.id} head={head}>
      {call.args != null && <Value value={call.args} />}
      {call.result && <PlainText text={call.result} />}
      {call.resultMessage && <ContentNote state={call.resultMessage.contentState} />}
    </Fold>
  );
}
