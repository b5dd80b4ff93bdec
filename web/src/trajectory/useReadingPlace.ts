import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks";
import { recall, remember } from "../lib/memory";
import type { VirtualList } from "../lib/virtual";
import { usePage } from "../session/page";
import type { Entry } from "./entry";
import { placeOf } from "./folds";
import type { Outline } from "./outline";

/** The record at the top of the list, and how far the list is scrolled into it. */
interface Anchor {
  id: string;
  start: number | null;
  offset: number;
  mode: string;
}

interface Options {
  mode: "ledger" | "chat";
  scroller: RefObject<HTMLElement>;
  list: VirtualList;
  rows: readonly { entry: Entry }[];
  outline: Outline;
  /** Changes when other records are asked for, as opposed to new ones arriving. */
  filterKey: string;
  selected: Entry | undefined;
}

const isAtEdge = (element: HTMLElement) => element.scrollHeight - element.scrollTop - element.clientHeight < 12;

/**
 * Keeps the reader's place while rows come and go, and across modes and visits.
 * New records move the list only if the reader is at its end. Otherwise they are counted.
 */
export function useReadingPlace({ mode, scroller, list, rows, outline, filterKey, selected }: Options) {
  const page = usePage().memoryKey;
  const total = outline.entries.length;
  const [seen, setSeen] = useState({ filterKey, total });
  const state = useRef({
    filterKey,
    total,
    atEdge: false,
    following: false,
    placed: false,
    scrollTop: 0,
    scrollHeight: 0,
  }).current;
  const latest = useLatest({ rows, total, filterKey });

  const notePlace = () => {
    const element = scroller.current;
    if (!element) return;
    const top = list.getVirtualItemForOffset(element.scrollTop);
    const entry = top && latest.current.rows[top.index]?.entry;
    if (top && entry) {
      const anchor: Anchor = { id: entry.id, start: entry.start, offset: element.scrollTop - top.start, mode };
      remember(page, "anchor", anchor);
    }
    state.atEdge = isAtEdge(element);
    if (state.atEdge || state.following) {
      const { total, filterKey } = latest.current;
      setSeen((old) => (old.total === total && old.filterKey === filterKey ? old : { filterKey, total }));
    }
  };

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const refiltered = filterKey !== state.filterKey;
    if (refiltered) setSeen({ filterKey, total });
    state.following = !refiltered && (state.following || (state.atEdge && total > state.total));
    Object.assign(state, { filterKey, total });
    if (state.following) return;
    const anchor = recall<Anchor>(page, "anchor");
    let entry = anchor && outline.byId.get(anchor.id);
    if (anchor && anchor.mode !== mode) {
      // The other mode may have been on a record that this one leaves out, such as a subagent's.
      entry ??= outline.entries.findLast(({ start }) => start !== null && start <= (anchor.start ?? 0));
    }
    if (anchor && entry) {
      const place = placeOf(rows, entry);
      const offset = anchor.mode === mode && rows[place]?.entry === entry ? anchor.offset : 0;
      const top = (list.measurementsCache[place]?.start ?? 0) + offset;
      if (Math.abs(element.scrollTop - top) >= 1) element.scrollTop = top;
    } else if (refiltered) {
      element.scrollTop = 0;
    }
    state.atEdge = isAtEdge(element);
  }, [rows, filterKey]);

  // After every render, since rows of prose grow as their text arrives.
  useLayoutEffect(() => {
    if (!state.following || !scroller.current) return;
    scroller.current.scrollTop = scroller.current.scrollHeight;
    notePlace();
  });

  const selectedPlace = selected && placeOf(rows, selected);
  const isShown = selectedPlace !== undefined && rows[selectedPlace]?.entry === selected;
  useLayoutEffect(() => {
    const element = scroller.current;
    const item = selectedPlace === undefined ? undefined : list.measurementsCache[selectedPlace];
    // Coming back to the page, or switching mode, is no reason to leave the place where the reader was.
    const returning = !state.placed && selected?.id === recall<string>(page, "revealed");
    state.placed = true;
    remember(page, "revealed", selected?.id);
    if (!element || !item || returning) return;
    state.following = false;
    const [above, below] = [element.scrollTop - item.start, item.end - element.scrollTop - element.clientHeight];
    const beyond = Math.max(above, below);
    if (beyond <= 0 || (above > 0 && below > 0)) return;
    const margin = Math.max(element.clientHeight - item.size, 0);
    if (beyond > 2 * item.size) element.scrollTop = item.start - margin / 3;
    else element.scrollTop = above > 0 ? item.start : item.start - margin;
    notePlace();
  }, [selected?.id, isShown]);

  const letGo = () => {
    state.following = false;
  };
  return {
    newCount: seen.filterKey === filterKey ? Math.max(total - seen.total, 0) : 0,
    toEdge() {
      state.following = true;
      setSeen({ filterKey, total });
    },
    listeners: {
      onScroll() {
        const { scrollTop = 0, scrollHeight = 0 } = scroller.current ?? {};
        // With the height unchanged, it was the reader who moved it up.
        if (scrollHeight === state.scrollHeight && scrollTop < state.scrollTop) letGo();
        Object.assign(state, { scrollTop, scrollHeight });
        notePlace();
      },
      onWheel: (event: WheelEvent) => event.deltaY < 0 && letGo(),
      onPointerDown: letGo,
    },
  };
}
