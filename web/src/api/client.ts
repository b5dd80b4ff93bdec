import { QueryClient, useInfiniteQuery, useQuery } from "@tanstack/preact-query";
import { useEffect } from "preact/hooks";
import { t } from "#macro";
import { Refusal } from "../lib/errors";
import { createStore } from "../lib/store";
import { recallInVisit, rememberInVisit, useVisit } from "../lib/visit";
import { type Problem, problemText } from "../wording/problems";

export interface Operation<Result, Variables> {
  name: string;
  text: string;
  /** Never set: it carries the types. */
  types?: (variables: Variables) => Result;
}

/** Whether the server has turned a request away for want of a login. */
export const signInNeeded = createStore(false);

export const UNREACHABLE = t`The server did not answer. Is turnlens serve still running?`;

// Each request is sent at once, and only once. By default it would wait while the browser says that it is offline:
// a server on this computer would be out of reach, and a delete would run long after it was given up.
const SEND_AT_ONCE = { networkMode: "always", retry: false } as const;

// Nothing goes stale by itself: the server says when something changed (see live.ts).
export const queries = new QueryClient({
  defaultOptions: { queries: { ...SEND_AT_ONCE, staleTime: Infinity, gcTime: 120_000 }, mutations: SEND_AT_ONCE },
});

/** The data of a GraphQL response, or an error whose message can be shown. */
export function dataOf<Result>(status: number, body: string): Result {
  if (status === 401) signInNeeded.set(true);
  let answer: { data?: Result; errors?: { message: string; extensions?: Omit<Problem, "message"> }[] };
  try {
    answer = JSON.parse(body);
  } catch {
    throw new Error(body.slice(0, 300) || t`The server answered with status ${status}.`);
  }
  if (answer.errors?.length || !answer.data) {
    const { message = t`The server answered with status ${status}.`, extensions } = answer.errors?.[0] ?? {};
    throw new Refusal(problemText({ ...extensions, message }));
  }
  return answer.data;
}

export async function post(path: string, body: unknown, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(() => {
    throw new Error(UNREACHABLE);
  });
}

export async function run<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Result> {
  const response = await post("/graphql", { query: operation.text, operationName: operation.name, variables }, signal);
  return dataOf(response.status, await response.text());
}

/** In place of a session, for an answer that no later change alters. */
export const SETTLED = "";

interface Options<Result> {
  /** The session whose changes make this stale. Without it, a change to any session does. */
  session?: string;
  enabled?: boolean;
  /** Go on showing the last answer while one for other variables is on its way. */
  keepPrevious?: boolean;
  /** A session stops counting as running when its log goes quiet, of which no event tells. */
  showsRunning?(result: Result): boolean;
}

function queryOf<Result, Variables>(operation: Operation<Result, Variables>, variables: Variables, session?: string) {
  return {
    queryKey: [session ?? null, operation.name, variables],
    queryFn: ({ signal }: { signal: AbortSignal }) => run(operation, variables, signal),
  };
}

/** Asks for what a view will need once it is shown. */
export function prefetch<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  session: string,
): void {
  queries.prefetchQuery(queryOf(operation, variables, session));
}

export function useOperation<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  { session, enabled = true, keepPrevious = false, showsRunning }: Options<Result> = {},
) {
  return useQuery<Result>({
    ...queryOf(operation, variables, session),
    enabled,
    placeholderData: keepPrevious ? (previous) => previous : undefined,
    refetchInterval: ({ state }) => (state.data && showsRunning?.(state.data) ? 60_000 : false),
  });
}

interface Page<Node> {
  nodes: Node[];
  totalCount?: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

const LARGEST_PAGE = 500;

/** Some rows of a list, with the way to all of them. */
export type Rows<Row> = readonly Row[] & { whole?: { count?: number; read(): Promise<Row[]> } };

/** Every node of a connection, in large pages if the operation has a `$first`. */
export async function readAll<Result, Variables, Node>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  pageOf: (result: Result) => Page<Node> | null | undefined,
): Promise<Node[]> {
  const nodes: Node[] = [];
  let page: Page<Node> | null | undefined;
  do {
    page = pageOf(await run(operation, { ...variables, first: LARGEST_PAGE, after: page?.pageInfo.endCursor }));
    nodes.push(...(page?.nodes ?? []));
  } while (page?.pageInfo.hasNextPage);
  return nodes;
}

/** A connection that is read from its start, and grows by a page at a time. */
export function usePages<Result, Variables, Node>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  pageOf: (result: Result) => Page<Node> | null | undefined,
  { session, enabled = true, keepPrevious = false }: Options<Result> = {},
) {
  const query = useInfiniteQuery({
    queryKey: [session ?? null, operation.name, variables],
    queryFn: ({ pageParam, signal }) => run(operation, { ...variables, after: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam(result) {
      const info = pageOf(result)?.pageInfo;
      return info?.hasNextPage ? info.endCursor : null;
    },
    enabled,
    placeholderData: keepPrevious ? (previous) => previous : undefined,
  });
  const pages = query.data?.pages.map(pageOf);
  // Back brings as many pages as there were, even once they have left the cache.
  const visit = useVisit();
  const name = `pages:${operation.name}:${JSON.stringify(variables)}`;
  useEffect(() => {
    if (!pages || query.isPlaceholderData || query.isFetching) return;
    const lacksSome = pages.length < (recallInVisit<number>(visit.id, name) ?? 0);
    if (!lacksSome) rememberInVisit(visit.id, name, pages.length);
    else if (query.hasNextPage && !query.error) query.fetchNextPage();
  }, [visit.id, name, pages?.length, query.isFetching]);
  const nodes = pages?.flatMap((page) => page?.nodes ?? []);
  const whole = { count: pages?.[0]?.totalCount, read: () => readAll(operation, variables, pageOf) };
  return {
    data: nodes && query.hasNextPage ? Object.assign(nodes, { whole }) : nodes,
    firstResult: query.data?.pages[0],
    totalCount: pages?.[0]?.totalCount,
    error: query.error,
    refetch: query.refetch,
    isStale: query.isPlaceholderData,
    isFetching: query.isFetchingNextPage,
    more: query.hasNextPage ? () => query.fetchNextPage() : undefined,
  };
}
