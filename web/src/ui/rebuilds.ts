import { t } from "#macro";
import type { CacheRebuildPlace, RebuildFacts } from "../api/generated";
import { words } from "../lib/words";
import { labelName } from "../wording/names";
import { REBUILD_CAUSES } from "./labels";

const PLACES: Record<CacheRebuildPlace, string> = {
  TOOLS: t`from the tools on`,
  STARTUP: t`from start-up on`,
  EARLIER_HISTORY: t`from history that the log lacks`,
  MESSAGE: t`from a message on`,
};

/** The cause, and how it is known. */
export function rebuildCause({ cause, isInferred }: Pick<RebuildFacts, "cause" | "isInferred">): string {
  if (cause === "UNKNOWN") return t`unknown cause`;
  const reason = REBUILD_CAUSES[cause];
  return isInferred ? t`${reason} (inferred)` : t`${reason} (the provider's reason)`;
}

/** Where the part that was paid for again begins. */
export function rebuildPlace({ place, message }: RebuildFacts): string | null {
  if (!message) return place && PLACES[place];
  const call = message.firstCall?.callNumber;
  const name = [labelName(message), words(message.category)].filter(Boolean).join(" ");
  return call ? t`from the ${name} message first sent in #${call}` : t`from the ${name} message`;
}
