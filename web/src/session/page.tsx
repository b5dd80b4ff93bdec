// What every tab of a session's or a subagent's page knows of it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "#macro";
import type { SessionHead } from "../api/generated";
import { clockFor, labelled } from "../lib/format";
import { type Place, placeHref, type Tab } from "../lib/routes";
import { currentUrl, setParams, withParams } from "../lib/url";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";

export type Session = NonNullable<SessionHead["session"]>;
export type Agent = Session["executions"][number] & {
  /** 0 for the main agent, then subagents from 1. */
  number: number;
  children: Agent[];
};

export interface Page {
  place: Place;
  session: Session;
  /** The agent whose page it is. */
  agent: Agent;
  /** Every agent of the session, by id. */
  agents: Map<string, Agent>;
  memoryKey: string;
}

export const PageContext = createContext<Page>(undefined as never);
export const usePage = () => useContext(PageContext);

export function agentsOf(session: Session): Map<string, Agent> {
  const agents = new Map<string, Agent>();
  for (const [number, execution] of session.executions.entries()) {
    const agent = { ...execution, number, children: [] };
    agents.set(agent.id, agent);
    agents.get(execution.parent?.id ?? "")?.children.push(agent);
  }
  return agents;
}

/** An agent and all below it, parents first. */
export const subtreeOf = (agent: Agent): Agent[] => [agent, ...agent.children.flatMap(subtreeOf)];

/** Short, and unique in its session. */
export function agentName(agent: Agent | undefined): string {
  if (!agent?.number) return t`Main`;
  const givenName = /^\S{1,16}$/.exec(agent.name ?? "")?.[0];
  return `${agent.number} ${oneLine(givenName ?? agent.subagentType ?? t`subagent`)}`;
}

/** What `agentName` leaves out: its task, or its type. */
export function agentDetail(agent: Agent | undefined): string {
  const details = [agent?.name, agent?.subagentType].map(oneLine);
  return details.find((detail) => !agentName(agent).endsWith(` ${detail}`)) ?? "";
}

const PREVIEW_LENGTH = 120; // Where the server cuts one.

/** Shortens a preview to what tells it from the others: one line, with paths as seen from the project. */
export function useBrief(): (preview: string | null | undefined) => string {
  const { project } = usePage().session;
  return (preview) => {
    const isCut = preview?.length === PREVIEW_LENGTH;
    const line = oneLine(preview?.replace(/<\/?tool_use_error>|[\u2500-\u259f]+/g, " ")) + (isCut ? "…" : "");
    return project && project.length > 3 ? line.replaceAll(`${project}/`, "").replaceAll(`${project}\\`, "") : line;
  };
}

export function agentHref({ taskId }: Place, agent: Agent, tab?: Tab): string {
  return placeHref({ taskId, agentId: agent.number ? agent.id : undefined }, tab);
}

/** Names the agent with an id, as a download does. */
export function useAgentName(): (id: string) => string {
  const { agents } = usePage();
  return (id) => agentName(agents.get(id));
}

/** Gives the time of day, and in a session that spans several days the date too. */
export const useClock = () => clockFor(usePage().session);

export function AgentBadge({ id }: { id: string }) {
  const agent = usePage().agents.get(id);
  const title = agentDetail(agent) ? labelled(agentName(agent), agentDetail(agent)) : agentName(agent);
  return (
    <Badge outline tone={agent?.number ? "dispatch" : "system"} title={title}>
      {agentName(agent)}
    </Badge>
  );
}

/** The variables of the operations that ask of the whole session, or on a subagent's page of that agent alone. */
export function useScope() {
  const { place, agent } = usePage();
  return { taskId: place.taskId, agentId: agent.id, isSubagent: agent.number > 0 };
}

/** Opens a record in the inspector of the tab that is showing. */
export const selectionHref = (recordId: string) => withParams(currentUrl().href, { record: recordId, against: null });

export function select(recordId: string | null, options?: { replace: boolean }): void {
  setParams({ record: recordId, against: null }, options);
}
