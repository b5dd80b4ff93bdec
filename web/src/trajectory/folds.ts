import { toggled } from "../lib/hooks";
import { type Entry, isToolCall } from "./entry";

/** Everything is folded or nothing is, except the records named. */
interface FoldSet {
  all: boolean;
  except: string[];
}

export type FoldKind = "exchanges" | "tools";
export type Folds = Record<FoldKind, FoldSet>;

export const UNFOLDED: Folds = { exchanges: { all: false, except: [] }, tools: { all: false, except: [] } };

export interface Row {
  entry: Entry;
  /** Set on a prompt that has an exchange under it, and on a model call or a run that has tool calls. */
  heads?: FoldKind;
  folded?: boolean;
  hiddenCount: number;
  hiddenFailures: number;
}

export function toggledFold(folds: Folds, { entry, heads }: Row): Folds {
  return heads ? { ...folds, [heads]: { ...folds[heads], except: toggled(folds[heads].except, entry.id) } } : folds;
}

/** The rows that the folds leave in view. Only the prompts of `topAgentId` open exchanges. */
export function rowsOf(entries: readonly Entry[], topAgentId: string, folds: Folds | null): Row[] {
  const except = { exchanges: new Set(folds?.exchanges.except), tools: new Set(folds?.tools.except) };
  const rows: Row[] = [];
  for (const entry of entries) {
    const last = rows.at(-1);
    if (last?.folded && (last.heads === "tools" ? isToolCall(entry) : last.entry.exchange === entry.exchange)) {
      last.hiddenCount += 1;
      last.hiddenFailures += Number(entry.failed);
      continue;
    }
    const row: Row = { entry, hiddenCount: 0, hiddenFailures: 0 };
    const next = entries[entry.index + 1];
    if (folds && next) {
      if (entry.kind === "PROMPT" && entry.agentId === topAgentId && next.exchange === entry.exchange) {
        row.heads = "exchanges";
      } else if ((entry.kind === "MODEL_CALL" || entry.kind === "TOOL_RUN") && isToolCall(next)) {
        row.heads = "tools";
      }
      row.folded = row.heads && folds[row.heads].all !== except[row.heads].has(entry.id);
    }
    rows.push(row);
  }
  return rows;
}

/** The place of the row that shows a record, or that has it folded away. */
export function placeOf(rows: readonly { entry: Entry }[], entry: Entry): number {
  return Math.max(
    rows.findLastIndex((row) => row.entry.index <= entry.index),
    0,
  );
}
