import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { usePages } from "../api/client";
import { type ContextProvenance, InputMessages, type PriceSource, type TurnDetail } from "../api/generated";
import { clock, compact, count, exactDollars, exactTime, percent, plural, words } from "../lib/format";
import { createStore, useStore } from "../lib/store";
import { useUrl } from "../lib/url";
import { recallInVisit, rememberInVisit, useVisit } from "../lib/visit";
import { selectionHref, usePage } from "../session/page";
import { withoutAnsi } from "../text/ansi";
import { findsText } from "../text/marks";
import { markdownPreview } from "../text/preview";
import { Badge, Note, type Tone } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Facts, Fold, Section } from "../ui/Layout";
import { CATEGORIES, ContentNote } from "../ui/labels";
import { rebuildCause, rebuildPlace } from "../ui/rebuilds";
import { Shares } from "../ui/Shares";
import { TokenShares } from "../ui/totals";
import { Cost, Duration, Tokens, Unknown } from "../ui/Values";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";
import { Changes } from "./Changes";
import { Messages } from "./Messages";
import { Offered, Options } from "./Request";
import { ToolLinks } from "./ToolLinks";
import { HistoryNotes, SkillEvents } from "./TurnView";

interface Props {
  call: TurnDetail;
}

const PROVENANCE: Record<ContextProvenance, { label: string; tone: Tone; meaning: string }> = {
  CAPTURED: { label: "captured", tone: "context", meaning: "The log holds this request itself." },
  RECONSTRUCTED: {
    label: "reconstructed",
    tone: "system",
    meaning: "Rebuilt from the history by the agent's known rules. It is not the exact request.",
  },
  PARTIAL: {
    label: "history incomplete",
    tone: "failure",
    meaning: "Rebuilt, and some of the history is missing from the log.",
  },
};

const PRICES: Record<PriceSource, string> = {
  ESTIMATE: "estimated from the agent's own total",
  LIST: "list price",
  LOG: "the agent's own figure",
  PRICE_FILE: "your price file",
};

/** It lasts from one call to the next, so that stepping through them keeps the same parts open. */
const lastOpened = createStore({ input: false, changes: true, output: false, wholeMessages: false });
type Opened = ReturnType<typeof lastOpened.get>;

/** Which parts of a call are open. Back and Forward restore them, since the scroll position depends on them. */
function useOpened(): [Opened, (changes: Partial<Opened>) => void] {
  const { id } = useVisit();
  const last = useStore(lastOpened);
  const opened = recallInVisit<Opened>(id, "callParts") ?? last;
  const keep = (next: Opened) => {
    rememberInVisit(id, "callParts", next);
    lastOpened.set(next);
  };
  useLayoutEffect(() => keep(opened), [id]);
  return [opened, (changes) => keep({ ...opened, ...changes })];
}

export function OpenAll() {
  const [{ input, output, wholeMessages }, change] = useOpened();
  const open = !(input && output && wholeMessages);
  return (
    <Button onClick={() => change({ input: open, output: open, wholeMessages: open, changes: !open })}>
      {open ? "Open all" : "Fold"}
    </Button>
  );
}

interface PartProps {
  name: "input" | "changes" | "output";
  head: ComponentChildren;
  preview?: ComponentChildren;
  forced?: boolean;
  children: ComponentChildren;
}

function Part({ name, forced, ...fold }: PartProps) {
  const [opened, change] = useOpened();
  return (
    <div class={`call-part call-${name}`}>
      <Fold {...fold} open={forced || opened[name]} onToggle={(open) => change({ [name]: open })} />
    </div>
  );
}

export function ModelCallView({ call }: Props) {
  const { usage, contextBreakdown } = call;
  const tokens = (value: number) => ({ value, shown: <Tokens value={value} /> });
  const answerTokens = call.message.tokenCount ?? 0;
  return (
    <>
      {call.error && (
        <div data-searched>
          <Note tone="failure">{withoutAnsi(call.error)}</Note>
        </div>
      )}
      <HistoryNotes turn={call} />
      <RebuildNote call={call} />
      <div>
        <Input call={call} />
        <Output call={call} />
      </div>
      <Section title="Tokens">
        {usage ? <TokenShares usage={usage} certainty={call.certainty} /> : <Unknown />}
        {usage?.outputIsLowerBound && (
          <Note>
            The output count is a lower bound: the log has no final figure.
            {call.correctedOutputTokens !== null && ` Another record puts it at ${count(call.correctedOutputTokens)}.`}
            {answerTokens > usage.output && ` By its size, the answer is about ${count(answerTokens)} tokens.`}
          </Note>
        )}
      </Section>
      {contextBreakdown.length > 0 && (
        <Section title="What is in the prompt">
          <Shares
            whole={usage?.prompt}
            shares={contextBreakdown.map((share) => ({
              ...CATEGORIES[share.category],
              ...tokens(share.tokens),
              parts: share.parts.map((part) => ({ label: part.label, ...tokens(part.tokens) })),
            }))}
          />
        </Section>
      )}
      <Arrivals title="Later arrivals in the prompt" arrivals={call.arrivals} />
      <SkillEvents events={call.skillEvents} />
      <Attempts call={call} />
      <Details call={call} />
    </>
  );
}

function RebuildNote({ call: { cacheRebuild, certainty } }: Props) {
  if (!cacheRebuild) return null;
  const { tokens, extraCost, message, providerReason } = cacheRebuild;
  const place = rebuildPlace(cacheRebuild);
  const origin = message?.toolCall ?? message?.turn;
  return (
    <Note tone="failure">
      Cache rebuild: {rebuildCause(cacheRebuild)}. It paid again for <Tokens value={tokens} /> cached tokens
      {place && ", "}
      {origin ? (
        <a class="link" href={selectionHref(origin.id)}>
          {place}
        </a>
      ) : (
        place
      )}
      {extraCost !== null && (
        <>
          , <Cost value={extraCost} certainty={certainty?.promptCost} /> extra
        </>
      )}
      .{providerReason && ` The provider said: ${words(providerReason)}.`}
    </Note>
  );
}

function AllMessages({ id }: { id: string }) {
  const [{ wholeMessages: whole }] = useOpened();
  const session = usePage().place.taskId;
  const pages = usePages(InputMessages, { id, whole }, ({ turn }) => turn?.inputMessages, { session });
  useEffect(() => {
    if (whole && !pages.isFetching && !pages.error) pages.more?.();
  }, [whole, pages.data?.length]);
  return <Messages key={whole} label="Input messages" pages={pages} numbered />;
}

function Input({ call }: Props) {
  const {
    id,
    inputMessagesCount,
    inputMessagesTokens,
    contextWindowPct,
    contextProvenance,
    contextNote,
    captureState,
  } = call;
  if (!contextProvenance) return <Note>The log does not say what this call was sent.</Note>;
  const { label, tone, meaning } = PROVENANCE[contextProvenance];
  const schemas = call.contextBreakdown.find(({ category }) => category === "TOOL_SCHEMAS");
  const size = [
    plural(inputMessagesCount ?? 0, "message"),
    inputMessagesTokens !== null && `${compact(inputMessagesTokens)} tokens`,
    contextWindowPct !== null && `${percent(contextWindowPct)} of the window`,
  ];
  return (
    <>
      <Part
        name="input"
        head={
          <>
            <strong>Input</strong>
            <span class="muted grow">{size.filter(Boolean).join(", ")}</span>
            <Badge tone={tone} title={meaning}>
              {label}
            </Badge>
          </>
        }
      >
        <Note tone={tone}>
          {meaning} {contextNote}{" "}
          {captureState && captureState !== "AVAILABLE" && `The agent's own capture: ${words(captureState)}.`}
        </Note>
        {(schemas || contextProvenance === "CAPTURED") && (
          <div>
            <Fold
              head={
                <>
                  Tools offered{" "}
                  {schemas && (
                    <span class="muted">
                      <Tokens value={schemas.tokens} /> tokens
                    </span>
                  )}
                </>
              }
            >
              <Offered id={id} />
            </Fold>
            <Fold head="Options">
              <Options id={id} />
            </Fold>
          </div>
        )}
        <AllMessages id={id} />
      </Part>
      <Part name="changes" head={<strong>What changed</strong>}>
        <Changes call={call} />
      </Part>
    </>
  );
}

function Output({ call: { usage, certainty, message, contentSummary, toolCalls } }: Props) {
  // Opened while finding, since the match may lie past the first characters.
  const finding = findsText(useUrl().searchParams.get("find") ?? "");
  const tools = toolCalls.length > 0 && (
    <div>
      <ToolLinks calls={toolCalls} />
    </div>
  );
  return (
    <Part
      name="output"
      forced={finding}
      head={
        <>
          <strong>Output</strong>
          {usage && (
            <span class="muted">
              <Tokens value={usage.output} certainty={certainty?.tokens} /> tokens
              {Boolean(usage.reasoning) && `, and ${compact(usage.reasoning ?? 0)} of reasoning`}
            </span>
          )}
        </>
      }
      preview={
        <div class="stack fold-body">
          <ContentNote state={message.contentState} />
          {contentSummary.trim() && (
            <p class="prose">
              {markdownPreview(contentSummary)}
              {[...contentSummary].length >= 200 && "…"}
            </p>
          )}
          {tools}
        </div>
      }
    >
      <Body message={message} proseOnly />
      {tools}
    </Part>
  );
}

function Attempts({ call: { attempts } }: Props) {
  if (attempts.every(({ status }) => status === "SUCCEEDED")) return null;
  return (
    <Section title="Attempts">
      {attempts.map(({ status, reason, httpStatus, error, startedAt, durationMs }, index) => (
        <div key={index}>
          <p class="figures">
            <span>{index + 1}</span>
            <Badge tone={status === "SUCCEEDED" ? "context" : status === "FAILED" ? "failure" : "system"}>
              {words(status)}
            </Badge>
            {httpStatus !== null && <span>HTTP {httpStatus}</span>}
            {reason && <span>{words(reason)}</span>}
            {startedAt && <span>{clock(startedAt)}</span>}
            {durationMs !== null && <Duration value={durationMs} />}
          </p>
          {error && <p class="prose attempt-error">{withoutAnsi(error)}</p>}
        </div>
      ))}
    </Section>
  );
}

function Details({ call }: Props) {
  const { rates, priceSource } = call;
  const rate = (label: string, dollars: number) => `${label} ${exactDollars(dollars)}`;
  return (
    <>
      <Section title="Timing">
        <Facts
          of={{
            Sent: call.createdAt ? exactTime(call.createdAt) : <Unknown />,
            "First token": <Duration value={call.timeToFirstTokenMs} />,
            Duration: <Duration value={call.latencyMs} />,
          }}
        />
      </Section>
      <Section title="Model and price">
        <Facts
          of={{
            Model: call.model ?? <Unknown />,
            Provider: call.provider,
            Purpose: call.purpose && words(call.purpose),
            Window: <Tokens value={call.contextWindow} />,
            Temperature: call.temperature ?? <Unknown />,
            "Max tokens": <Tokens value={call.maxTokens} />,
            Speed: call.speed,
            "Reasoning effort": call.effort,
            "Finish reason": call.finishReason ?? <Unknown />,
            "Web searches": call.webSearchCount || null,
            Cost: (
              <>
                <Cost value={call.cost} certainty={call.certainty?.cost} />
                {priceSource && `, from ${PRICES[priceSource]}`}
              </>
            ),
            "Per million":
              rates &&
              [
                rate("input", rates.input),
                rate("cache read", rates.cacheRead),
                rate("cache write", rates.cacheWrite),
                rate("output", rates.output),
              ].join(", "),
            Response: call.responseId && <code>{call.responseId}</code>,
          }}
        />
      </Section>
      <Section title="Its answer in later prompts">
        <Facts of={carriedFacts(call.message)} />
      </Section>
    </>
  );
}
