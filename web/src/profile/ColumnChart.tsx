import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "#macro";
import { labelled } from "../lib/format";
import { clamp, useWidth } from "../lib/hooks";
import { type Fill, toned } from "../ui/Badge";
import { Tooltip } from "../ui/Layout";
import { axisOf } from "./columnAxis";
import "./ColumnChart.css";

const CHARACTER_PX = 7; // Of a total: the width of a digit.

export interface ChartColumn {
  /** Its place along the axis. A number that no column has is a gap. */
  slot: number;
  name: string;
  total: number;
  /** The total as text, with its mark of certainty. */
  shown: string;
  /** From the bottom. A negative one lowers the total, and is not drawn. */
  parts: { tone: Fill; value: number }[];
  details?: ComponentChildren;
}

interface Props {
  label: string;
  /** In the order of their slots. */
  columns: ChartColumn[];
  formatTick(value: number): string;
  /** What `formatTick` multiplies a value by, so that ticks are round as they are shown. */
  tickRate?: number;
  /** Slots that the axis reaches even if they are empty. */
  reach?: number[];
  /** The room that a name under the axis needs. */
  namePx?: number;
  onPick?(index: number): void;
}

/** Round values from 0 up to the first that is at least `highest`. */
function ticksUpTo(highest: number): number[] {
  if (highest <= 0) return [0];
  const power = 10 ** Math.floor(Math.log10(highest / 4));
  const step = power * ([1, 2, 5].find((factor) => 4 * factor * power >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

/** Stacked columns along an axis. Arrow keys move between them. */
export function ColumnChart({ label, columns, formatTick, tickRate = 1, reach = [], namePx = 110, onPick }: Props) {
  const plot = useRef<HTMLDivElement>(null);
  const width = useWidth(plot);
  const [focused, setFocused] = useState(0);
  const [tip, setTip] = useState<{ index: number; x: number; y: number }>();
  const axis = axisOf([...columns.map(({ slot }) => slot), ...reach]);
  const placeOf = (slot: number) => axis.places.get(slot) ?? 0;
  const along = (places: number) => `${(100 * places) / axis.length}%`;
  const slotPx = width / axis.length;
  const highest = Math.max(...columns.map(({ total }) => total));
  const ticks = ticksUpTo(highest * tickRate).map((tick) => tick / tickRate);
  const heightOf = (value: number) => `${(100 * Math.max(value, 0)) / (ticks.at(-1) || 1)}%`;
  const totalsFit = columns.every(({ shown }) => CHARACTER_PX * shown.length <= slotPx);
  const tipped = tip && columns[tip.index];

  const names: { name: string; x: number }[] = [];
  for (const { slot, name } of columns) {
    const x = clamp((placeOf(slot) + 0.5) * slotPx, 0, width - namePx / 3);
    if (x - (names.at(-1)?.x ?? -Infinity) >= namePx) names.push({ name, x });
  }

  const move = (event: KeyboardEvent, index: number) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: columns.length - 1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    plot.current?.querySelectorAll("button")[to]?.focus();
  };

  return (
    <div class="column-chart">
      <div ref={plot} class="column-plot" role="toolbar" aria-label={label} onMouseLeave={() => setTip(undefined)}>
        {ticks.map((tick) => (
          <span key={tick} class="column-tick" style={{ bottom: heightOf(tick) }} aria-hidden="true">
            <span class="figure">{formatTick(tick)}</span>
          </span>
        ))}
        {columns.map(({ slot, name, total, shown, parts }, index) => (
          <button
            key={slot}
            type="button"
            class={onPick ? "opens" : undefined}
            style={{ left: along(placeOf(slot)), width: along(1) }}
            aria-label={labelled(name, shown)}
            tabIndex={index === Math.min(focused, columns.length - 1) ? 0 : -1}
            onClick={() => onPick?.(index)}
            onKeyDown={(event) => move(event, index)}
            onMouseMove={({ clientX: x, clientY: y }) => setTip({ index, x, y })}
            onFocus={({ currentTarget }) => {
              const { right: x, top: y } = currentTarget.getBoundingClientRect();
              setFocused(index);
              if (currentTarget.matches(":focus-visible")) setTip({ index, x, y });
            }}
            onBlur={() => setTip(undefined)}
          >
            {totalsFit && <span class="figure">{shown}</span>}
            <span class="column-stack" style={{ height: heightOf(total) }}>
              {parts.map(
                ({ tone, value }, layer) =>
                  value > 0 && <span key={layer} style={{ ...toned(tone), height: `${(100 * value) / total}%` }} />,
              )}
            </span>
          </button>
        ))}
        {axis.cuts.map((cut) => (
          <span
            key={cut}
            class="column-cut"
            style={{ left: along(cut) }}
            title={t`A long time with no calls is left out`}
          />
        ))}
        {names.map(({ name, x }) => (
          <span key={x} class="column-name" style={{ left: x }} aria-hidden="true">
            {name}
          </span>
        ))}
      </div>
      {tip && tipped && (
        <Tooltip x={tip.x} y={tip.y}>
          <strong class="line">
            <span class="grow">{tipped.name}</span>
            <span class="figure">{tipped.shown}</span>
          </strong>
          {tipped.details}
        </Tooltip>
      )}
    </div>
  );
}
