import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { plural, t } from "#macro";
import type { Certainty, LedgerRecord } from "../api/generated";
import { count, exactTime } from "../lib/format";
import { words } from "../lib/words";
import { AgentBadge, select, useBrief, useClock, usePage } from "../session/page";
import { oneLine } from "../text/ansi";
import { markdownPreview } from "../text/preview";
import { Badge, toned } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { isGone, OutcomeBadge, StatusBadge, TraceMissing } from "../ui/labels";
import { rebuildCause } from "../ui/rebuilds";
import { Cost, Duration, Size, Tokens } from "../ui/Values";
import { labelName } from "../wording/names";
import { type Entry, isToolCall } from "./entry";
import type { Row } from "./folds";
import { KINDS } from "./kinds";
import type { Outline } from "./outline";

type Turn = NonNullable<LedgerRecord["turn"]>;
type ToolCall = NonNullable<LedgerRecord["toolCall"]>;

interface Props {
  row: Row;
  place: number;
  rowCount: number;
  record: LedgerRecord | undefined;
  exchanges: Outline["exchanges"];
  opensExchange: boolean;
  selected: boolean;
  found: boolean;
  dimmed: boolean;
  onToggle(row: Row): void;
}

const aside = (text: ComponentChildren) => <span class="muted">{text}</span>;

function turnPreview(
  { typedText, contentSummary, error, message, toolCallCount }: Turn,
  { kind }: Entry,
): ComponentChildren {
  const isMarkdown = kind === "MODEL_CALL" || kind === "ANSWER" || kind === "COMPACTION";
  const text = oneLine(error ?? typedText ?? (isMarkdown ? markdownPreview(contentSummary) : contentSummary));
  const isEncrypted = message.contentState === "ENCRYPTED" && !toolCallCount;
  if (isEncrypted && (!text || kind === "PROMPT")) return aside(t`encrypted`); // A brief's text is only its envelope.
  if (text) return text;
  if (isGone(message.contentState) && !message.preview) return aside(words(message.contentState));
  if (message.imageCount) return aside(plural(message.imageCount, { one: "# image", other: "# images" }));
  return aside(
    toolCallCount
      ? plural(toolCallCount, { one: "# tool call", other: "# tool calls" })
      : labelName(message) || t`no text`,
  );
}

function resultPreview({ resultPreview, resultMessage, bridge }: ToolCall): string {
  const text = bridge?.responsePreview ?? resultPreview ?? "";
  if (text || !resultMessage) return text;
  if (isGone(resultMessage.contentState)) return words(resultMessage.contentState);
  return resultMessage.imageCount ? plural(resultMessage.imageCount, { one: "# image", other: "# images" }) : t`empty`;
}

/** A record in one line: for a tool, its name, its arguments and its result. */
export function Preview({ entry, record }: { entry: Entry; record: LedgerRecord | undefined }) {
  const { turn, toolCall } = record ?? {};
  const brief = useBrief();
  if (!isToolCall(entry)) {
    return (
      <span class={entry.failed ? "clip failed" : "clip"} data-searched>
        {turn && turnPreview(turn, entry)}
      </span>
    );
  }
  const returned = toolCall && brief(resultPreview(toolCall));
  const result = toolCall?.bridge ? markdownPreview(returned) : returned;
  return (
    <span class="line tool-line" data-searched>
      {entry.nested && (
        <span class="muted" title={t`Run by the script above`}>
          ↳
        </span>
      )}
      <strong class="clip">{entry.name}</strong>
      <span class="clip tool-arguments">{brief(toolCall?.bridge?.description ?? toolCall?.argsPreview)}</span>
      {result && <span class={entry.failed ? "clip tool-result failed" : "clip tool-result muted"}>→ {result}</span>}
    </span>
  );
}

function Marks({ entry, record }: Pick<Props, "record"> & { entry: Entry }) {
  const { turn, toolCall } = record ?? {};
  const retries = (turn?.attempts.length ?? 0) - 1;
  const bridge = toolCall?.bridge;
  return (
    <>
      {entry.skill && !isToolCall(entry) && <Badge tone="skill">{entry.skill}</Badge>}
      {turn?.purpose && turn.purpose !== "CONVERSATION" && <Badge outline>{words(turn.purpose)}</Badge>}
      {retries > 0 && (
        <Badge outline tone="failure">{`↻ ${plural(retries, { one: "# retry", other: "# retries" })}`}</Badge>
      )}
      {turn?.cacheRebuild && (
        <Badge outline tone="failure" title={rebuildCause(turn.cacheRebuild)}>
          {t`cache rebuild`}
        </Badge>
      )}
      {turn?.contextProvenance === "PARTIAL" && <Badge outline>{t`history incomplete`}</Badge>}
      {turn?.undone && <Badge outline>{t`undone`}</Badge>}
      {bridge?.traceIsMissing && <TraceMissing />}
      {bridge && bridge.status !== "COMPLETED" && !entry.failed && <StatusBadge status={bridge.status} />}
      {toolCall?.outcome === "UNFINISHED" && !bridge && <Badge outline>{t`no result logged`}</Badge>}
      {toolCall?.outcome === "REFUSED" && !bridge && <OutcomeBadge outcome="REFUSED" />}
      {entry.inherited && (
        <Badge outline title={t`A copy from another session, which paid for it.`}>
          {t`inherited`}
        </Badge>
      )}
      {entry.failed && <Badge tone="failure">{t`failed`}</Badge>}
    </>
  );
}

/** Scrolling renders only the rows that come into view. */
export function LedgerRow(props: Props) {
  return useMemo(() => <Line {...props} />, Object.values(props));
}

function Line({ row, place, rowCount, record, exchanges, opensExchange, selected, found, dimmed, onToggle }: Props) {
  const { agent } = usePage();
  const clock = useClock();
  const { entry, heads, folded, hiddenCount, hiddenFailures } = row;
  const { label, tone } = KINDS[entry.kind];
  const isCall = entry.kind === "MODEL_CALL";
  const lasts = isCall || isToolCall(entry);
  const summed = heads === "exchanges" && folded;
  const cost = summed ? exchanges.costs[entry.exchange] : entry.cost;
  const costCertainty = summed ? (exchanges.costCertainties[entry.exchange] as Certainty) : entry.costCertainty;
  const message = record?.turn?.message;
  const states = {
    selected,
    found,
    dimmed,
    opens: opensExchange,
    nested: entry.agentId !== agent.id,
    tool: isToolCall(entry),
    unpriced: isCall && cost == null,
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the ledger handles the keys for all its rows
    <div
      id={`record-${entry.id}`}
      class={["record", ...Object.entries(states).flatMap(([name, on]) => (on ? name : []))].join(" ")}
      style={toned(entry.failed ? "failure" : tone)}
      role="option"
      tabIndex={-1}
      aria-selected={selected}
      aria-posinset={place}
      aria-setsize={rowCount}
      data-kind={entry.kind}
      onClick={() => select(entry.id)}
    >
      <span class="record-rail">
        {heads && (
          // For the pointer only, because an option may hold no control. The left and right arrow keys do the same.
          <span
            class={folded ? "record-fold" : "record-fold open"}
            aria-hidden="true"
            title={heads === "exchanges" ? t`Exchange` : t`Tool calls`}
            onClick={(event) => {
              event.stopPropagation();
              onToggle(row);
            }}
          >
            <Icon name="chevron" />
          </span>
        )}
      </span>
      <span class="record-role">
        <Badge tone={tone}>
          {isCall ? (
            <>
              <span class="from-medium">{t`Model`} </span>#{entry.callNumber}
            </>
          ) : entry.kind === "PROMPT" && entry.agentId !== agent.id ? (
            t`Brief`
          ) : (
            label
          )}
        </Badge>
      </span>
      <span class="record-agent">
        <AgentBadge id={entry.agentId} />
      </span>
      <span class="record-preview line">
        <Preview entry={entry} record={record} />
        <span class="record-marks line">
          {folded && (
            <Badge>
              +{heads === "tools" ? count(hiddenCount) : plural(hiddenCount, { one: "# record", other: "# records" })}
            </Badge>
          )}
          {hiddenFailures > 0 && <Badge tone="failure">{t`${count(hiddenFailures)} failed`}</Badge>}
          <Marks entry={entry} record={record} />
        </span>
      </span>
      <span class="record-tokens">
        {lasts ? (
          <Tokens value={entry.tokens} certainty={entry.tokenCertainty} terse />
        ) : (
          !summed &&
          Boolean(message?.tokenCount) && <Size value={message?.tokenCount} measured={message?.tokenCountIsMeasured} />
        )}
      </span>
      <span class="record-cost">
        {(isCall || cost != null) && <Cost value={cost} certainty={costCertainty} terse />}
      </span>
      <span class="record-duration">
        {(lasts || summed) && (
          <Duration value={summed ? exchanges.durationsMs[entry.exchange] : entry.duration} terse />
        )}
      </span>
      <span class="record-time figure" title={entry.start === null ? undefined : exactTime(entry.start)}>
        {entry.start !== null && clock(entry.start)}
      </span>
    </div>
  );
}
