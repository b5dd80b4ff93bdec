// The rows of the timeline: for each agent, a lane for each kind of span, and more where spans overlap.
import { t } from "#macro";
import { duration } from "../lib/format";
import { type Agent, agentName } from "../session/page";
import type { Axis } from "../spans/axis";
import type { Span } from "../spans/draw";
import type { Entry } from "../trajectory/entry";
import { entryName, spanOf } from "../trajectory/outline";

const KINDS = ["prompt", "model", "tool", "skill", "dispatch"] as const;
type Kind = (typeof KINDS)[number];

const MAX_LANES: Record<Kind, number> = { prompt: 1, model: 1, tool: 3, skill: 1, dispatch: 8 };

const LANE_NAMES: Record<Kind, string> = {
  prompt: t`prompt`,
  model: t`model`,
  tool: t`tool`,
  skill: t`skill`,
  dispatch: t`dispatch`,
};

export interface Group {
  spans: Span[];
  /** A kind's name stands at its first lane. */
  laneLabels: string[];
}

export function kindOf(entry: Entry): Kind | undefined {
  if (entry.kind === "MODEL_CALL") return "model";
  if (entry.kind === "DISPATCH") return "dispatch";
  if (entry.skill) return "skill";
  return entry.kind === "PROMPT" ? "prompt" : entry.kind === "TOOL" ? "tool" : undefined;
}

/** A tool call's span leaves out its wait for the person, which becomes a gap before it. */
export function whileRunning(entry: Entry): Entry & { followsWait?: boolean } {
  const { timing, start, duration, runMs, waitingMs } = entry;
  if (!timing || start === null || duration === null) return entry;
  return { ...entry, start: start + duration - (runMs ?? 0), duration: runMs ?? 0, followsWait: waitingMs > 0 };
}

function labelsOf(entry: Entry, agents: Map<string, Agent>): string[] {
  let name = entry.callNumber ? `#${entry.callNumber}` : entryName(entry);
  if (entry.subagentId) name = agentName(agents.get(entry.subagentId));
  if (entry.failed) name = t`${name} failed`;
  if (entry.inherited) name = t`${name} inherited`;
  const mark = entry.timing === "UNCLEAR" ? "≤" : "";
  return entry.duration === null ? [name] : [`${name}  ${mark}${duration(entry.duration)}`, name];
}

function groupOf(entries: Entry[], axis: Axis, agents: Map<string, Agent>): Group {
  const group: Group = { spans: [], laneLabels: [] };
  const startOf = ({ index }: Entry) => axis.starts[index] ?? 0;
  for (const kind of KINDS) {
    const busyUntil: number[] = [];
    for (const entry of entries.filter((each) => kindOf(each) === kind).sort((a, b) => startOf(a) - startOf(b))) {
      let lane = busyUntil.findIndex((end) => end <= startOf(entry));
      if (lane < 0) lane = Math.min(busyUntil.length, MAX_LANES[kind] - 1);
      busyUntil[lane] = Math.max(busyUntil[lane] ?? 0, axis.ends[entry.index] ?? 0);
      const span = { ...spanOf(entry, group.laneLabels.length + lane), labels: labelsOf(entry, agents) };
      if (kind === "skill") span.tone = "skill";
      if (entry.inherited) Object.assign(span, { tone: "system", failed: false });
      group.spans.push(span);
    }
    group.laneLabels.push(...busyUntil.map((_, lane) => (lane ? "" : LANE_NAMES[kind])));
  }
  return group;
}

/** By agent id. An agent with nothing timed has no group. */
export function groupsOf(entries: Entry[], axis: Axis, agents: Map<string, Agent>): Map<string, Group> {
  const byAgent = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (entry.start === null || !kindOf(entry)) continue;
    if (!byAgent.get(entry.agentId)?.push(entry)) byAgent.set(entry.agentId, [entry]);
  }
  return new Map([...byAgent].map(([agentId, own]) => [agentId, groupOf(own, axis, agents)]));
}
