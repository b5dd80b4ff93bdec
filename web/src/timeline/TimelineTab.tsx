import { useMemo } from "preact/hooks";
import { t } from "#macro";
import { useOperation } from "../api/client";
import { TimeSpent } from "../api/generated";
import { WithInspector } from "../inspector/WithInspector";
import { clamp, useKeys } from "../lib/hooks";
import { setParams, useUrl } from "../lib/url";
import { TitleBadge } from "../session/agents";
import { agentDetail, agentHref, select, subtreeOf, usePage } from "../session/page";
import { Sheet } from "../session/Sheet";
import { timeShares } from "../session/time";
import { fitted, type Interval, intervalParam, overlaps, parseInterval, timeAxis, zoomed } from "../spans/axis";
import { Lanes } from "../spans/Lanes";
import { EntryTip } from "../trajectory/EntryTip";
import { type Outline, useOutline } from "../trajectory/outline";
import { Swatch } from "../ui/Badge";
import { Button, IconButton, Toggle } from "../ui/Controls";
import { Empty, Loaded } from "../ui/States";
import { TotalCost } from "../ui/totals";
import { Duration } from "../ui/Values";
import { groupsOf, kindOf, whileRunning } from "./groups";
import { Longest } from "./Longest";
import { Ruler } from "./Ruler";
import "./timeline.css";

/** A few lanes grow to share half of the window. */
const laneHeightFor = (laneCount: number) => clamp(Math.floor(innerHeight / 2 / laneCount), 18, 56);

const setZoom = (view: Interval | null) => setParams({ view: intervalParam(view) }, { replace: true });

export function TimelineTab() {
  return <Loaded query={useOutline()}>{(outline) => <Timeline outline={outline} />}</Loaded>;
}

function Timeline({ outline: { entries: all, byId } }: { outline: Outline }) {
  const { place, agent, agents } = usePage();
  const params = useUrl().searchParams;
  const collapse = !params.has("idle");
  const selected = byId.get(params.get("record") ?? "");
  const hasInherited = all.some((entry) => entry.inherited);
  const showInherited = params.has("inherited") || all.every((entry) => entry.inherited);
  // An entry with no start is not drawn, and the others keep their indexes.
  const entries = useMemo(
    () => all.map((entry) => (entry.inherited && !showInherited ? { ...entry, start: null } : whileRunning(entry))),
    [all, showInherited],
  );
  const axis = useMemo(() => timeAxis(entries, collapse), [entries, collapse]);
  const groups = useMemo(() => groupsOf(entries, axis, agents), [entries, axis, agents]);
  const spent = useOperation(TimeSpent, { agentId: agent.id }, { session: place.taskId }).data?.execution
    ?.timeBreakdown;
  const zoom = parseInterval(params.get("view"));
  const view = (zoom && fitted(axis, zoom[0], zoom[1] - zoom[0])) ?? ([0, axis.length] as const);
  const size = view[1] - view[0];

  const zoomBy = (factor: number) => () => setZoom(zoomed(axis, view, factor));
  const pan = (share: number) => () => setZoom(fitted(axis, view[0] + size * share, size));
  const step = (by: 1 | -1) => () => {
    const drawn = entries.filter((entry) => entry.start !== null && kindOf(entry));
    const next = selected
      ? drawn[drawn.findIndex(({ id }) => id === selected.id) + by]
      : drawn.find(({ index }) => overlaps(axis, index, view));
    if (!next) return;
    select(next.id, { replace: true });
    if (!overlaps(axis, next.index, view)) setZoom(fitted(axis, (axis.starts[next.index] ?? 0) - size / 2, size));
  };
  useKeys({
    "+": zoomBy(0.5),
    "=": zoomBy(0.5),
    "-": zoomBy(2),
    0: () => setZoom(null),
    ArrowLeft: pan(-0.2),
    ArrowRight: pan(0.2),
    j: step(1),
    k: step(-1),
  });

  if (!groups.size)
    return <Empty title={t`Nothing to draw`}>{t`This log has no timed prompts, calls or tools.`}</Empty>;
  const laneHeight = laneHeightFor([...groups.values()].reduce((sum, { laneLabels }) => sum + laneLabels.length, 0));
  return (
    <>
      <div class="toolbar">
        <Toggle value={collapse} onChange={(on) => setParams({ idle: !on, view: null })}>
          {t`Collapse idle time`}
        </Toggle>
        {hasInherited && (
          <Toggle value={showInherited} onChange={(on) => setParams({ inherited: on, view: null })}>
            {t`Show inherited work, in grey`}
          </Toggle>
        )}
        <IconButton icon="minus" label={t`Zoom out`} disabled={!zoom} onClick={zoomBy(2)} />
        <IconButton icon="plus" label={t`Zoom in`} onClick={zoomBy(0.5)} />
        <Button disabled={!zoom} onClick={() => setZoom(null)}>
          {t`Fit`}
        </Button>
        <span class="grow muted timeline-hint">
          <span class="from-wide">{t`Drag to zoom, right-drag to pan, right-click to fit.`}</span>
        </span>
        {spent && (
          <p class="figures">
            {timeShares(spent).map(({ label, tone, shown }) => (
              <span key={label}>
                <Swatch tone={tone} /> {label} {shown}
              </span>
            ))}
          </p>
        )}
      </div>
      <WithInspector entry={selected}>
        <Sheet tab="timeline" class="timeline">
          <Ruler axis={axis} view={view} />
          {subtreeOf(agent).map((each) => {
            const group = groups.get(each.id);
            return (
              group && (
                <section key={each.id} class="timeline-group">
                  <a class="timeline-agent" href={agentHref(place, each)}>
                    <TitleBadge agent={each} />
                    <span class="clip">{agentDetail(each)}</span>
                    <span class="figures">
                      <Duration value={each.durationMs} terse />
                      <TotalCost totals={each.totals} terse />
                    </span>
                  </a>
                  <div class="lane-labels" style={{ "--lane": `${laneHeight}px` }} aria-hidden="true">
                    {group.laneLabels.map((label, lane) => (
                      <span key={lane}>{label}</span>
                    ))}
                  </div>
                  <Lanes
                    label={each.name === null ? t`The spans of the main agent` : t`The spans of ${each.name}`}
                    scene={{
                      axis,
                      view,
                      spans: group.spans,
                      laneCount: group.laneLabels.length,
                      laneHeight,
                      selected: selected?.index,
                      labelGaps: each === agent,
                      gapName: spent?.parts.some(({ activity }) => activity === "UNKNOWN") ? t`gap` : t`idle`,
                    }}
                    wheelScrolls
                    onView={setZoom}
                    onDrag={([from, to]) => setZoom(fitted(axis, from, to - from))}
                    onClear={() => setZoom(null)}
                    onPick={(index) => select(entries[index]?.id ?? null)}
                    describe={(index) => <EntryTip entry={entries[index]} />}
                  />
                </section>
              )
            );
          })}
          <Longest
            entries={entries.filter((entry) => kindOf(entry) && overlaps(axis, entry.index, view))}
            selectedId={selected?.id}
          />
        </Sheet>
      </WithInspector>
    </>
  );
}
