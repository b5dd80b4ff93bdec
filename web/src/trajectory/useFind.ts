import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useOperation } from "../api/client";
import { FindRecords } from "../api/generated";
import { useUrl } from "../lib/url";
import { currentVisit } from "../lib/visit";
import { select, usePage } from "../session/page";
import type { Entry } from "./entry";
import { type Outline, useOutline } from "./outline";

interface Matches {
  found: Entry[];
  /** How many matches of a text the view leaves out. */
  hiddenCount: number;
  /** The call that a number names, if the view leaves it out. */
  hiddenCall?: Entry;
}

/** The records that hold the text, in order. "#40" finds model call 40, the current agent's first. */
function useMatches(outline: Outline | undefined, text: string) {
  const { place, agent } = usePage();
  const { taskId, agentId } = place;
  const currentAgentId = useUrl().searchParams.get("agent") ?? agent.id;
  const callNumber = Number(/^#(\d+)$/.exec(text)?.[1]);
  const asksServer = Boolean(text && !callNumber);
  const search = useOperation(FindRecords, { taskId, agentId, text }, { session: taskId, enabled: asksServer });
  const isFiltered = outline?.summary.recordCount !== outline?.summary.unfilteredCount;
  const unfiltered = useOutline({}, { enabled: Boolean(callNumber) && isFiltered });
  const everything = isFiltered ? unfiltered.data : outline;

  const matches = useMemo((): Matches | undefined => {
    if (!outline || !text) return undefined;
    if (asksServer) {
      if (!search.data) return undefined;
      const ids = new Set(search.data.trajectory?.find);
      const found = outline.entries.filter(({ id }) => ids.has(id));
      return { found, hiddenCount: ids.size - found.length };
    }
    if (!everything) return undefined;
    const isOwn = (entry: Entry) => entry.agentId === currentAgentId;
    const calls = everything.entries
      .filter((entry) => entry.callNumber === callNumber)
      .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
    const found = calls.flatMap(({ id }) => outline.byId.get(id) ?? []);
    const hiddenCall = calls[0] && !outline.byId.has(calls[0].id) ? calls[0] : undefined;
    return { found, hiddenCount: 0, hiddenCall };
  }, [outline, everything, text, search.data, currentAgentId]);
  return { matches, isCall: Boolean(callNumber), error: search.error ?? unfiltered.error };
}

export type Find = ReturnType<typeof useFind>;

/** Finds text in a trajectory, and steps through the matches. Back returns to where the find began. */
export function useFind(outline: Outline | undefined, text: string, selected: Entry | undefined) {
  const { matches, isCall, error } = useMatches(outline, text);
  const { found, hiddenCount = 0, hiddenCall }: Partial<Matches> = matches ?? {};
  const foundIds = useMemo(() => new Set(found?.map(({ id }) => id)), [found]);
  const lastStep = useRef<{ text: string; visitId: string }>();

  function nextMatch(among: Entry[], backwards: boolean, isStepping: boolean): Entry | undefined {
    if (isCall) {
      const at = isStepping && selected ? among.indexOf(selected) : -1;
      if (at >= 0) return among.at((at + (backwards ? -1 : 1)) % among.length);
      // Another agent's call must not pass for the hidden one. It takes a second step to go there.
      return hiddenCall && !isStepping ? undefined : among[0];
    }
    const from = selected?.index ?? -1;
    if (backwards) return among.findLast(({ index }) => index < from) ?? among.at(-1);
    return among.find(({ index }) => index > from) ?? among[0];
  }

  // A step may be asked for before the matches for what was typed have come.
  const [asked, setAsked] = useState<{ backwards: boolean }>();
  useLayoutEffect(() => {
    if (!asked || (text && !found)) return;
    setAsked(undefined);
    const isStepping = lastStep.current?.text === text && lastStep.current.visitId === currentVisit.get().id;
    const next = nextMatch(found ?? [], asked.backwards, isStepping);
    if (next) select(next.id, { replace: isStepping && next !== selected });
    lastStep.current = { text, visitId: currentVisit.get().id };
  }, [asked, found]);

  // A search across sessions lands on a model call when its words are in the arguments of one of its tool calls.
  useLayoutEffect(() => {
    if (!found || !selected || foundIds.has(selected.id) || !history.state?.fromSearch) return;
    history.replaceState({ ...history.state, fromSearch: false }, "");
    const inner = found.find(({ id }) => id.startsWith(`${selected.id}.`));
    if (inner) select(inner.id, { replace: true });
  }, [found, selected]);

  return { found, foundIds, hiddenCount, hiddenCall, error, step: (backwards: boolean) => setAsked({ backwards }) };
}
