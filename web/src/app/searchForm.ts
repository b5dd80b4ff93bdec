// What was last searched for, and whether the search is open. Both come back with the entry of history that had them.
import type { SearchRole } from "../api/generated";
import { createStore } from "../lib/store";

export interface SearchForm {
  text: string;
  order: "BEST_MATCH" | "NEWEST";
  /** The session that the search is kept to. */
  taskId?: string;
  repository?: string;
  role?: SearchRole;
  from: string;
  to: string;
}

export const searchForm = createStore<SearchForm>({ text: "", order: "BEST_MATCH", from: "", to: "" });
export const searchIsOpen = createStore(false);

/** With a form, going back to the current entry of history opens that search again. */
export function keepInHistory(search: SearchForm | undefined): void {
  history.replaceState({ ...history.state, search }, "");
}

function restore(): void {
  const kept: SearchForm | undefined = history.state?.search;
  if (kept) searchForm.set(kept);
  searchIsOpen.set(Boolean(kept));
}

addEventListener("popstate", restore);
restore();
