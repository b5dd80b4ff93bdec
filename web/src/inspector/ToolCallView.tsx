import { Trans, t } from "#macro";
import type { Bridge, ToolCallDetail } from "../api/generated";
import { Edits } from "../files/Edits";
import { exactTime } from "../lib/format";
import { useVisitState } from "../lib/visit";
import { words } from "../lib/words";
import { AgentTitle } from "../session/agents";
import { BridgeFigures, BridgeText } from "../session/bridges";
import { agentHref, selectionHref, usePage } from "../session/page";
import { PlainText } from "../text/Text";
import { TextControls } from "../text/TextControls";
import { Note } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { Facts, Fold, Section } from "../ui/Layout";
import { ContentNote } from "../ui/labels";
import { timingFacts } from "../ui/runTimes";
import { Cost, Duration, Tokens, Unknown } from "../ui/Values";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";
import { ToolLinks } from "./ToolLinks";
import { Value } from "./Value";

function Subagent({ bridge }: { bridge: Bridge }) {
  const { place, agents } = usePage();
  const child = agents.get(bridge.responseExecution?.id ?? "");
  return (
    <Section title={t`Subagent`}>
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
          {bridge.traceIsMissing && (
            <Note tone="failure">{t`Trace missing: the log has this dispatch, but not the subagent's own turns.`}</Note>
          )}
        </>
      )}
      {bridge.background && (
        <Fold name={`${bridge.id}:answer`} head={t`Its answer, which came later`}>
          <BridgeText bridge={bridge} side="response" />
        </Fold>
      )}
    </Section>
  );
}

export function ToolCallView({ call }: { call: ToolCallDetail }) {
  const { args, resultMessage, outcome, errorKind, bridge, schema, turn, parent, nested } = call;
  const failed = outcome === "FAILED";
  const loggedEdits = call.edits?.filter(({ before, line }) => line !== null && before !== null) ?? [];
  const result = resultMessage && (
    <Body title={failed ? t`Error` : t`Result`} message={resultMessage} startsRaw={!bridge} />
  );
  const [raw, setRaw] = useVisitState(`rawArguments:${call.id}`, false);
  const json = typeof args === "string" ? args : JSON.stringify(args, null, 2);
  return (
    <>
      {call.inherited && <Note>{t`Inherited from another session, where it is counted.`}</Note>}
      {!resultMessage && (
        <Note>{t`No tool record: the log has this call, but not its result. It may still be running.`}</Note>
      )}
      {bridge && <Subagent bridge={bridge} />}
      {failed && result}
      {loggedEdits.length > 0 && (
        <Section title={t`What it changed`}>
          <Edits callId={call.id} edits={loggedEdits} wereMade />
        </Section>
      )}
      <Section title={t`Arguments`} aside={args !== null && <TextControls text={json} raw={raw} onRaw={setRaw} />}>
        <div class="stack" data-searched>
          <ContentNote state={turn.message.contentState} />
          {args !== null &&
            (raw ? <PlainText text={json} /> : <Value value={args} editsAsDiffs={!failed && !loggedEdits.length} />)}
        </div>
      </Section>
      {nested.length > 0 && (
        <Section title={t`Tools that it ran`}>
          <div>
            <ToolLinks calls={nested} />
          </div>
        </Section>
      )}
      {!failed && result}
      <Section title={t`Details`}>
        <Facts
          of={{
            [t`Outcome`]: words(outcome),
            [t`Kind of error`]: failed && errorKind && words(errorKind),
            [t`Exit code`]: call.exitCode,
            [t`MCP server`]: call.mcpServer,
            [t`Asked for by`]: (
              <a class="link" href={selectionHref(turn.id)}>
                {turn.callNumber === null ? t`the agent's own code` : t`call #${turn.callNumber}`}
              </a>
            ),
            [t`Run by`]: parent && (
              <a class="link" href={selectionHref(parent.id)}>
                {parent.toolName}
              </a>
            ),
            [t`Start`]: call.startedAt ? exactTime(call.startedAt) : <Unknown />,
            [t`Duration`]: <Duration value={call.durationMs} />,
            ...timingFacts(call),
            ...(resultMessage && !parent && carriedFacts(resultMessage)),
            [t`Share of the script's result`]: parent && call.resultTokens !== null && (
              <Trans>
                <Tokens value={call.resultTokens} /> tokens, which cost <Cost value={call.carryingCost} /> to carry
              </Trans>
            ),
            [t`Id`]: <code>{call.toolCallId}</code>,
          }}
        />
      </Section>
      <Arrivals title={t`Arrived with its result`} arrivals={resultMessage?.arrivals ?? []} />
      {schema && (
        <Fold
          name={`${call.id}:schema`}
          head={
            <>
              <strong>{t`Schema`}</strong>
              <span class="muted">
                <Trans>
                  <Tokens value={schema.tokenCount} /> tokens
                </Trans>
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
