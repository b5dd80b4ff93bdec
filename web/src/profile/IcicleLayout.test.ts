import { expect, test } from "vitest";
import type { IcicleNode } from "../api/generated";
import { layOut, listedParts } from "./IcicleLayout";

function listed(...rows: [name: string, level: number, share: number][]): string[] {
  const nodes = rows.map(([name, level, share]) => ({ name, level, share }) as IcicleNode);
  return listedParts(layOut(nodes)).map(({ name }) => name);
}

test("a negative kind is listed once, without its subject", () => {
  const names = listed(["all", 0, 1], ["FILE", 1, 1.1], ["UNEXPLAINED", 1, -0.1], ["unexplained", 2, -0.1]);
  expect(names).toEqual(["FILE", "UNEXPLAINED"]);
});

test("a negative subject of a positive kind is listed, since it has no bar", () => {
  const names = listed(["all", 0, 1], ["FILE", 1, 0.8], ["UNEXPLAINED", 1, 0.2], ["new", 2, 0.3], ["rest", 2, -0.1]);
  expect(names).toEqual(["FILE", "UNEXPLAINED", "rest"]);
});
