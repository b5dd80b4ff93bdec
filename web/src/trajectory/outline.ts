// Every record of a trajectory in outline. Their text is fetched as they come into view.
import { useMemo } from "preact/hooks";
import { useOperation } from "../api/client";
import { type Certainty, type RecordKind, type Timing, Trajectory, type TrajectoryFilter } from "../api/generated";
import { modelName } from "../lib/format";
import { usePage } from "../session/page";
import type { Span } from "../spans/draw";
import type { Entry } from "./entry";
import { KINDS } from "./kinds";

type Answer = NonNullable<Trajectory["trajectory"]>;

export interface Outline extends Answer {
  entries: Entry[];
  byId: Map<string, Entry>;
}

export function entryName({
  kind,
  name,
  skill,
  callNumber,
}: Pick<Entry, "kind" | "name" | "skill" | "callNumber">): string {
  return kind === "MODEL_CALL" ? `#${callNumber} ${modelName(name ?? "")}` : (skill ?? name ?? "");
}

export function spanOf(entry: Entry, lane: number): Span {
  const waiting = entry.firstToken && entry.duration ? Math.min(entry.firstToken / entry.duration, 1) : 0;
  return { index: entry.index, lane, tone: KINDS[entry.kind].tone, failed: entry.failed, waiting };
}

function outlineOf(answer: Answer): Outline {
  const { series, executions } = answer;
  const entries = series.ids.map(
    (id, index): Entry => ({
      index,
      id: id as string,
      kind: series.kinds[index] as RecordKind,
      agentId: executions[series.executionIndexes[index] ?? 0]?.id ?? "",
      subagentId: executions[series.subagentIndexes[index] ?? -1]?.id,
      exchange: series.exchangeIndexes[index] ?? 0,
      callNumber: series.callNumbers[index] ?? null,
      name: series.names[index] ?? null,
      skill: series.skillNames[index] ?? null,
      start: series.startTimes[index] ?? null,
      duration: series.durationsMs[index] ?? null,
      firstToken: series.timesToFirstTokenMs[index] ?? null,
      timing: series.timings[index] as Timing | null,
      runMs: series.runTimesMs[index] ?? null,
      waitingMs: series.waitsMs[index] ?? 0,
      tokens: series.tokens[index] ?? null,
      cost: series.costs[index] ?? null,
      tokenCertainty: series.tokenCertainties[index] as Certainty | null,
      costCertainty: series.costCertainties[index] as Certainty | null,
      failed: Boolean(series.failed[index]),
      inherited: Boolean(series.inherited[index]),
      nested: Boolean(series.nested[index]),
      hasText: Boolean(series.hasText[index]),
    }),
  );
  return { ...answer, entries, byId: new Map(entries.map((entry) => [entry.id, entry])) };
}

export function useOutline(filter: TrajectoryFilter = {}, { enabled = true } = {}) {
  const { taskId, agentId } = usePage().place;
  const query = useOperation(Trajectory, { taskId, agentId, filter }, { session: taskId, keepPrevious: true, enabled });
  const answer = query.data?.trajectory;
  const data = useMemo(() => (answer ? outlineOf(answer) : undefined), [answer]);
  return { data, error: query.error, refetch: query.refetch, isPlaceholderData: query.isPlaceholderData };
}
