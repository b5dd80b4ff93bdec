import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { plural, Trans, t } from "#macro";
import { usePages } from "../api/client";
import { type ContextProvenance, InputMessages, type PriceSource, type TurnDetail } from "../api/generated";
import { clauses, compact, count, exactDollars, exactTime, percent } from "../lib/format";
import { createStore, useStore } from "../lib/store";
import { useUrl } from "../lib/url";
import { recallInVisit, rememberInVisit, useVisit } from "../lib/visit";
import { words } from "../lib/words";
import { selectionHref, useClock, usePage } from "../session/page";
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
import { labelName } from "../wording/names";
import { problemText } from "../wording/problems";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";
import { Changes } from "./Changes";
import { Messages } from "./Messages";
import { Offered, Options } from "./Request";
import { RedundantTokens } from "./redundancy";
import { ToolLinks } from "./ToolLinks";
import { HistoryNotes, SkillEvents } from "./TurnView";

interface Props {
  call: TurnDetail;
}

const PROVENANCE: Record<ContextProvenance, { label: string; tone: Tone; meaning: string }> = {
  CAPTURED: { label: t`captured`, tone: "context", meaning: t`The log holds this request itself.` },
  RECONSTRUCTED: {
    label: t`reconstructed`,
    tone: "system",
    meaning: t`Rebuilt from the history by the agent's known rules. It is not the exact request.`,
  },
  PARTIAL: {
    label: t`history incomplete`,
    tone: "failure",
    meaning: t`Rebuilt, and some of the history is missing from the log.`,
  },
};

const PRICES: Record<PriceSource, string> = {
  ASSUMED: t`list price, for an assumed region or tier`,
  ESTIMATE: t`estimated from the agent's own total`,
  LIST: t`list price`,
  LOG: t`the agent's own figure`,
  PRICE_FILE: t`your price file`,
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
      {open ? t`Open all` : t`Fold`}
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
      <RedundantTokens call={call} />
      <Section title={t`Tokens`}>
        {usage ? <TokenShares usage={usage} certainty={call.certainty} /> : <Unknown />}
        {usage?.outputIsLowerBound && (
          <Note>
            {t`The output count is a lower bound: the log has no final figure.`}
            {call.correctedOutputTokens !== null && (
              <> {t`Another record puts it at ${count(call.correctedOutputTokens)}.`}</>
            )}
            {answerTokens > usage.output && <> {t`By its size, the answer is about ${count(answerTokens)} tokens.`}</>}
          </Note>
        )}
      </Section>
      {contextBreakdown.length > 0 && (
        <Section title={t`What is in the prompt`}>
          <Shares
            whole={usage?.prompt}
            shares={contextBreakdown.map((share) => ({
              ...CATEGORIES[share.category],
              ...tokens(share.tokens),
              parts: share.parts.map((part) => ({
                label: labelName(part),
                ...tokens(part.tokens),
              })),
            }))}
          />
        </Section>
      )}
      <Arrivals title={t`Later arrivals in the prompt`} arrivals={call.arrivals} />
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
  const cause = rebuildCause(cacheRebuild);
  const start = origin ? (
    <a class="link" href={selectionHref(origin.id)}>
      {place}
    </a>
  ) : (
    place
  );
  const from = place && <Trans>, {start}</Trans>;
  const extra = extraCost !== null && (
    <Trans>
      , <Cost value={extraCost} certainty={certainty?.promptCost} /> extra
    </Trans>
  );
  return (
    <Note tone="failure">
      <Trans>
        Cache rebuild: {cause}. It paid again for <Tokens value={tokens} /> cached tokens{from}
        {extra}.
      </Trans>
      {providerReason && <> {t`The provider said: ${words(providerReason)}.`}</>}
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
  return <Messages key={whole} label={t`Input messages`} pages={pages} numbered />;
}

function Input({ call }: Props) {
  const {
    id,
    inputMessagesCount,
    inputMessagesTokens,
    contextWindowPct,
    contextProvenance,
    contextNotes,
    captureState,
  } = call;
  if (!contextProvenance) return <Note>{t`The log does not say what this call was sent.`}</Note>;
  const { label, tone, meaning } = PROVENANCE[contextProvenance];
  const schemas = call.contextBreakdown.find(({ category }) => category === "TOOL_SCHEMAS");
  const size = [
    plural(inputMessagesCount ?? 0, { one: "# message", other: "# messages" }),
    inputMessagesTokens !== null && t`${compact(inputMessagesTokens)} tokens`,
    contextWindowPct !== null && t`${percent(contextWindowPct)} of the window`,
  ];
  return (
    <>
      <Part
        name="input"
        head={
          <>
            <strong>{t`Input`}</strong>
            <span class="muted grow">{clauses(size)}</span>
            <Badge tone={tone} title={meaning}>
              {label}
            </Badge>
          </>
        }
      >
        <Note tone={tone}>
          {meaning} {contextNotes.map(problemText).join(" ")}{" "}
          {captureState && captureState !== "AVAILABLE" && t`The agent's own capture: ${words(captureState)}.`}
        </Note>
        {(schemas || contextProvenance === "CAPTURED") && (
          <div>
            <Fold
              name={`${id}:tools`}
              head={
                <>
                  {t`Tools offered`}{" "}
                  {schemas && (
                    <span class="muted">
                      <Trans>
                        <Tokens value={schemas.tokens} /> tokens
                      </Trans>
                    </span>
                  )}
                </>
              }
            >
              <Offered id={id} areLogged={Boolean(schemas)} />
            </Fold>
            <Fold name={`${id}:options`} head={t`Options`}>
              <Options id={id} />
            </Fold>
          </div>
        )}
        <AllMessages id={id} />
      </Part>
      <Part name="changes" head={<strong>{t`What changed`}</strong>}>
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
          <strong>{t`Output`}</strong>
          {usage && (
            <span class="muted">
              {usage.reasoning ? (
                <Trans>
                  <Tokens value={usage.output} certainty={certainty?.tokens} /> tokens, and {compact(usage.reasoning)}{" "}
                  of reasoning
                </Trans>
              ) : (
                <Trans>
                  <Tokens value={usage.output} certainty={certainty?.tokens} /> tokens
                </Trans>
              )}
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
  const clock = useClock();
  if (attempts.every(({ status }) => status === "SUCCEEDED")) return null;
  return (
    <Section title={t`Attempts`}>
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
  const cost = <Cost value={call.cost} certainty={call.certainty?.cost} />;
  const source = priceSource && PRICES[priceSource];
  return (
    <>
      <Section title={t`Timing`}>
        <Facts
          of={{
            [t`Sent`]: call.createdAt ? exactTime(call.createdAt) : <Unknown />,
            [t`First token`]: <Duration value={call.timeToFirstTokenMs} />,
            [t`Duration`]: <Duration value={call.latencyMs} />,
          }}
        />
      </Section>
      <Section title={t`Model and price`}>
        <Facts
          of={{
            [t`Model`]: call.model ?? <Unknown />,
            [t`Provider`]: call.provider,
            [t`Purpose`]: call.purpose && words(call.purpose),
            [t`Window`]: <Tokens value={call.contextWindow} />,
            [t`Temperature`]: call.temperature ?? <Unknown />,
            [t`Max tokens`]: <Tokens value={call.maxTokens} />,
            [t`Speed`]: call.speed,
            [t`Reasoning effort`]: call.effort,
            [t`Finish reason`]: call.finishReason ?? <Unknown />,
            [t`Web searches`]: call.webSearchCount || null,
            [t`Cost`]: source ? (
              <Trans>
                {cost}, from {source}
              </Trans>
            ) : (
              cost
            ),
            [t`Per million`]:
              rates &&
              t`input ${exactDollars(rates.input)}, cache read ${exactDollars(rates.cacheRead)}, cache write ${exactDollars(rates.cacheWrite)}, output ${exactDollars(rates.output)}`,
            [t`Response`]: call.responseId && <code>{call.responseId}</code>,
          }}
        />
      </Section>
      <Section title={t`Its answer in later prompts`}>
        <Facts of={carriedFacts(call.message)} />
      </Section>
    </>
  );
}
