// One stream of store events for each visible tab. Browsers allow six connections to a host, so a hidden tab has none.
import type { Query } from "@tanstack/preact-query";
import { createClient, NetworkError } from "graphql-sse";
import { createStore } from "../lib/store";
import { queries, SETTLED, signInNeeded } from "./client";
import { StoreEvents } from "./generated";

type StoreEvent = StoreEvents["storeEvents"];
type Progress = NonNullable<StoreEvent["progress"]>;

export const disconnected = createStore(false);
export const importProgress = createStore<Progress | null>(null);

const RETRY_MS = 2000;
const PROGRESS_LASTS_MS = 60_000; // An import that was killed never says that it finished.

const changed = new Set<unknown>();
let refreshing = false;
let progressExpiry: ReturnType<typeof setTimeout> | undefined;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function refetch(isStale: (query: Query) => boolean): Promise<void> {
  // A first fetch is not restarted, so one that is under way may miss the change. It is repeated when it ends.
  const underWay = queries.getQueryCache().findAll({ fetchStatus: "fetching", predicate: ({ state }) => !state.data });
  await queries.invalidateQueries({ predicate: isStale });
  await queries.invalidateQueries({ predicate: (query) => underWay.includes(query) && isStale(query) });
}

/** One refresh at a time, and a rest as long as it took, so that a busy log keeps neither side busy. */
async function refresh(): Promise<void> {
  if (refreshing) return;
  refreshing = true;
  while (changed.size) {
    const stale = new Set([null, ...changed]);
    changed.clear();
    const began = performance.now();
    await refetch(({ queryKey: [session] }) => stale.has(session));
    await pause(Math.min(Math.max(performance.now() - began, 200), 1000));
  }
  refreshing = false;
}

export function refreshAll(): Promise<void> {
  return refetch(({ queryKey, state }) => queryKey[0] !== SETTLED || state.status === "error");
}

function receive({ kind, taskId, progress }: StoreEvent): void {
  if (kind === "SUBSCRIBED") {
    disconnected.set(false);
    importProgress.set(null);
    refreshAll();
  } else if (progress) {
    importProgress.set(progress.finished ? null : progress);
    clearTimeout(progressExpiry);
    progressExpiry = setTimeout(() => importProgress.set(null), PROGRESS_LASTS_MS);
  } else {
    changed.add(taskId);
    refresh();
  }
}

/** Returns the way to stop. */
export function followStore(): () => void {
  const client = createClient({ url: "/graphql", retryAttempts: 0 });
  let hangUp: (() => void) | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;

  const close = () => {
    clearTimeout(retry);
    hangUp?.();
  };
  const open = () => {
    close();
    if (document.hidden) return;
    let wanted = true;
    const ended = (error?: unknown) => {
      if (!wanted) return;
      if (error instanceof NetworkError && error.response?.status === 401) signInNeeded.set(true);
      disconnected.set(true);
      retry = setTimeout(open, RETRY_MS);
    };
    const unsubscribe = client.subscribe<StoreEvents>(
      { query: StoreEvents.text },
      { next: ({ data }) => data && receive(data.storeEvents), error: ended, complete: ended },
    );
    hangUp = () => {
      wanted = false;
      unsubscribe();
    };
  };

  open();
  document.addEventListener("visibilitychange", open);
  return () => {
    document.removeEventListener("visibilitychange", open);
    close();
  };
}
