import type { CacheRebuildPlace, RebuildFacts } from "../api/generated";
import { words } from "../lib/format";
import { REBUILD_CAUSES } from "./labels";

const PLACES: Record<CacheRebuildPlace, string> = {
  TOOLS: "from the tools on",
  STARTUP: "from start-up on",
  EARLIER_HISTORY: "from history that the log lacks",
  MESSAGE: "from a message on",
};

/** The cause, and how it is known. */
export function rebuildCause({ cause, isInferred }: Pick<RebuildFacts, "cause" | "isInferred">): string {
  if (cause === "UNKNOWN") return "unknown cause";
  return `${REBUILD_CAUSES[cause]} (${isInferred ? "inferred" : "the provider's reason"})`;
}

/** Where the part that was paid for again begins. Null for a session that is not analysed yet. */
export function rebuildPlace({ place, message }: RebuildFacts): string | null {
  if (!message) return place && PLACES[place];
  const call = message.firstCall?.callNumber;
  const name = [message.label, words(message.category)].filter(Boolean).join(" ");
  return `from the ${name} message${call ? ` first sent in #${call}` : ""}`;
}
