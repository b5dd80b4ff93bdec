// The names of the agents whose logs can be read, as the server gives them.
import { SETTLED, useOperation } from "../api/client";
import { Sources } from "../api/generated";
import { activeLanguage } from "../i18n/runtime";

const useSources = () => useOperation(Sources, {}, { session: SETTLED }).data?.sources;

/** Returns a function that names a source. Until the server has answered, it gives the API's own value. */
export function useSourceName(): (source: string) => string {
  const sources = useSources();
  return (source) => sources?.find((each) => each.source === source)?.displayName ?? source;
}

/** Every agent's name, as in "A, B or C". */
export function useAnySourceName(): string {
  const names = useSources()?.map(({ displayName }) => displayName) ?? [];
  return new Intl.ListFormat(activeLanguage() === "zh" ? "zh-CN" : "en-GB", { type: "disjunction" }).format(names);
}
