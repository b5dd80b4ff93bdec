// What the Usage page adds up, and what it has open, as the address holds them.
import type { FullTotals, Interval, Measure, Period, SessionFilter } from "../api/generated";
import { currentUrl, oneOf, type Params, useUrl, withParams } from "../lib/url";
import { lastDay } from "../profile/calendar";
import { dayOfEnd, facetFilterOf, periodOf } from "../sessions/filters";

export interface Selection {
  filter: SessionFilter;
  period: Period;
  model: string | null;
}

export interface ViewProps {
  selection: Selection;
  totals: FullTotals;
}

/** Closes whichever row is open. */
export const CLOSED = {
  subject: null,
  unused: null,
  session: null,
  every: null,
  row: null,
  blank: null,
  cause: null,
  carried: null,
  kind: null,
};

export function selectionOf(params: URLSearchParams): Selection {
  return { filter: facetFilterOf(params), period: periodOf(params), model: params.get("model") };
}

export const filterCount = ({ filter, model }: Selection) =>
  [...Object.values(filter), model].filter((value) => value || value === false).length;

export const sessionSelection = (taskId: string): Selection => ({
  filter: { taskIds: [taskId] },
  period: {},
  model: null,
});

export const useMeasure = (): Measure => oneOf(useUrl().searchParams.get("measure"), ["TOKENS", "TIME"]) ?? "COST";

export const hrefWith = (params: Params) => withParams(currentUrl().href, params);

/** The days of a day, week or month that lie within the period in force. */
export function daysOf(start: string, every: Interval): Params {
  const params = currentUrl().searchParams;
  const [from, to, end] = [dayOfEnd(params, "from"), dayOfEnd(params, "to"), lastDay(start, every)];
  return { from: from && from >= start ? params.get("from") : start, to: to && to <= end ? params.get("to") : end };
}

/** The part of an hour that lies within the period in force. */
export function hourOf(start: string): Params {
  const { since, until } = periodOf(currentUrl().searchParams);
  const [from, to] = [new Date(start).toISOString(), new Date(Date.parse(start) + 3_600_000).toISOString()];
  return { from: since && since > from ? since : from, to: until && until < to ? until : to };
}
