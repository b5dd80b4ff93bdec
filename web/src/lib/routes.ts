import { oneOf, type Params, withParams } from "./url";

export const TABS = [
  "overview",
  "turns",
  "context",
  "timeline",
  "subagents",
  "interactions",
  "skills",
  "files",
  "what-if",
] as const;
export type Tab = (typeof TABS)[number];

/** A session's page, or with `agentId` the page of one of its subagents. */
export interface Place {
  taskId: string;
  agentId?: string;
}

export type Route = { page: "sessions" | "usage" | "compare" | "unknown" } | ({ page: "session"; tab?: Tab } & Place);

export function routeOf(path: string): Route {
  if (path === "/") return { page: "sessions" };
  if (path === "/usage") return { page: "usage" };
  if (path === "/compare") return { page: "compare" };
  const [, taskId, agentId, tab] = /^\/sessions\/([^/]+)(?:\/agents\/([^/]+))?(?:\/([^/]*))?$/.exec(path) ?? [];
  try {
    if (taskId) return { page: "session", taskId: decodeURIComponent(taskId), agentId, tab: oneOf(tab, TABS) };
  } catch {
    // A malformed escape names no session.
  }
  return { page: "unknown" };
}

/** Without a tab, the link opens the page as it was left. */
export function placeHref({ taskId, agentId }: Place, tab?: Tab, params: Params = {}): string {
  const agent = agentId ? `/agents/${agentId}` : "";
  return withParams(`/sessions/${encodeURIComponent(taskId)}${agent}${tab ? `/${tab}` : ""}`, params);
}

export function recordHref(place: Place, recordId: string, params: Params = {}): string {
  return placeHref(place, "turns", { record: recordId, ...params });
}
