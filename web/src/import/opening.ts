import type { Receipt } from "../api/generated";
import { createStore } from "../lib/store";
import { setParams } from "../lib/url";

/** It outlives the dialog, so that Back from one of its links shows it again. */
export const lastReceipt = createStore<Receipt | null>(null);

/** Opens the dialog for a new import. */
export function openImport(): void {
  lastReceipt.set(null);
  setParams({ import: true });
}
