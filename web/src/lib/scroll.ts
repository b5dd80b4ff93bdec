// Keeps the place in a scrolling panel whose content arrives in parts. Virtual lists have their own way.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useLatest } from "./hooks";
import { recallInVisit, rememberInVisit, useVisit } from "./visit";

const READER_EVENTS = ["wheel", "pointerdown", "keydown"] as const;
const CLEARANCE = 40; // Sticky heads cover the top of a panel.

/** How far below the top of `outer` something starts. */
export function topWithin(outer: Element, inner: Range | Element): number {
  return inner.getBoundingClientRect().top - outer.getBoundingClientRect().top;
}

/** How far to scroll `panel` so that what is `top` pixels down in it can be read. It is 0 if it can be already. */
export function distanceTo(panel: HTMLElement, top: number): number {
  return top >= CLEARANCE && top <= panel.clientHeight - CLEARANCE ? 0 : top - panel.clientHeight / 3;
}

/** Calls `listener` whenever the panel or its content changes. Returns the way to stop. */
function watchLayout(panel: HTMLElement, listener: () => void): () => void {
  const sizes = new ResizeObserver(listener);
  const watchChildren = () => {
    sizes.disconnect();
    for (const element of [panel, ...panel.children]) sizes.observe(element);
  };
  const children = new MutationObserver(watchChildren);
  children.observe(panel, { childList: true });
  watchChildren();
  return () => {
    sizes.disconnect();
    children.disconnect();
  };
}

interface Options {
  /** Where the panel starts in a visit that has no place of its own. */
  startAt?: number;
  /** What a new visit should show, such as a match, once it is on the page. */
  target?(panel: HTMLElement): Range | undefined;
  /** Changes when there is another target to show. */
  targetKey?: string;
}

/**
 * Gives each visit its own scroll position in a panel, and keeps a clicked row still while the layout changes.
 * The position is held while content loads, until the reader scrolls or clicks.
 */
export function useScrollPlace(panel: RefObject<HTMLElement>, name: string, options: Options = {}): void {
  const visit = useVisit();
  const latest = useLatest(options);
  const state = useRef<{ visitId?: string; name?: string; clicked?: { row: Element; top: number } }>({}).current;

  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return;
    const isNewPanel = state.name !== name;
    const saved = isNewPanel || state.visitId !== visit.id ? recallInVisit<number>(visit.id, name) : undefined;
    Object.assign(state, { visitId: visit.id, name });
    if (saved !== undefined) state.clicked = undefined;
    let wantedTop = saved ?? (isNewPanel ? latest.current.startAt : undefined);
    let seeksTarget = saved === undefined;

    const note = () => rememberInVisit(visit.id, name, wantedTop ?? element.scrollTop);
    const hold = () => {
      const target = seeksTarget ? latest.current.target?.(element) : undefined;
      if (state.clicked?.row.isConnected) {
        element.scrollTop += state.clicked.row.getBoundingClientRect().top - state.clicked.top;
      } else if (wantedTop !== undefined) {
        element.scrollTop = wantedTop;
      } else if (target) {
        element.scrollTop += distanceTo(element, topWithin(element, target));
      }
      note();
    };
    const release = () => {
      wantedTop = undefined;
      seeksTarget = false;
      state.clicked = undefined;
    };
    const onScroll = () => {
      // A position that the content is long enough for was not moved by the content.
      const isReachable = wantedTop !== undefined && wantedTop <= element.scrollHeight - element.clientHeight;
      if (isReachable && Math.abs(element.scrollTop - (wantedTop ?? 0)) >= 1) release();
      note();
    };
    const onClick = (event: MouseEvent) => {
      const row = (event.target as Element).closest("tbody tr");
      state.clicked = row ? { row, top: row.getBoundingClientRect().top } : undefined;
    };

    const listening = new AbortController();
    const { signal } = listening;
    for (const type of READER_EVENTS) element.addEventListener(type, release, { signal, passive: true });
    element.addEventListener("scroll", onScroll, { signal });
    element.addEventListener("click", onClick, { signal, capture: true });
    const stopWatching = watchLayout(element, hold);
    hold();
    return () => {
      listening.abort();
      stopWatching();
    };
  }, [panel, name, visit, options.targetKey]);
}

/** Brings an element into view when a link has chosen what it shows. Back keeps its own place. */
export function useShownOnArrival(name: string, chosen: string | null): RefObject<HTMLDivElement> {
  const element = useRef<HTMLDivElement>(null);
  const { id } = useVisit();
  useEffect(() => {
    if (chosen && !recallInVisit(id, `seen:${name}`)) element.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  useEffect(() => rememberInVisit(id, `seen:${name}`, true), [id, name]);
  return element;
}
