import { useCallback, useMemo, useRef, useState } from "preact/hooks";
import { ChatRecords, LedgerRecords } from "../api/generated";
import { clock, count, plural } from "../lib/format";
import { toggled, useKeys } from "../lib/hooks";
import { useRemembered } from "../lib/memory";
import { useVirtualList } from "../lib/virtual";
import { select, selectionHref, usePage } from "../session/page";
import { oneLine } from "../text/ansi";
import { Images } from "../text/Images";
import { useMarks } from "../text/marks";
import { Markdown } from "../text/Text";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { ContentNote } from "../ui/labels";
import { Failure } from "../ui/States";
import { Cost, Duration } from "../ui/Values";
import { type Entry, isToolCall } from "./entry";
import { placeOf } from "./folds";
import { KINDS } from "./kinds";
import { Preview } from "./LedgerRow";
import { NewRecords } from "./NewRecords";
import { entryName, type Outline } from "./outline";
import { useReadingPlace } from "./useReadingPlace";
import { useRecords } from "./useRecords";
import "./chat.css";

const SHOWN_LENGTH = 20_000; // As in the ChatRecords operation.
const STEPS_PER_PAGE = 80;

/** Something said, or with `steps` a run of what happened between two things said. */
interface Item {
  entry: Entry;
  steps?: Entry[];
}

type Turn = NonNullable<NonNullable<ChatRecords["records"][number]>["turn"]>;

function isSaid({ kind, hasText, failed }: Entry): boolean {
  return kind === "MODEL_CALL" ? hasText || failed : ["PROMPT", "COMPACTION", "INTERRUPTION"].includes(kind);
}

function itemsOf(entries: Entry[]): Item[] {
  const items: Item[] = [];
  for (const entry of entries) {
    const run = items.at(-1)?.steps;
    if (isSaid(entry)) items.push({ entry });
    else if (run) run.push(entry);
    else items.push({ entry, steps: [entry] });
  }
  return items;
}

interface Props {
  outline: Outline;
  filterKey: string;
  selected: Entry | undefined;
  find: string;
}

export function Chat({ outline, filterKey, selected, find }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useRemembered<string[]>(usePage().memoryKey, "openRuns", []);
  const rows = useMemo(() => itemsOf(outline.entries), [outline]);
  const ids = useMemo(() => rows.map(({ entry }) => entry.id), [rows]);
  const list = useVirtualList({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => ids[index] ?? index, [ids]),
    estimateSize: (index) => (rows[index]?.steps ? 34 : 90),
    overscan: 4,
    paddingStart: 8,
    paddingEnd: 24,
  });
  const items = list.getVirtualItems();
  const { known, failure } = useRecords(ChatRecords, ids, [items[0]?.index ?? 0, items.at(-1)?.index ?? 0], 20);
  const place = useReadingPlace({ mode: "chat", scroller, list, rows, outline, filterKey, selected });
  useMarks(scroller, find);

  const current = selected && placeOf(rows, selected);
  const step = (by: number) => () => {
    const next = rows[current === undefined ? (list.range?.startIndex ?? 0) : current + by];
    if (next) select(next.entry.id, { replace: true });
  };
  useKeys({ j: step(1), k: step(-1) });

  return (
    <div class="view">
      {failure?.error && <Failure error={failure.error} retry={failure.refetch} />}
      <section ref={scroller} class="scroll chat" aria-label="Conversation" {...place.listeners}>
        <div style={{ height: list.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => {
            const { entry, steps } = rows[index] as Item;
            const toggle = () => setOpened(toggled(opened, entry.id));
            return (
              <div
                key={entry.id}
                ref={list.measureElement}
                class={index === current ? "chat-item selected" : "chat-item"}
                data-index={index}
              >
                {steps ? (
                  <Fold head={<RunSummary steps={steps} />} open={opened.includes(entry.id)} onToggle={toggle}>
                    <Steps steps={steps} />
                  </Fold>
                ) : (
                  <Said entry={entry} turn={known.get(entry.id)?.turn} />
                )}
              </div>
            );
          })}
        </div>
      </section>
      <NewRecords {...place} />
    </div>
  );
}

function Said({ entry, turn }: { entry: Entry; turn: Turn | null | undefined }) {
  const { title, label, tone } = KINDS[entry.kind];
  const content = turn?.content;
  const isEvent = entry.kind === "COMPACTION" || entry.kind === "INTERRUPTION";
  const typed = turn?.typedText && turn.typedText.length < 2000 ? turn.typedText : undefined;
  return (
    <article class="stack said" data-kind={entry.kind}>
      <a class="figures" href={selectionHref(entry.id)}>
        <Badge tone={tone}>{isEvent ? title : label}</Badge>
        {entry.kind === "MODEL_CALL" && <span>{entryName(entry)}</span>}
        {entry.start !== null && <span>{clock(entry.start)}</span>}
        {entry.duration !== null && <Duration value={entry.duration} />}
        {entry.cost !== null && <Cost value={entry.cost} certainty={entry.costCertainty} />}
        {entry.inherited && <Badge outline>inherited</Badge>}
        {turn?.undone && <Badge outline>undone</Badge>}
        {isEvent && <span class="clip grow">{oneLine(turn?.contentSummary)}</span>}
      </a>
      {!content && !isEvent && <div class="said-pending" />}
      {turn && content && !isEvent && (
        <div class="stack" data-searched>
          {content.reasoning && (
            <Fold head={<span class="muted">Reasoning</span>}>
              <div class="reasoning">
                <Markdown text={content.reasoning} />
              </div>
            </Fold>
          )}
          {turn.error ? (
            <Note tone="failure">{turn.error}</Note>
          ) : (
            <Markdown text={typed ?? (content.text || turn.contentSummary)} />
          )}
          <Images urls={content.parts.flatMap(({ imageUrl }) => imageUrl ?? [])} />
          {content.textLength > SHOWN_LENGTH && (
            <a class="link" href={selectionHref(entry.id)}>
              Read all {count(content.textLength)} characters
            </a>
          )}
          <ContentNote state={content.state} />
        </div>
      )}
    </article>
  );
}

function RunSummary({ steps }: { steps: Entry[] }) {
  const tools = steps.filter(isToolCall);
  const uses = new Map<string, number>();
  for (const step of tools.length ? tools : steps) {
    const name = isToolCall(step) ? entryName(step) : KINDS[step.kind].title;
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const failures = steps.filter(({ failed }) => failed).length;
  return (
    <>
      {tools.length > 0 && <Badge tone="tool">{plural(tools.length, "tool call")}</Badge>}
      {failures > 0 && <Badge tone="failure">{count(failures)} failed</Badge>}
      <span class="clip muted">
        {[...uses].map(([name, times]) => (times > 1 ? `${name} ×${times}` : name)).join(", ")}
      </span>
    </>
  );
}

function Steps({ steps }: { steps: Entry[] }) {
  const [limit, setLimit] = useState(STEPS_PER_PAGE);
  const shown = steps.slice(0, limit);
  const ids = shown.map(({ id }) => id);
  const { known, failure } = useRecords(LedgerRecords, ids, [0, ids.length - 1], STEPS_PER_PAGE);
  return (
    <div class="steps">
      {shown.map((entry) => (
        <a key={entry.id} class="line" href={selectionHref(entry.id)}>
          <Badge tone={entry.failed ? "failure" : KINDS[entry.kind].tone}>
            {entry.failed ? "Failed" : KINDS[entry.kind].label}
            {entry.callNumber && ` #${entry.callNumber}`}
          </Badge>
          <span class="line grow">
            <Preview entry={entry} record={known.get(entry.id)} />
          </span>
          {entry.duration !== null && <Duration value={entry.duration} />}
        </a>
      ))}
      {failure?.error && <Failure error={failure.error} retry={failure.refetch} />}
      {steps.length > limit && <Button onClick={() => setLimit(limit + STEPS_PER_PAGE)}>Show more</Button>}
    </div>
  );
}
