// Days, weeks and months, named by their first day as YYYY-MM-DD.
import { t } from "#macro";
import type { Interval } from "../api/generated";
import { day, LOCALE } from "../lib/format";

const DAY_MS = 86_400_000;
const monthFormat = new Intl.DateTimeFormat(LOCALE, { month: "short", year: "numeric" });

export const INTERVALS: Record<Interval, string> = { DAY: t`Day`, WEEK: t`Week`, MONTH: t`Month` };

/** The number of the step that holds a day. Steps that follow each other have numbers that do. */
export function stepNumber(date: string, every: Interval): number {
  const at = new Date(date);
  if (every === "MONTH") return 12 * at.getUTCFullYear() + at.getUTCMonth();
  const days = at.getTime() / DAY_MS;
  return every === "DAY" ? days : Math.floor((days + 3) / 7); // Day 0 was a Thursday.
}

export function lastDay(start: string, every: Interval): string {
  const at = new Date(start);
  if (every === "MONTH") at.setUTCMonth(at.getUTCMonth() + 1, 0);
  if (every === "WEEK") at.setUTCDate(at.getUTCDate() + 6);
  return at.toISOString().slice(0, 10);
}

export function stepName(start: string, every: Interval): string {
  const at = `${start}T00:00`;
  if (every === "MONTH") return monthFormat.format(new Date(at));
  return every === "WEEK" ? t`Week of ${day(at)}` : day(at);
}
