import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** The newest value, for a listener that is attached once. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useDebounced<Value>(value: Value, ms: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

export function useWidth(element: RefObject<HTMLElement>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observed = element.current;
    if (!observed) return;
    setWidth(observed.clientWidth);
    const observer = new ResizeObserver(() => setWidth(observed.clientWidth));
    observer.observe(observed);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · turnlens` : "turnlens";
  }, [title]);
}

/**
 * Keyboard shortcuts by `event.key`, or "Ctrl+k". Plain keys stay quiet while someone types or a dialog is open.
 * A handler that returns false leaves the key to the browser.
 */
export function useKeys(handlers: Record<string, ((event: KeyboardEvent) => unknown) | undefined>): void {
  const latest = useLatest(handlers);
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (event.defaultPrevented || event.altKey) return;
      const chord = event.ctrlKey || event.metaKey;
      const typing = (event.target as Element).closest("input:not([type=checkbox]), select, textarea");
      if (!chord && (typing || document.querySelector("dialog[open]"))) return;
      const handler = latest.current[chord ? `Ctrl+${event.key.toLowerCase()}` : event.key];
      if (handler && handler(event) !== false) event.preventDefault();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [latest]);
}

export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
}

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
