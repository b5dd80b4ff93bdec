import { useLayoutEffect, useReducer } from "preact/hooks";

export interface Store<Value> {
  get(): Value;
  set(value: Value): void;
  subscribe(listener: () => void): () => void;
}

/** A value that lives outside any component. */
export function createStore<Value>(initial: Value): Store<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      if (value === current) return;
      current = value;
      for (const listener of [...listeners]) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useStore<Value>(store: Store<Value>): Value {
  const rerender = useRerender();
  const value = store.get();
  useLayoutEffect(() => {
    if (store.get() !== value) rerender();
    return store.subscribe(rerender);
  }, [store, value, rerender]);
  return value;
}

export function useRerender(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}
