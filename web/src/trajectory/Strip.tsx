import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "#macro";
import { type Store, useStore } from "../lib/store";
import { type Axis, fitted, type Interval, overlaps } from "../spans/axis";
import { Lanes } from "../spans/Lanes";
import { EntryTip } from "./EntryTip";
import { type Entry, isToolCall } from "./entry";
import { spanOf } from "./outline";

interface Props {
  entries: Entry[];
  axis: Axis;
  range: Interval | null;
  selected: Entry | undefined;
  /** The indexes of the first and last record that the ledger is showing. */
  showing: Store<Interval | null>;
  onRange(range: Interval | null): void;
  onPick(entry: Entry): void;
}

const laneOf = (entry: Entry) => (isToolCall(entry) ? 2 : Number(entry.kind === "MODEL_CALL"));

export function Strip({ entries, axis, range, selected, showing, onRange, onPick }: Props) {
  const [zoom, setZoom] = useState<Interval | null>(null);
  const view = (zoom && fitted(axis, zoom[0], zoom[1] - zoom[0])) ?? ([0, axis.length] as const);
  // A dispatch spans its subagent's own tool calls, so it goes underneath them.
  const spans = useMemo(
    () =>
      entries
        .map((entry) => spanOf(entry, laneOf(entry)))
        .sort((a, b) => Number(b.tone === "dispatch") - Number(a.tone === "dispatch")),
    [entries],
  );

  useLayoutEffect(() => {
    const start = selected && axis.starts[selected.index];
    if (!selected || start === undefined || Number.isNaN(start) || overlaps(axis, selected.index, view)) return;
    setZoom(fitted(axis, start - (view[1] - view[0]) / 2, view[1] - view[0]));
  }, [selected?.id]);

  return (
    <div class="strip">
      <div class="strip-labels" aria-hidden="true">
        <span>{t`input`}</span>
        <span>{t`model`}</span>
        <span>{t`tool`}</span>
      </div>
      <Lanes
        label={t`Every record, in three lanes: input, model and tool`}
        scene={{ axis, view, spans, laneCount: 3, laneHeight: 12, selected: selected?.index, range }}
        onView={setZoom}
        onDrag={onRange}
        onClear={() => {
          setZoom(null);
          onRange(null);
        }}
        onPick={(index) => entries[index] && onPick(entries[index])}
        describe={(index) => <EntryTip entry={entries[index]} />}
      />
      <InView {...{ showing, axis, view }} />
    </div>
  );
}

/** Underlines the part that the ledger is showing. It is not on the canvas, so that scrolling draws nothing there. */
function InView({ showing, axis, view: [from, to] }: Pick<Props, "showing" | "axis"> & { view: Interval }) {
  const shown = useStore(showing);
  const share = (position = Number.NaN) => (100 * (position - from)) / (to - from);
  const [left, right] = [share(axis.starts[shown?.[0] ?? -1]), share(axis.ends[shown?.[1] ?? -1])];
  return (
    <div class="strip-in-view">
      {right >= left && <div style={{ marginLeft: `${left}%`, width: `${right - left}%` }} />}
    </div>
  );
}
