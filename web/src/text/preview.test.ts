import { expect, test } from "vitest";
import { markdownPreview } from "./preview";

test.each([
  ["## Result\n\n**Done.** See [the notes](notes.md).", "Result Done. See the notes."],
  ["| a | b |\n|---|:--:|\n| 1 | 2 |", "| a | b | 1 | 2 |"],
  ["**`run()`** is **cut sho", "run() is cut sho"],
  ["Call `f(**options)` now", "Call f(**options) now"],
])("markup is left out of %j", (text, shown) => expect(markdownPreview(text)).toBe(shown));

test.each(["__init__.py", "2*3*4", "2**3 and 2 ** 3", "src/**/*.ts", "issue #12"])("%j is not markup", (text) =>
  expect(markdownPreview(text)).toBe(text),
);
