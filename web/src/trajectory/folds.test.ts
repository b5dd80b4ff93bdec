import { expect, test } from "vitest";
import type { Entry } from "./entry";
import { type Folds, placeOf, type Row, rowsOf, toggledFold, UNFOLDED } from "./folds";

const entries = [
  { id: "prompt", kind: "PROMPT", exchange: 1 },
  { id: "call", kind: "MODEL_CALL", exchange: 1 },
  { id: "read", kind: "TOOL", exchange: 1 },
  { id: "bash", kind: "TOOL", exchange: 1, failed: true },
  { id: "answer", kind: "MODEL_CALL", exchange: 1 },
  { id: "unanswered", kind: "PROMPT", exchange: 2 },
].map((entry, index) => ({ agentId: "main", failed: false, index, ...entry }) as Entry);

const ALL = { all: true, except: [] };
const rows = (folds: Folds | null) => rowsOf(entries, "main", folds);
const shown = (folds: Folds | null) => rows(folds).map(({ entry }) => entry.id);

test("only a record with something under it can be folded", () => {
  expect(rows(UNFOLDED).map(({ heads }) => heads ?? "")).toEqual(["exchanges", "tools", "", "", "", ""]);
  expect(rows(null).filter(({ heads }) => heads)).toEqual([]);
  expect(rowsOf(entries, "another", UNFOLDED)[0]?.heads).toBeUndefined();
});

test("a folded call counts the tool calls and failures that it hides", () => {
  const folds = { ...UNFOLDED, tools: ALL };
  expect(shown(folds)).toEqual(["prompt", "call", "answer", "unanswered"]);
  expect(rows(folds)[1]).toMatchObject({ hiddenCount: 2, hiddenFailures: 1 });
});

test("a folded exchange hides everything up to the next one", () => {
  const folds = { exchanges: ALL, tools: ALL };
  expect(shown(folds)).toEqual(["prompt", "unanswered"]);
  expect(rows(folds)[0]).toMatchObject({ hiddenCount: 4, hiddenFailures: 1 });
});

test("toggling folds one row, and toggling again opens it", () => {
  const call = rows(UNFOLDED)[1] as Row;
  const folded = toggledFold(UNFOLDED, call);
  expect(shown(folded)).toEqual(["prompt", "call", "answer", "unanswered"]);
  expect(toggledFold(folded, call)).toEqual(UNFOLDED);
});

test("tools that ran without a model call fold too, nested ones included", () => {
  const run = [{ kind: "TOOL_RUN" }, { kind: "TOOL" }, { kind: "TOOL", nested: true }].map(
    (entry, index) => ({ id: String(index), failed: false, index, ...entry }) as Entry,
  );
  expect(rowsOf(run, "main", { ...UNFOLDED, tools: ALL })).toMatchObject([{ heads: "tools", hiddenCount: 2 }]);
});

test("a hidden record is found at the row that hides it", () => {
  const folded = rows({ ...UNFOLDED, tools: ALL });
  expect(entries.map((entry) => placeOf(folded, entry))).toEqual([0, 1, 1, 1, 2, 3]);
});
