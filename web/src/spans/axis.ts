// Where each record lies along a horizontal axis: by its place in the ledger, or by the clock.
import { clamp } from "../lib/hooks";

interface Timed {
  start: number | null;
  duration: number | null;
  followsWait?: boolean;
}

interface Gap {
  from: number;
  to: number;
  ms: number;
  /** The agent was waiting for the person. */
  isWait?: boolean;
}

export interface Axis {
  length: number;
  /** By record. NaN where the log gives no time. */
  starts: number[];
  ends: number[];
  /** Idle time, which takes less room than it lasted when collapsed. */
  gaps: Gap[];
  /** The narrowest view. */
  grain: number;
  timeAt?(position: number): number;
}

export type Interval = readonly [from: number, to: number];

const IDLE_MS = 30_000;

export function sequenceAxis(records: readonly unknown[]): Axis {
  const starts = records.map((_, index) => index);
  return { length: Math.max(records.length, 1), starts, ends: starts.map((at) => at + 1), gaps: [], grain: 4 };
}

export function timeAxis(records: readonly Timed[], collapse: boolean): Axis {
  const spans = records
    .flatMap(({ start, duration }, index) => (start === null ? [] : { index, start, end: start + (duration ?? 0) }))
    .sort((a, b) => a.start - b.start);
  const origin = spans[0]?.start ?? 0;
  const idleBefore = new Map<number, number>();
  let reached = origin;
  let idle = 0;
  for (const { index, start, end } of spans) {
    if (start - reached > (records[index]?.followsWait ? 0 : IDLE_MS)) {
      idleBefore.set(index, start - reached);
      idle += start - reached;
    }
    reached = Math.max(reached, end);
  }

  const busy = Math.max(reached - origin - idle, 1000);
  const collapsedWidth = (busy * 0.15) / Math.max(idleBefore.size, 5);
  const starts = records.map(() => Number.NaN);
  const ends = [...starts];
  const gaps: Gap[] = [];
  let shift = origin;
  for (const { index, start, end } of spans) {
    const ms = idleBefore.get(index);
    if (ms) {
      const width = collapse ? Math.min(ms, collapsedWidth) : ms;
      shift += ms - width;
      gaps.push({ from: start - shift - width, to: start - shift, ms, isWait: records[index]?.followsWait });
    }
    starts[index] = start - shift;
    ends[index] = end - shift;
  }

  const timeAt = (position: number) =>
    gaps.reduce(
      (time, { from, to, ms }) => time + (ms - (to - from)) * clamp((position - from) / (to - from), 0, 1),
      origin + position,
    );
  return { length: Math.max(reached - shift, 1), starts, ends, gaps, grain: 50, timeAt };
}

/** A view of that size from there, moved and shrunk to lie within the axis. Null shows all of it. */
export function fitted(axis: Axis, from: number, size: number): Interval | null {
  const width = Math.max(size, axis.grain);
  if (width >= axis.length) return null;
  const start = clamp(from, 0, axis.length - width);
  return [start, start + width];
}

export function zoomed(axis: Axis, [from, to]: Interval, factor: number, around = (from + to) / 2): Interval | null {
  const size = Math.max((to - from) * factor, axis.grain);
  return fitted(axis, around - ((around - from) / (to - from)) * size, size);
}

export function overlaps(axis: Axis, index: number, [from, to]: Interval): boolean {
  return (axis.ends[index] ?? Number.NaN) >= from && (axis.starts[index] ?? Number.NaN) <= to;
}

export function parseInterval(text: string | null): Interval | null {
  const [from = Number.NaN, to = Number.NaN] = (text ?? "").split("_").map(Number);
  return from < to ? [from, to] : null;
}

export const intervalParam = (interval: Interval | null) =>
  interval?.map((end) => Math.round(end * 100) / 100).join("_") ?? null;
