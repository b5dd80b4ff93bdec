import { useCallback, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "#macro";
import { LedgerRecords } from "../api/generated";
import { spansDays } from "../lib/format";
import { useKeys } from "../lib/hooks";
import type { Store } from "../lib/store";
import { useVirtualList } from "../lib/virtual";
import { select, usePage } from "../session/page";
import type { Interval } from "../spans/axis";
import { useMarks } from "../text/marks";
import { Failure } from "../ui/States";
import type { Entry } from "./entry";
import { type Folds, placeOf, type Row, rowsOf, toggledFold } from "./folds";
import { LedgerRow } from "./LedgerRow";
import { NewRecords } from "./NewRecords";
import type { Outline } from "./outline";
import { type Answered, useReadingPlace } from "./useReadingPlace";
import { useRecords } from "./useRecords";

const ROW_HEIGHT = 22; // As --row in tokens.css.
const BLOCK_SIZE = 80; // As the first page that comes with the outline.

interface Props {
  outline: Outline;
  answered: Answered;
  /** Null while a filter has taken records out from under their heads. */
  folds: Folds | null;
  onFolds(folds: Folds): void;
  selected: Entry | undefined;
  find: string;
  found: ReadonlySet<string>;
  isDimmed(entry: Entry): boolean;
  /** A record to bring to the top, such as the first of a range. */
  jumpTo: Entry | undefined;
  showing: Store<Interval | null>;
}

export function Ledger({ outline, answered, folds, onFolds, selected, find, found, isDimmed, jumpTo, showing }: Props) {
  const { agent, session } = usePage();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(outline.entries, agent.id, folds), [outline, agent.id, folds]);
  const ids = useMemo(() => rows.map(({ entry }) => entry.id), [rows]);
  const list = useVirtualList({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: useCallback(() => ROW_HEIGHT, []),
    overscan: 12,
  });
  const items = list.getVirtualItems();
  const span = [items[0]?.index ?? 0, items.at(-1)?.index ?? 0] as const;
  const { known, failure } = useRecords(LedgerRecords, ids, span, BLOCK_SIZE, outline.records.nodes);
  const place = useReadingPlace({ mode: "ledger", scroller, list, rows, outline, answered, selected });
  useMarks(scroller, find);

  const first = rows[list.range?.startIndex ?? -1];
  const last = rows[list.range?.endIndex ?? -1];
  const end = last && last.entry.index + last.hiddenCount;
  useLayoutEffect(() => showing.set(first && end !== undefined ? [first.entry.index, end] : null), [first, end]);

  const lastJump = useRef(jumpTo);
  useLayoutEffect(() => {
    if (jumpTo && jumpTo !== lastJump.current) place.jumpTo(jumpTo);
    lastJump.current = jumpTo;
  }, [jumpTo]);

  // A record that is selected from elsewhere comes out of its folds.
  useLayoutEffect(() => {
    if (!selected || !folds) return;
    let opened = folds;
    for (let shown = rows; ; shown = rowsOf(outline.entries, agent.id, opened)) {
      const row: Row | undefined = shown[placeOf(shown, selected)];
      if (!row?.folded || row.entry === selected) break;
      opened = toggledFold(opened, row);
    }
    if (opened !== folds) onFolds(opened);
  }, [selected?.id, answered.filterKey]);

  const toggle = useCallback((row: Row) => folds && onFolds(toggledFold(folds, row)), [folds, onFolds]);
  const current = selected && placeOf(rows, selected);
  const moveTo = (at: number) => rows[at] && select(rows[at].entry.id, { replace: true });
  const step = (by: number) => () => moveTo(current === undefined ? (list.range?.startIndex ?? 0) : current + by);
  const fold = (folded: boolean) => () => {
    const row = rows[current ?? -1];
    return row?.heads && row.folded !== folded ? toggle(row) : false;
  };
  const outsideInspector = (handler: () => unknown) => (event: KeyboardEvent) =>
    (event.target as Element).closest(".inspector") ? false : handler();
  useKeys({
    j: step(1),
    k: step(-1),
    ArrowDown: outsideInspector(step(1)),
    ArrowUp: outsideInspector(step(-1)),
    ArrowLeft: outsideInspector(fold(true)),
    ArrowRight: outsideInspector(fold(false)),
    Home: outsideInspector(() => moveTo(0)),
    End: outsideInspector(() => moveTo(rows.length - 1)),
  });

  return (
    <div
      class={`view ledger ${outline.executions.length > 1 ? "with-agents" : ""} ${spansDays(session) ? "with-days" : ""}`}
    >
      <div
        class={agent.subtreeTotals.cost === null ? "record ledger-head unpriced" : "record ledger-head"}
        aria-hidden="true"
      >
        <span class="record-role">{t`Role`}</span>
        <span class="record-agent">{t`Agent`}</span>
        <span class="record-preview" />
        <span class="record-tokens">{t`Tokens`}</span>
        <span class="record-cost">{t`Cost`}</span>
        <span class="record-duration">{t`Duration`}</span>
        <span class="record-time">{t`Time`}</span>
      </div>
      {failure?.error && <Failure error={failure.error} retry={failure.refetch} />}
      <div
        ref={scroller}
        class="scroll"
        role="listbox"
        aria-label={t`Records`}
        aria-activedescendant={selected && `record-${selected.id}`}
        tabIndex={0}
        {...place.listeners}
      >
        <div style={{ height: list.getTotalSize(), paddingTop: items[0]?.start }}>
          {items.map(({ index }) => {
            const row = rows[index];
            return (
              row && (
                <LedgerRow
                  key={row.entry.id}
                  row={row}
                  place={index + 1}
                  rowCount={rows.length}
                  record={known.get(row.entry.id)}
                  exchanges={outline.exchanges}
                  opensExchange={rows[index - 1]?.entry.exchange !== row.entry.exchange}
                  selected={row.entry === selected}
                  found={found.has(row.entry.id)}
                  dimmed={isDimmed(row.entry)}
                  onToggle={toggle}
                />
              )
            );
          })}
        </div>
      </div>
      <NewRecords {...place} />
    </div>
  );
}
