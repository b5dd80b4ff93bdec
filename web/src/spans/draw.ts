import { t } from "#macro";
import { duration } from "../lib/format";
import { CANVAS_FONT, colour } from "../lib/theme";
import type { Tone } from "../ui/Badge";
import type { Axis, Interval } from "./axis";

export interface Span {
  /** The record's place in the axis. */
  index: number;
  lane: number;
  tone: Tone;
  failed: boolean;
  /** The share of it that passed before the first token. */
  waiting: number;
  /** The first that fits is written on it. */
  labels?: string[];
}

export interface Scene {
  axis: Axis;
  view: Interval;
  spans: readonly Span[];
  laneCount: number;
  laneHeight: number;
  selected?: number;
  /** What lies outside it is dimmed. */
  range?: Interval | null;
  labelGaps?: boolean;
  /** What a stretch with no spans is called. It is not known to be idle if some calls have no times. */
  gapName?: string;
}

const PADDING = 4;
const MIN_WIDTH = 2;

export const heightOf = (scene: Scene) => scene.laneCount * scene.laneHeight + 2 * PADDING;

const pixelOf = ({ view: [from, to] }: Scene, width: number, position: number) =>
  ((position - from) / (to - from)) * (width - MIN_WIDTH);

/** A span's left edge and width in pixels, cut to the canvas; nothing if it lies outside. */
function boxOf(scene: Scene, width: number, { index }: Span): [number, number] | undefined {
  const left = pixelOf(scene, width, scene.axis.starts[index] ?? Number.NaN);
  const right = pixelOf(scene, width, scene.axis.ends[index] ?? Number.NaN);
  if (!(right >= 0 && left <= width)) return undefined;
  const x = Math.max(left, 0);
  const size = Math.min(right, width) - x;
  return [x, size > 3 ? size - 1 : MIN_WIDTH];
}

/** The span under a point, or the nearest within a few pixels. */
export function spanAt(scene: Scene, width: number, x: number, y: number): Span | undefined {
  const lane = Math.floor((y - PADDING) / scene.laneHeight);
  let nearest: Span | undefined;
  let least = 5;
  for (const span of scene.spans) {
    const box = span.lane === lane && boxOf(scene, width, span);
    const distance = box ? Math.max(box[0] - x, x - box[0] - box[1], 0) : Infinity;
    if (distance <= least) [nearest, least] = [span, distance];
  }
  return nearest;
}

export function draw(canvas: HTMLCanvasElement, width: number, scene: Scene): void {
  const height = heightOf(scene);
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = CANVAS_FONT;
  pen.textBaseline = "middle";
  const at = (position: number) => pixelOf(scene, width, position);
  const fill = (name: string, alpha: number, x: number, y: number, w: number, h: number) => {
    pen.globalAlpha = alpha;
    pen.fillStyle = colour(name);
    pen.fillRect(x, y, w, h);
    pen.globalAlpha = 1;
  };

  for (const { from, to, ms, isWait } of scene.axis.gaps) {
    const gapName = isWait ? t`waiting` : (scene.gapName ?? t`idle`);
    const [left, right] = [Math.max(at(from), 0), Math.min(at(to), width)];
    if (left >= right) continue;
    fill(isWait ? "user" : "system", 0.11, left, 0, right - left, height);
    const label = [`${gapName} ${duration(ms)}`, duration(ms).split(" ")[0] ?? ""].find(
      (text) => pen.measureText(text).width + 4 < right - left,
    );
    if (!scene.labelGaps || !label) continue;
    pen.fillStyle = colour("muted");
    pen.fillText(label, (left + right - pen.measureText(label).width) / 2, height / 2);
  }

  const barHeight = scene.laneHeight - 2;
  const top = (span: Span) => PADDING + span.lane * scene.laneHeight + 1;
  const lastSliver = new Map<string, number>();
  const drawSpan = (span: Span) => {
    const box = boxOf(scene, width, span);
    if (!box) return;
    const [x, size] = box;
    const tone = span.failed ? "failure" : span.tone;
    if (size === MIN_WIDTH) {
      // A long session has many to a pixel, and one of each colour is enough.
      if (lastSliver.get(tone + span.lane) === Math.round(x)) return;
      lastSliver.set(tone + span.lane, Math.round(x));
    }
    const [start = 0, end = 0] = [scene.axis.starts[span.index], scene.axis.ends[span.index]];
    const waited = size > 3 ? Math.min(Math.max(at(start + (end - start) * span.waiting) - x, 0), size) : 0;
    const strength = span.labels ? 0.6 : 1; // Lighter under text.
    if (waited) fill(tone, 0.4 * strength, x, top(span), waited, barHeight);
    fill(tone, size > 4 ? strength : 1, x + waited, top(span), size - waited, barHeight);
    const label = size > 16 && span.labels?.find((text) => pen.measureText(text).width + 6 < size);
    if (!label) return;
    pen.fillStyle = colour("text");
    pen.fillText(label, x + 4, top(span) + barHeight / 2 + 0.5);
  };
  // Failures go on top, so that a crowded lane cannot hide one.
  for (const span of scene.spans) if (!span.failed) drawSpan(span);
  for (const span of scene.spans) if (span.failed) drawSpan(span);

  if (scene.range) {
    const [left, right] = [at(scene.range[0]), at(scene.range[1])];
    fill("page", 0.7, 0, 0, Math.max(left, 0), height);
    fill("page", 0.7, right, 0, Math.max(width - right, 0), height);
    for (const edge of [left, right]) fill("accent", 1, edge, 0, 1, height);
  }
  const selected = scene.spans.find((span) => span.index === scene.selected);
  const box = selected && boxOf(scene, width, selected);
  if (selected && box) {
    pen.strokeStyle = colour("text");
    pen.lineWidth = 1.5;
    pen.strokeRect(box[0] - 1, top(selected) - 1, box[1] + 2, barHeight + 2);
  }
}
