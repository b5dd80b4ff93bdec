import type { Bridge, ToolCallDetail } from "../api/generated";
import { exactTime, words } from "../lib/format";
import { useVisitState } from "../lib/visit";
import { AgentTitle } from "../session/agents";
import { BridgeFigures, BridgeText } from "../session/bridges";
import { agentHref, selectionHref, usePage } from "../session/page";
import { PlainText } from "../text/Text";
import { TextControls } from "../text/TextControls";
import { Note } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { Facts, Fold, Section } from "../ui/Layout";
import { ContentNote } from "../ui/labels";
import { Cost, Duration, Tokens, Unknown } from "../ui/Values";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";
import { ToolLinks } from "./ToolLinks";
import { Value } from "./Value";

function Subagent({ bridge }: { bridge: Bridge }) {
  const { place, agents } = usePage();
  const child = agents.get(bridge.responseExecution?.id ?? "");
  return (
    <Section title="Subagent">
      {child ? (
        <a class="card line" href={agentHref(place, child, "turns")}>
          <span class="stack grow">
            <AgentTitle agent={child} />
            <BridgeFigures bridge={bridge} />
          </span>
          <Icon name="chevron" />
        </a>
      ) : (
        <>
          <BridgeFigures bridge={bridge} />
          <Note tone="failure">Trace missing: the log has this dispatch, but not the subagent's own turns.</Note>
        </>
      )}
      {bridge.background && (
        <Fold head="Its answer, which came later">
          <BridgeText bridge={bridge} side="response" />
        </Fold>
      )}
    </Section>
  );
}

export function ToolCallView({ call }: { call: ToolCallDetail }) {
  const { args, resultMessage, state, errorKind, bridge, schema, turn, parent, nested } = call;
  const failed = state === "ERROR";
  const result = resultMessage && (
    <Body title={failed ? "Error" : "Result"} message={resultMessage} startsRaw={!bridge} />
  );
  const [raw, setRaw] = useVisitState(`rawArguments:${call.id}`, false);
  const json = typeof args === "string" ? args : JSON.stringify(args, null, 2);
  return (
    <>
      {call.inherited && <Note>Inherited from another session, where it is counted.</Note>}
      {!resultMessage && (
        <Note>No tool record: the log has this call, but not its result. It may still be running.</Note>
      )}
      {bridge && <Subagent bridge={bridge} />}
      {failed && result}
      <Section title="Arguments" aside={args !== null && <TextControls text={json} raw={raw} onRaw={setRaw} />}>
        <div class="stack" data-searched>
          <ContentNote state={turn.message.contentState} />
          {args !== null && (raw ? <PlainText text={json} /> : <Value value={args} editsAsDiffs={!failed} />)}
        </div>
      </Section>
      {nested.length > 0 && (
        <Section title="Tools that it ran">
          <div>
            <ToolLinks calls={nested} />
          </div>
        </Section>
      )}
      {!failed && result}
      <Section title="Details">
        <Facts
          of={{
            Outcome: state === "OK" ? "succeeded" : failed ? "failed" : "unfinished",
            "Kind of error": errorKind && words(errorKind),
            "Exit code": call.exitCode,
            "MCP server": call.mcpServer,
            "Asked for by": (
              <a class="link" href={selectionHref(turn.id)}>
                {turn.callNumber === null ? "the agent's own code" : `call #${turn.callNumber}`}
              </a>
            ),
            "Run by": parent && (
              <a class="link" href={selectionHref(parent.id)}>
                {parent.toolName}
              </a>
            ),
            Start: call.startedAt ? exactTime(call.startedAt) : <Unknown />,
            Duration: <Duration value={call.durationMs} />,
            ...(resultMessage && !parent && carriedFacts(resultMessage)),
            "Share of the script's result": parent && call.resultTokens !== null && (
              <>
                <Tokens value={call.resultTokens} /> tokens, which cost <Cost value={call.carryingCost} /> to carry
              </>
            ),
            Id: <code>{call.toolCallId}</code>,
          }}
        />
      </Section>
      <Arrivals title="Arrived with its result" arrivals={resultMessage?.arrivals ?? []} />
      {schema && (
        <Fold
          head={
            <>
              <strong>Schema</strong>
              <span class="muted">
                <Tokens value={schema.tokenCount} /> tokens
              </span>
            </>
          }
        >
          <Value value={schema.definition} />
        </Fold>
      )}
    </>
  );
}
