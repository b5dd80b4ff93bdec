// What the Usage page adds up, and what it has open, as the address holds them.
import type { FullTotals, Interval, Period, SessionFilter } from "../api/generated";
import { currentUrl, type Params, withParams } from "../lib/url";
import { lastDay } from "../profile/calendar";
import { facetFilterOf, periodOf } from "../sessions/filters";

export interface Selection {
  filter: SessionFilter;
  period: Period;
  model: string | null;
}

export interface ViewProps {
  selection: Selection;
  totals: FullTotals;
}

export const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

/** Closes whichever row is open. */
export const CLOSED = { subject: null, unused: null, session: null, every: null, row: null, blank: null, cause: null };

export function selectionOf(params: URLSearchParams): Selection {
  return { filter: facetFilterOf(params), period: periodOf(params), model: params.get("model") };
}

export const hrefWith = (params: Params) => withParams(currentUrl().href, params);

/** The days of a day, week or month that lie within the period in force. */
export function daysOf(start: string, every: Interval): Params {
  const params = currentUrl().searchParams;
  const [from, to, end] = [params.get("from"), params.get("to"), lastDay(start, every)];
  return { from: from && from > start ? from : start, to: to && to < end ? to : end };
}
