// How uPlot draws prompts: a stack of bars for each call, under the window's limit and the marks of what happened.
import uPlot from "uplot";
import type { PromptSeries } from "../api/generated";
import { compact } from "../lib/format";
import { CANVAS_FONT, colour } from "../lib/theme";
import type { Fill } from "../ui/Badge";

export interface Layer {
  label: string;
  tone: Fill;
  tokens: number[];
}

interface Picture {
  series: PromptSeries;
  layers: Layer[];
  selected: number;
}

const largest = (values: readonly (number | null)[]) =>
  values.reduce<number>((most, each) => Math.max(most, each ?? 0), 0);

/** A limit far above every prompt would flatten the chart, so it is then named in the legend and not drawn. */
export const showsWindow = ({ promptTokens, contextWindows }: PromptSeries) =>
  largest(contextWindows) > 0 && largest(promptTokens) >= largest(contextWindows) * 0.3;

/** Each layer's running total, the top one first so that lower ones paint over it. What is negative hangs below. */
export function dataOf({ series, layers }: Picture): uPlot.AlignedData {
  let reached = series.turnIds.map(() => 0);
  const tops = layers.map(({ tokens }) => {
    reached = reached.map((below, index) => below + Math.max(tokens[index] ?? 0, 0));
    return reached;
  });
  const below = (layers[0]?.tokens ?? []).map((tokens) => (tokens < 0 ? tokens : null));
  return [reached.map((_, index) => index), ...tops.reverse(), below];
}

function annotate(plot: uPlot, { series, selected }: Picture): void {
  const { ctx: pen, bbox } = plot;
  const unit = uPlot.pxRatio;
  const x = (index: number) => plot.valToPos(index, "x", true);
  const y = (tokens: number) => plot.valToPos(tokens, "y", true);
  const line = (tone: string, dash: number[], points: [number, number][]) => {
    pen.strokeStyle = colour(tone);
    pen.lineWidth = unit;
    pen.setLineDash(dash.map((length) => length * unit));
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
  };
  pen.save();
  pen.beginPath();
  pen.rect(bbox.left, 0, bbox.width, bbox.top + bbox.height);
  pen.clip();
  for (const index of series.turnIds.keys()) {
    const [left, right] = [Math.round(x(index - 0.5)), Math.round(x(index + 0.5))];
    if (series.inherited[index]) {
      pen.globalAlpha = 0.6;
      pen.fillStyle = colour("page");
      pen.fillRect(left, bbox.top, right - left, bbox.height);
      pen.globalAlpha = 1;
    }
    if (series.followsCompaction[index])
      line(
        "summary",
        [3, 2],
        [
          [left, bbox.top],
          [left, y(0)],
        ],
      );
    if (series.cacheRebuildTokens[index]) {
      const tip = y(Number(plot.data[1]?.[index])) - 2 * unit;
      pen.fillStyle = colour("failure");
      pen.beginPath();
      for (const [across, up] of [
        [0, 0],
        [-4, 6],
        [4, 6],
      ] as const)
        pen.lineTo(x(index) + across * unit, tip - up * unit);
      pen.fill();
    }
  }
  if (showsWindow(series)) {
    const steps = series.contextWindows.flatMap((limit, index) =>
      limit ? [-0.5, 0.5].map((side): [number, number] => [x(index + side), y(limit)]) : [],
    );
    line("muted", [6, 4], steps);
  }
  if (selected >= 0)
    line(
      "text",
      [],
      [
        [x(selected), bbox.top],
        [x(selected), y(0)],
      ],
    );
  pen.restore();
}

/** Bars on whole pixels. uPlot's own have soft edges when narrow, through which the layers beneath would show. */
const barPaths: uPlot.Series.PathBuilder = (plot, layer, first, last) => {
  const fill = new Path2D();
  const at = (value: number, scale: "x" | "y") => Math.round(plot.valToPos(value, scale, true));
  const step = (at(last + 1, "x") - at(first, "x")) / (last + 1 - first) / uPlot.pxRatio;
  const gap = step > 5 ? Math.round(Math.max(step * 0.12, 1, step - 56) * uPlot.pxRatio) : 0;
  for (let index = first; index <= last; index++) {
    const [left, top] = [at(index - 0.5, "x"), at(plot.data[layer]?.[index] ?? 0, "y")];
    fill.rect(left + (gap >> 1), top, Math.max(at(index + 0.5, "x") - left - gap, 1), at(0, "y") - top);
  }
  return { fill };
};

export function optionsOf(picture: { readonly current: Picture }): Omit<uPlot.Options, "width" | "height"> {
  const bars = (tone: Fill): uPlot.Series => ({
    fill: colour(tone),
    width: 0,
    points: { show: false },
    paths: barPaths,
  });
  const axis = { font: CANVAS_FONT, stroke: colour("muted"), ticks: { show: false } };
  const { layers } = picture.current;
  return {
    legend: { show: false },
    padding: [10, 8, 0, 0],
    cursor: { y: false, points: { show: false }, drag: { dist: 6 } },
    scales: {
      x: {
        time: false,
        range: (_, min, max) => [
          Math.max(Math.round(min), 0) - 0.5,
          Math.min(Math.round(max), picture.current.series.turnIds.length - 1) + 0.5,
        ],
      },
      y: {
        range(_, min, max) {
          const { series } = picture.current;
          return [Math.min(min, 0), Math.max(max, showsWindow(series) ? largest(series.contextWindows) : 1) * 1.04];
        },
      },
    },
    axes: [
      {
        ...axis,
        size: 22,
        gap: 4,
        grid: { show: false },
        incrs: [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]),
        values: (_, indexes) => indexes.map((index) => `#${picture.current.series.callNumbers[index] ?? ""}`),
      },
      { ...axis, size: 44, grid: { stroke: colour("line"), width: 1 }, values: (_, ticks) => ticks.map(compact) },
    ],
    series: [{}, ...layers.map(({ tone }) => bars(tone)).reverse(), bars(layers[0]?.tone ?? "unlogged")],
    hooks: { draw: [(plot) => annotate(plot, picture.current)] },
  };
}
