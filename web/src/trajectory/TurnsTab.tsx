import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { plural, t } from "#macro";
import { WithInspector } from "../inspector/WithInspector";
import { count } from "../lib/format";
import { lazy } from "../lib/lazy";
import { useRemembered } from "../lib/memory";
import { createStore } from "../lib/store";
import { setParams, useUrl } from "../lib/url";
import { select, usePage } from "../session/page";
import { type Interval, intervalParam, overlaps, parseInterval, sequenceAxis, timeAxis } from "../spans/axis";
import { Button, Filters, Segments, Toggle } from "../ui/Controls";
import { Empty, Pending } from "../ui/States";
import type { Entry } from "./entry";
import { FindBar, HiddenMatches } from "./FindBar";
import { AgentFilter, CLEARED, filterOf, RecordFilters } from "./filters";
import { type FoldKind, UNFOLDED } from "./folds";
import { Ledger } from "./Ledger";
import { useOutline } from "./outline";
import { Strip } from "./Strip";
import { useFind } from "./useFind";
import "./trajectory.css";

const Chat = lazy(() => import("./Chat").then((module) => module.Chat));
const NO_ENTRIES: Entry[] = [];

/** Chat shows one agent. When it is asked for another agent's record, it turns to that agent. */
function useAgentOfRecord(absentId: string | null): void {
  const { agent } = usePage();
  const owner = useOutline({}, { enabled: absentId !== null }).data?.byId.get(absentId ?? "")?.agentId;
  useLayoutEffect(() => {
    if (owner) setParams({ agent: owner !== agent.id && owner }, { replace: true });
  }, [owner]);
}

export function TurnsTab() {
  const { agent, memoryKey } = usePage();
  const params = useUrl().searchParams;
  const chat = params.get("mode") === "chat";
  const byTime = params.get("scale") === "time";
  const find = params.get("find") ?? "";
  const filter = chat ? { executionId: params.get("agent") ?? agent.id } : filterOf(params);
  const filterCount = chat ? Number(params.has("agent")) : Object.keys(filter).length;
  const query = useOutline(filter);
  const outline = query.data;
  const entries = outline?.entries ?? NO_ENTRIES;
  const selected = outline?.byId.get(params.get("record") ?? "");
  // What the outline on screen answers, which lags behind the address.
  const [answered] = useState({ filterKey: "", chat, isStale: false });
  answered.isStale = query.isPlaceholderData;
  if (!answered.isStale) Object.assign(answered, { filterKey: JSON.stringify(filter), chat });

  useAgentOfRecord(chat && outline && !answered.isStale && !selected ? params.get("record") : null);

  const [folds, setFolds] = useRemembered(memoryKey, "folds", UNFOLDED);
  const foldable = Object.keys(filter).every((name) => name === "executionId");
  const foldAll = (kind: FoldKind) => (all: boolean) => setFolds({ ...folds, [kind]: { all, except: [] } });

  const axis = useMemo(() => (byTime ? timeAxis(entries, true) : sequenceAxis(entries)), [entries, byTime]);
  const range = parseInterval(params.get("range"));
  const [showing] = useState(() => createStore<Interval | null>(null));
  const [jumpTo, setJumpTo] = useState<Entry>();
  const setRange = (chosen: Interval | null) => {
    setParams({ range: intervalParam(chosen) });
    setJumpTo(chosen ? entries.find((entry) => overlaps(axis, entry.index, chosen)) : undefined);
  };

  const finding = useFind(answered.isStale ? undefined : outline, find.trim(), selected);

  const records = plural(outline?.summary.unfilteredCount ?? 0, { one: "# record", other: "# records" });

  return (
    <div class="view">
      <div class="toolbar">
        <Segments
          label={t`Mode`}
          options={{ trajectory: t`Trajectory`, chat: t`Chat` }}
          value={chat ? "chat" : "trajectory"}
          onChange={(mode) => setParams({ mode: mode === "chat" && mode }, { resume: true })}
        />
        <Filters active={filterCount}>
          {!chat && (
            <>
              <Segments
                label={t`Scale of the strip`}
                options={{ sequence: t`Sequence`, time: t`Duration` }}
                value={byTime ? "time" : "sequence"}
                onChange={(scale) => setParams({ scale: scale === "time" && scale, range: null })}
              />
              <Toggle value={folds.exchanges.all} onChange={foldAll("exchanges")} disabled={!foldable}>
                {t`Fold exchanges`}
              </Toggle>
              <Toggle value={folds.tools.all} onChange={foldAll("tools")} disabled={!foldable}>
                {t`Fold tools`}
              </Toggle>
              <span class="divider from-medium" />
            </>
          )}
          <AgentFilter agentIds={outline?.executions.map(({ id }) => id) ?? []} />
          {!chat && <RecordFilters toolNames={outline?.summary.toolNames ?? []} />}
          {!chat && (filterCount > 0 || range) && (
            <Button kind="quiet" onClick={() => setParams(CLEARED)}>
              {t`Clear`}
            </Button>
          )}
        </Filters>
        <span class="grow from-medium" />
        <FindBar text={find} find={finding} selected={selected} />
      </div>
      <HiddenMatches find={finding} chat={chat} />
      {!chat && entries.length > 0 && (
        <Strip
          key={byTime}
          {...{ entries, axis, range, selected, showing }}
          onRange={setRange}
          onPick={({ id }) => select(id)}
        />
      )}
      <WithInspector entry={selected}>
        {!outline || answered.chat !== chat ? (
          <Pending query={query} />
        ) : entries.length === 0 ? (
          <Empty title={filterCount ? t`No record matches these filters` : t`The log has no turns`}>
            {filterCount > 0 && <Button onClick={() => setParams(CLEARED)}>{t`Clear filters`}</Button>}
          </Empty>
        ) : chat ? (
          <Chat {...{ outline, selected, find, answered }} found={finding.foundIds} />
        ) : (
          <Ledger
            {...{ outline, selected, find, jumpTo, showing, answered }}
            folds={foldable ? folds : null}
            onFolds={setFolds}
            found={finding.foundIds}
            isDimmed={({ index }) => range !== null && !overlaps(axis, index, range)}
          />
        )}
      </WithInspector>
      {outline && !chat && (
        <p class="pager figures" role="status" aria-live="off">
          <span>{filterCount > 0 ? t`${count(outline.summary.recordCount)} of ${records}` : records}</span>
          <span>{plural(outline.summary.modelCallCount, { one: "# model call", other: "# model calls" })}</span>
          <span>{plural(outline.summary.toolCallCount, { one: "# tool call", other: "# tool calls" })}</span>
          {outline.summary.failureCount > 0 && (
            <span class="failed">{t`${count(outline.summary.failureCount)} failed`}</span>
          )}
          {outline.summary.inheritedCount > 0 && <span>{t`${count(outline.summary.inheritedCount)} inherited`}</span>}
        </p>
      )}
    </div>
  );
}
