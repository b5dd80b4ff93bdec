import type { ComponentChildren } from "preact";
import { t } from "#macro";
import { Refusal } from "../lib/errors";
import { count } from "../lib/format";

function Loading() {
  return (
    <div class="state loading" role="status">
      {t`Loading…`}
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
          {t`Try again`}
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

/** A refresh that could not reach the server leaves the last answer in view. One that it refused does not. */
export function wasRefused(query: Answer<unknown>): boolean {
  return query.error instanceof Refusal;
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: Answer<Data>;
  children: (data: Data) => ComponentChildren;
}) {
  return query.data === undefined || wasRefused(query) ? <Pending query={query} /> : children(query.data);
}

export interface Pages<Node> extends Answer<Node[]> {
  totalCount?: number;
  isFetching: boolean;
  more?(): unknown;
}

/** The end of a list that has more pages. */
export function More({ pages }: { pages: Pages<unknown> }) {
  if (pages.data && pages.error) return <Failure error={pages.error} retry={pages.refetch} />;
  if (!pages.more) return null;
  const left = pages.totalCount && pages.totalCount - (pages.data?.length ?? 0);
  return (
    <button type="button" class="button more" disabled={pages.isFetching} onClick={pages.more}>
      {left ? t`Show more (${count(left)} left)` : t`Show more`}
    </button>
  );
}
