import type { ComponentChildren } from "preact";

export function Loading() {
  return (
    <div class="state loading" role="status">
      Loading…
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }) {
  return (
    <div class="state" role="alert">
      <p class="failed">{error.message}</p>
      {retry && (
        <button type="button" class="button" onClick={() => retry()}>
          Try again
        </button>
      )}
    </div>
  );
}

interface Answer<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch(): unknown;
}

/** What stands in for an answer that has not come. */
export function Pending({ query }: { query: Answer<unknown> }) {
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading />;
}

export function Loaded<Data>({ query, children }: { query: Answer<Data>; children: (data: Data) => ComponentChildren }) {
  return query.data === undefined ? <Pending query={query} /> : children(query.data);
}
