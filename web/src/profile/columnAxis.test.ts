import { expect, test } from "vitest";
import { axisOf } from "./columnAxis";

test("the quiet days of a month keep their room", () => {
  const { length, places, cuts } = axisOf([100, 130, 102]);
  expect([length, places.get(102), cuts]).toEqual([31, 2, []]);
});

test("one far-off date does not squeeze the rest", () => {
  const { length, places, cuts } = axisOf([0, 2000, 2002]);
  expect([length, places.get(2000), cuts]).toEqual([7, 4, [2.5]]);
});
