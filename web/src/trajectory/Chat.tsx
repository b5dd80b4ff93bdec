import { useCallback, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "#macro";
import { ChatRecords } from "../api/generated";
import { useKeys } from "../lib/hooks";
import { useRemembered } from "../lib/memory";
import { topWithin } from "../lib/scroll";
import { useVirtualList } from "../lib/virtual";
import { useVisit } from "../lib/visit";
import { select, usePage } from "../session/page";
import { bestMatch, findsText, useMarks } from "../text/marks";
import { Failure } from "../ui/States";
import type { Entry } from "./entry";
import { placeOf } from "./folds";
import { NewRecords } from "./NewRecords";
import type { Outline } from "./outline";
import { type Choices, Said } from "./Said";
import { ToolRun } from "./ToolRun";
import { type Answered, useReadingPlace } from "./useReadingPlace";
import { useRecords } from "./useRecords";
import "./chat.css";

const BLOCK_SIZE = 20;
const READ_AHEAD = 10; // Rows on each side whose text is fetched before they come into view.

/** Something said, or with `steps` a run of what happened between two things said. */
interface Item {
  entry: Entry;
  steps?: Entry[];
}

function isSaid({ kind, hasText, failed }: Entry): boolean {
  return kind === "MODEL_CALL" ? hasText || failed : ["PROMPT", "ANSWER", "COMPACTION", "INTERRUPTION"].includes(kind);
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
  answered: Answered;
  selected: Entry | undefined;
  find: string;
  found: ReadonlySet<string>;
}

export function Chat({ outline, answered, selected, find, found }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [choices, setChoices] = useRemembered<Record<string, Choices>>(usePage().memoryKey, "chatChoices", {});
  const choose = (id: string, chosen: Choices) => setChoices({ ...choices, [id]: { ...choices[id], ...chosen } });
  const stepped = useRef(false);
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
  const [first, last] = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0];
  const wanted = [Math.max(first - READ_AHEAD, 0), last + READ_AHEAD] as const;
  const { known, failure } = useRecords(ChatRecords, ids, wanted, BLOCK_SIZE);
  const place = useReadingPlace({
    mode: "chat",
    ...{ scroller, list, rows, outline, answered, selected },
    isSettled: (index) => index >= first && index <= last && known.has(ids[index] ?? ""),
    targetTop() {
      const row = scroller.current?.querySelector(".chat-item.selected");
      const target = row && (row.querySelector("[aria-current=true]") ?? bestMatch(row, find));
      return row && target ? topWithin(row, target) : undefined;
    },
  });
  useMarks(scroller, find);
  // So that the arrows and Page Down scroll it at once.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input, select")) scroller.current?.focus({ preventScroll: true });
  }, []);

  // A record that is selected from elsewhere comes out of its run.
  const current = selected && placeOf(rows, selected);
  const { repeats } = useVisit();
  useLayoutEffect(() => {
    const row = rows[current ?? -1];
    if (row?.steps && !stepped.current) choose(row.entry.id, { open: true });
    stepped.current = false;
  }, [selected?.id, repeats]);

  const step = (by: number) => () => {
    const next = rows[current === undefined ? (list.range?.startIndex ?? 0) : current + by];
    stepped.current = Boolean(next);
    if (next) select(next.entry.id, { replace: true });
  };
  useKeys({ j: step(1), k: step(-1) });

  return (
    <div class="view">
      {failure?.error && <Failure error={failure.error} retry={failure.refetch} />}
      <section ref={scroller} class="scroll chat" aria-label={t`Conversation`} tabIndex={-1} {...place.listeners}>
        <div style={{ height: list.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => {
            const { entry, steps } = rows[index] as Item;
            const chosen = choices[entry.id] ?? {};
            return (
              <div
                key={entry.id}
                ref={list.measureElement}
                class={index === current ? "chat-item selected" : "chat-item"}
                data-index={index}
              >
                {steps ? (
                  <ToolRun
                    {...{ steps, selected, found }}
                    open={Boolean(chosen.open)}
                    onToggle={(open) => choose(entry.id, { open })}
                  />
                ) : (
                  <Said
                    entry={entry}
                    turn={known.get(entry.id)?.turn}
                    find={entry === selected && findsText(find) ? find : ""}
                    choices={chosen}
                    onChoose={(more) => choose(entry.id, more)}
                  />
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
