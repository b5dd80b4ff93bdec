// A visit is one entry of the browser's history. Each keeps its own reading place, so Back and Forward return to it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { createStore, useRerender, useStore } from "./store";

const KEY = "turnlens:visits";
const MAX_VISITS = 100;

export interface Visit {
  id: string;
  /** It goes on where the reader left the view, as a tab does. A link goes to the record that it names. */
  resumes: boolean;
  /** How often a link to the very same address was followed, which adds no entry to the history. */
  repeats: number;
}

/** `crypto.randomUUID` needs HTTPS or loopback. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newVisit(resumes = false): Visit {
  return { id: randomId(), resumes, repeats: 0 };
}

export function visitInHistory(): Visit {
  if (!history.state?.visit) history.replaceState({ ...history.state, visit: newVisit() }, "");
  return history.state.visit;
}

export const currentVisit = createStore(visitInHistory());

export const useVisit = () => useStore(currentVisit);

function load(): Map<string, Record<string, unknown>> {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

const visits = load();
addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...visits].slice(-MAX_VISITS)));
  } catch {
    // Storage is off or full: only a reload loses the places.
  }
});

export function recallInVisit<Value>(visitId: string, name: string): Value | undefined {
  return visits.get(visitId)?.[name] as Value | undefined;
}

export function rememberInVisit(visitId: string, name: string, value: unknown): void {
  visits.set(visitId, Object.assign(visits.get(visitId) ?? {}, { [name]: value }));
}

/** State that Back and Forward restore. A new visit starts with the value on screen. */
export function useVisitState<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const { id } = useVisit();
  const rerender = useRerender();
  const shown = useRef(initial);
  shown.current = recallInVisit<Value>(id, name) ?? shown.current;
  useLayoutEffect(() => rememberInVisit(id, name, shown.current), [id, name]);
  const set = (value: Value) => {
    rememberInVisit(id, name, value);
    rerender();
  };
  return [shown.current, set];
}
