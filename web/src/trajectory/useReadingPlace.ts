import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../lib/hooks";
import { recall, remember } from "../lib/memory";
import { distanceTo } from "../lib/scroll";
import { useRerender } from "../lib/store";
import type { VirtualList } from "../lib/virtual";
import { recallInVisit, rememberInVisit, useVisit, type Visit } from "../lib/visit";
import { usePage } from "../session/page";
import type { Entry } from "./entry";
import { placeOf } from "./folds";
import type { Outline } from "./outline";

/** A record that is held still on screen, and how far the list is scrolled past the top of its row. */
interface Anchor {
  id: string;
  start: number | null;
  offset: number;
  mode: string;
}

/** What the outline on screen answers. */
export interface Answered {
  /** Changes when other records are asked for, as opposed to new ones arriving. */
  filterKey: string;
  /** The address already asks for other records, which have not come. */
  isStale: boolean;
}

interface Options {
  mode: "ledger" | "chat";
  scroller: RefObject<HTMLElement>;
  list: VirtualList;
  rows: readonly { entry: Entry }[];
  outline: Outline;
  answered: Answered;
  selected: Entry | undefined;
  /** Whether a row is on the page at its real height. */
  isSettled?(index: number): boolean;
  /** How far down in the selected row is the part to bring into view. A row can be taller than the list. */
  targetTop?(): number | undefined;
}

interface State {
  /** Without one, the list is at its top. */
  anchor?: Anchor;
  /** What holds the list: the anchor alone, the anchor and the target in its row, or the end. */
  holds: "anchor" | "target" | "end";
  visit?: Visit;
  selectedId?: string;
  filterKey: string;
  total: number;
  scrollTop: number;
  atEdge: boolean;
}

const ENOUGH_OF_A_ROW = 120;

const maxScroll = (element: HTMLElement) => element.scrollHeight - element.clientHeight;
const isAtEdge = (element: HTMLElement) => maxScroll(element) - element.scrollTop < 12;

/**
 * Keeps the reader's place in a virtual list, for each visit. The place is a record and not a number of pixels, so it
 * holds while rows come, go and change height. New records move the list only if the reader is at its end.
 */
export function useReadingPlace({ mode, scroller, list, rows, outline, answered, selected, ...options }: Options) {
  const page = usePage().memoryKey;
  const visit = useVisit();
  const rerender = useRerender();
  const { filterKey, isStale } = answered;
  const total = outline.entries.length;
  const [seen, setSeen] = useState({ filterKey, total });
  const state = useRef<State>({ holds: "anchor", filterKey, total, scrollTop: 0, atEdge: false }).current;

  const rowOf = (entry: Entry) => list.measurementsCache[placeOf(rows, entry)];
  const anchorOn = ({ id, start }: Entry, offset: number): Anchor => ({ id, start, offset, mode });

  function anchoredTop(): number {
    const entry = state.anchor && outline.byId.get(state.anchor.id);
    const item = entry && rowOf(entry);
    // A row whose height is still a guess must stay on the page, or it is never measured.
    return item ? item.start + Math.min(state.anchor?.offset ?? 0, item.size) : 0;
  }

  function anchorRow(element: HTMLElement, index: number): void {
    const [row, item] = [rows[index], list.measurementsCache[index]];
    if (row && item) state.anchor = anchorOn(row.entry, element.scrollTop - item.start);
  }

  /** Prefers a row whose text has come, so that those above it grow upwards and push nothing out of view. */
  function anchorInView(element: HTMLElement): void {
    const indexAt = (offset: number) => list.getVirtualItemForOffset(offset)?.index ?? 0;
    const [first, last] = [indexAt(element.scrollTop), indexAt(element.scrollTop + 2 * element.clientHeight)];
    let index = first;
    while (index <= last && options.isSettled?.(index) === false) index += 1;
    anchorRow(element, index <= last && element.scrollTop > 0 ? index : first);
  }

  function followReader(element: HTMLElement): void {
    const endsInUnreadRow = options.isSettled?.(rows.length - 1) === false;
    state.holds = isAtEdge(element) && (state.holds === "end" || endsInUnreadRow) ? "end" : "anchor";
    anchorInView(element);
  }

  function note(element: HTMLElement): void {
    state.scrollTop = element.scrollTop;
    state.atEdge = isAtEdge(element);
    remember(page, "anchor", state.anchor);
    if (state.visit) rememberInVisit(state.visit.id, "anchor", state.anchor ?? null);
    if ((state.atEdge || state.holds === "end") && seen.total !== total) setSeen({ filterKey, total });
  }

  /** The other mode may have been on a record that this one leaves out, such as a subagent's. */
  function inThisMode(anchor: Anchor | undefined): Anchor | undefined {
    if (!anchor || anchor.mode === mode) return anchor;
    const entry =
      outline.byId.get(anchor.id) ??
      outline.entries.findLast(({ start }) => start !== null && start <= (anchor.start ?? 0));
    return entry && anchorOn(entry, 0);
  }

  /** Leaves a row where it is if it can be read. Otherwise it comes in at the nearest edge, or from afar higher up. */
  function reveal(element: HTMLElement, entry: Entry): void {
    const item = rowOf(entry);
    if (!item) return;
    const size = Math.min(item.size, ENOUGH_OF_A_ROW);
    const room = Math.max(element.clientHeight - size, 0);
    const onScreen = item.start - clamp(anchoredTop(), 0, maxScroll(element));
    const nearest = clamp(onScreen, 0, room);
    const mayCreepIn = mode === "ledger" ? 2 * size : 0;
    state.anchor = anchorOn(entry, Math.abs(onScreen - nearest) <= mayCreepIn ? -nearest : -room / 4);
    state.holds = "target";
  }

  /** Decides on the place when the address has changed. */
  function arrive(element: HTMLElement): void {
    const isFirst = !state.visit;
    const isSameEntry = state.visit?.id === visit.id;
    const isRepeat = isSameEntry && state.visit?.repeats !== visit.repeats;
    const refiltered = filterKey !== state.filterKey;
    const asksForRecord = isFirst ? !visit.resumes : refiltered || isRepeat || selected?.id !== state.selectedId;
    const saved = isSameEntry ? undefined : recallInVisit<Anchor | null>(visit.id, "anchor");
    if (refiltered) setSeen({ filterKey, total });
    if (refiltered || saved !== undefined) state.holds = "anchor";
    else if (state.atEdge && total > state.total) state.holds = "end";

    if (saved !== undefined) state.anchor = saved ?? undefined;
    else if (isFirst) state.anchor = inThisMode(recall<Anchor>(page, "anchor"));
    if (saved === undefined && selected && asksForRecord) reveal(element, selected);
    Object.assign(state, { visit, selectedId: selected?.id, filterKey, total });
  }

  // The effect below does the scrolling. The list only has to know where it will be, to render the right rows.
  list.shouldAdjustScrollPositionOnItemSizeChange = ({ index }, delta) => {
    const held = state.anchor && outline.byId.get(state.anchor.id);
    if (held && index < placeOf(rows, held)) list.scrollOffset = (list.scrollOffset ?? 0) + delta;
    return false;
  };

  // After every render, since rows grow as their text arrives.
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || isStale) return;
    // A scroll whose event has not come yet. A list that became shorter is moved too, but not by the reader.
    const moved = element.scrollTop - state.scrollTop;
    if (moved > 0 || (moved < 0 && !isAtEdge(element))) followReader(element);
    arrive(element);

    const targetTop = state.holds === "target" ? options.targetTop?.() : undefined;
    if (state.anchor && targetTop !== undefined) {
      state.anchor.offset += distanceTo(element, targetTop - state.anchor.offset);
    }
    const top = state.holds === "end" ? maxScroll(element) : anchoredTop();
    if (Math.abs(element.scrollTop - top) >= 1) element.scrollTop = top;
    if (state.holds === "end") anchorInView(element);
    note(element);
    if (Math.abs((list.scrollOffset ?? 0) - element.scrollTop) >= 1) {
      list.scrollOffset = element.scrollTop;
      rerender();
    }
  });

  return {
    newCount: seen.filterKey === filterKey ? Math.max(total - seen.total, 0) : 0,
    toEdge() {
      state.holds = "end";
      setSeen({ filterKey, total });
    },
    /** Brings a record to the top of the list. */
    jumpTo(entry: Entry) {
      Object.assign(state, { anchor: anchorOn(entry, 0), holds: "anchor" });
      rerender();
    },
    listeners: {
      onScroll({ currentTarget: element }: { currentTarget: HTMLElement }) {
        if (element.scrollTop === state.scrollTop) return; // The list moved itself.
        followReader(element);
        note(element);
      },
      onWheel(event: WheelEvent) {
        if (event.deltaY < 0) state.holds = "anchor";
      },
      // What is clicked stays under the pointer, whatever opens or folds.
      onPointerDown({ currentTarget: element, clientY }: PointerEvent & { currentTarget: HTMLElement }) {
        const offset = element.scrollTop + clientY - element.getBoundingClientRect().top;
        state.holds = "anchor";
        anchorRow(element, list.getVirtualItemForOffset(offset)?.index ?? 0);
      },
    },
  };
}
