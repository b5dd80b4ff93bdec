import { expect, test } from "vitest";
import { fitted, intervalParam, overlaps, parseInterval, sequenceAxis, timeAxis, zoomed } from "./axis";

const HOUR = 3_600_000;
const withBreak = [
  { start: 5000, duration: 1000 },
  { start: 6000 + HOUR, duration: 1000 },
];
const hundred = sequenceAxis(Array.from({ length: 100 }));

test("an axis without records still has a length", () => {
  expect([sequenceAxis([]).length, timeAxis([], true).length]).toEqual([1, 1]);
});

test("time is to scale unless idle time is collapsed", () => {
  expect(timeAxis(withBreak, false)).toMatchObject({ starts: [0, 1000 + HOUR], length: 2000 + HOUR });
  expect(timeAxis(withBreak, true)).toMatchObject({
    starts: [0, 1060],
    ends: [1000, 2060],
    gaps: [{ from: 1000, to: 1060, ms: HOUR }],
  });
});

test("a position on a collapsed axis gives the real time", () => {
  const { timeAt } = timeAxis(withBreak, true);
  expect([0, 1030, 1060].map((position) => timeAt?.(position))).toEqual([5000, 6000 + HOUR / 2, 6000 + HOUR]);
});

test("time is not idle while an earlier record still runs", () => {
  expect(timeAxis([...withBreak, { start: 5000, duration: HOUR }], true).gaps).toEqual([]);
});

test("a record without a time is nowhere on the axis", () => {
  const axis = timeAxis([{ start: null, duration: 5 }, ...withBreak], true);
  expect([0, 1].map((index) => overlaps(axis, index, [0, axis.length]))).toEqual([false, true]);
});

test("a view stays within the axis, and is never narrower than its grain", () => {
  expect(fitted(hundred, -5, 10)).toEqual([0, 10]);
  expect(fitted(hundred, 95, 10)).toEqual([90, 100]);
  expect(fitted(hundred, 10, 1)).toEqual([10, 14]);
  expect(fitted(hundred, 10, 100)).toBeNull();
});

test("zooming keeps the point under the pointer in place", () => {
  expect(zoomed(hundred, [20, 60], 0.5, 30)).toEqual([25, 45]);
});

test("an interval survives the address bar, and nonsense there is no interval", () => {
  expect(parseInterval(intervalParam([1.234, 5]))).toEqual([1.23, 5]);
  for (const text of [null, "", "5", "5_1", "a_b"]) expect(parseInterval(text)).toBeNull();
});
