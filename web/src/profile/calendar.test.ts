import { expect, test } from "vitest";
import { lastDay, stepNumber } from "./calendar";

test("a week runs from Monday to Sunday", () => {
  const monday = stepNumber("2026-03-02", "WEEK");
  expect(["2026-03-01", "2026-03-08", "2026-03-09"].map((day) => stepNumber(day, "WEEK") - monday)).toEqual([-1, 0, 1]);
  expect(lastDay("2026-03-02", "WEEK")).toBe("2026-03-08");
});

test("months follow each other across a year's end, and know their length", () => {
  expect(stepNumber("2027-01-01", "MONTH") - stepNumber("2026-12-31", "MONTH")).toBe(1);
  expect(lastDay("2028-02-01", "MONTH")).toBe("2028-02-29");
});
