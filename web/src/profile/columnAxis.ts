// Where the columns of a chart stand along its axis.

const LONGEST_WHOLE_AXIS = 40;
const CUT_GAP_WIDTH = 3;

export interface Axis {
  length: number;
  places: Map<number, number>;
  /** The middle of each gap that is drawn shorter than it is. */
  cuts: number[];
}

/** On a long axis, a gap that would take over a quarter of it is cut short, so that it does not squeeze the columns. */
export function axisOf(slots: readonly number[]): Axis {
  const sorted = [...new Set(slots)].toSorted((a, b) => a - b);
  const span = (sorted.at(-1) ?? 0) - (sorted[0] ?? 0) + 1;
  const axis: Axis = { length: 0, places: new Map(), cuts: [] };
  for (const [index, slot] of sorted.entries()) {
    const gap = slot - (sorted[index - 1] ?? slot - 1) - 1;
    const isCut = span > LONGEST_WHOLE_AXIS && gap > span / 4;
    if (isCut) axis.cuts.push(axis.length + CUT_GAP_WIDTH / 2);
    axis.length += isCut ? CUT_GAP_WIDTH : gap;
    axis.places.set(slot, axis.length++);
  }
  return axis;
}
