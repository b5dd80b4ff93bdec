import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { t } from "#macro";
import "uplot/dist/uPlot.min.css";
import { compact, count } from "../lib/format";
import { useWidth } from "../lib/hooks";
import { CANVAS_FONT, colour, useScheme } from "../lib/theme";

const HEIGHT = 200;

/** The numbers of some calls, and the size of each one's prompt. */
type Curve = [callNumbers: number[], tokens: number[]];

interface Props {
  label: string;
  names: [a: string, b: string];
  a: Curve;
  b: Curve;
}

function optionsOf(width: number, names: Props["names"]): uPlot.Options {
  const axis = { font: CANVAS_FONT, stroke: colour("muted"), ticks: { show: false } };
  const value = (_: uPlot, figure: number | null) => (figure == null ? "–" : count(figure));
  const curve = { width: 2, spanGaps: true, value };
  return {
    width,
    height: HEIGHT,
    padding: [10, 16, 0, 0],
    cursor: { y: false },
    scales: { x: { time: false }, y: { range: (_, __, max) => [0, Math.max(max, 1) * 1.04] } },
    axes: [
      {
        ...axis,
        size: 24,
        grid: { show: false },
        incrs: [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]),
        values: (_, calls) => calls.map((call) => `#${call}`),
      },
      { ...axis, size: 48, grid: { stroke: colour("line"), width: 1 }, values: (_, ticks) => ticks.map(compact) },
    ],
    series: [
      { label: t`Call`, value },
      { ...curve, label: names[0], stroke: colour("user"), dash: [6, 4] },
      { ...curve, label: names[1], stroke: colour("tool") },
    ],
  };
}

/** Two curves of prompt size, the first one dashed. */
export function Curves({ label, names, a, b }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const scheme = useScheme();
  useLayoutEffect(() => {
    if (!frame.current || !width) return;
    const plot = new uPlot(optionsOf(width, names), uPlot.join([a, b]), frame.current);
    return () => plot.destroy();
  }, [...a, ...b, width, scheme]);
  return <div ref={frame} class="curves" role="img" aria-label={label} />;
}
