// What the browser remembers of each page: its tab, filters, folds, scroll and inspector width.
import { useCallback, useState } from "preact/hooks";

const KEY = "turnlens:pages";
const MAX_PAGES = 200;

type Pages = Map<string, Record<string, unknown>>;

function load(): Pages {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

const pages = load();
const changed = new Set<string>();
let saving: ReturnType<typeof setTimeout> | undefined;

function save(): void {
  const stored = load(); // Another tab may have written since.
  for (const page of changed) {
    stored.delete(page);
    stored.set(page, pages.get(page) ?? {});
  }
  changed.clear();
  try {
    localStorage.setItem(KEY, JSON.stringify([...stored].slice(-MAX_PAGES)));
  } catch {
    // Storage is off or full: this tab still remembers.
  }
}
addEventListener("pagehide", save);

export function recall<Value>(page: string, name: string): Value | undefined {
  return pages.get(page)?.[name] as Value | undefined;
}

export function remember(page: string, name: string, value: unknown): void {
  pages.set(page, { ...pages.get(page), [name]: value });
  changed.add(page);
  clearTimeout(saving);
  saving = setTimeout(save, 500);
}

/** State that outlives its component. A component that uses it must be remounted when `page` changes. */
export function useRemembered<Value>(page: string, name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(recall<Value>(page, name) ?? initial);
  const set = useCallback(
    (next: Value) => {
      remember(page, name, next);
      setValue(next);
    },
    [page, name],
  );
  return [value, set];
}
