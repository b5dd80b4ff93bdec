import { t } from "#macro";
import { activeLanguage } from "../i18n/runtime";
import { currency } from "./currency";

/** For dates and names. An English page keeps the browser's own English, if it has one. */
export const LOCALE =
  activeLanguage() === "zh" ? "zh-CN" : (globalThis.navigator?.languages?.find((tag) => /^en\b/.test(tag)) ?? "en-US");

export const UNKNOWN = t`not logged`;

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

const money = (options: Intl.NumberFormatOptions) =>
  new Intl.NumberFormat(currency.code === "USD" ? "en-US" : activeLanguage(), {
    style: "currency",
    currency: currency.code,
    ...options,
  });
const cents = money({ minimumFractionDigits: 2 });
const mills = money({ minimumFractionDigits: 3 });
const fourPlaces = money({ minimumFractionDigits: 4 });
const tiny = money({ maximumSignificantDigits: 1 });
const fine = money({ maximumFractionDigits: 6 });

export const currencySign = cents.formatToParts(0).find(({ type }) => type === "currency")?.value ?? currency.code;
export const currencyName = (code: string) => new Intl.DisplayNames(LOCALE, { type: "currency" }).of(code) ?? "";

export const count = (value: number) => whole.format(value);
export const compact = (value: number) => short.format(value).replace("K", "k");

// These take US dollars, and write them in the display currency.
export const exactDollars = (usd: number) => fine.format(usd * currency.rate);

/** With enough places to show a difference of one percent. */
export function preciseDollars(usd: number): string {
  const value = usd * currency.rate;
  return (value >= 1 ? cents : fourPlaces).format(value);
}

/** For an axis, where a whole amount needs no cents. */
export function briefDollars(usd: number): string {
  // A tick is a round amount divided by the rate, and multiplying does not always give it back exactly.
  const value = Number((usd * currency.rate).toPrecision(12));
  return Number.isInteger(value) || value >= 1000 ? currencySign + compact(value) : dollars(usd);
}

export function dollars(usd: number): string {
  const value = usd * currency.rate;
  const size = Math.abs(value);
  if (size === 0 || size >= 0.0995) return cents.format(value);
  return size < 0.001 ? tiny.format(value) : mills.format(value);
}

export function duration(ms: number): string {
  const two = (value: number) => String(value).padStart(2, "0");
  if (ms < 999.5) return t`${Math.round(ms)}ms`;
  if (ms < 59_950) return t`${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return t`${Math.floor(seconds / 60)}m ${two(seconds % 60)}s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 24 * 60) return t`${Math.floor(minutes / 60)}h ${two(minutes % 60)}m`;
  const hours = Math.round(minutes / 60);
  return t`${Math.floor(hours / 24)}d ${two(hours % 24)}h`;
}

/** For an axis, whose ticks are round numbers of minutes. */
export const briefDuration = (ms: number) => (ms && ms < 59_950 ? duration(ms) : t`${compact(ms / 60_000)}m`);

export function percent(value: number): string {
  if (value > 0 && value < 0.1) return "<0.1%";
  if (value > 99.9 && value < 100) return ">99.9%";
  return `${value.toFixed(value !== 0 && (Math.abs(value) < 10 || (value > 99 && value < 100)) ? 1 : 0)}%`;
}

export const bytes = (value: number) => `${compact(value).replace("B", "G").replace(/\D?$/, " $&")}B`;

const formats = {
  clock: new Intl.DateTimeFormat(LOCALE, { timeStyle: "medium", hourCycle: "h23" }),
  fineClock: new Intl.DateTimeFormat(LOCALE, {
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
    hourCycle: "h23",
  }),
  minute: new Intl.DateTimeFormat(LOCALE, { timeStyle: "short", hourCycle: "h23" }),
  day: new Intl.DateTimeFormat(LOCALE, { month: "short", day: "numeric" }),
  date: new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium" }),
  exact: new Intl.DateTimeFormat(LOCALE, { dateStyle: "full", timeStyle: "long", hourCycle: "h23" }),
};

type Instant = string | number;

export const clock = (at: Instant) => formats.clock.format(new Date(at));
export const fineClock = (at: Instant) => formats.fineClock.format(new Date(at));
export const exactTime = (at: Instant) => formats.exact.format(new Date(at));

export const minute = (at: Instant) => formats.minute.format(new Date(at));

/** The year is left out when it is that of `since`. */
export function day(at: Instant, since: Instant = Date.now()): string {
  const date = new Date(at);
  return formats[date.getFullYear() === new Date(since).getFullYear() ? "day" : "date"].format(date);
}

interface Span {
  startTime: string | null;
  endTime: string | null;
}

export const spansDays = ({ startTime, endTime }: Span) =>
  Boolean(startTime && endTime && day(startTime) !== day(endTime));

/** The way to give a time within a span: with its date if the time of day alone could mean several. */
export function clockFor(span: Span): (at: Instant) => string {
  return spansDays(span) ? (at) => `${day(at, at)} ${clock(at)}` : clock;
}

/** The day is left out when it is that of `since`. */
export function dateTime(at: Instant, since?: Instant | null): string {
  const sameDay = since && new Date(since).toDateString() === new Date(at).toDateString();
  return sameDay ? minute(at) : `${day(at, since ?? undefined)} ${minute(at)}`;
}

const PUNCTUATION =
  activeLanguage() === "zh" ? { item: "、", clause: "，", colon: "：" } : { item: ", ", clause: ", ", colon: ": " };

/** Names in a row. Chinese has one comma for these, and another for clauses. */
export const listed = (names: readonly string[]) => names.join(PUNCTUATION.item);
export const clauses = (parts: readonly unknown[]) => parts.filter(Boolean).join(PUNCTUATION.clause);
export const labelled = (label: string, value: string) => label + PUNCTUATION.colon + value;

export const modelName = (model: string) => model.replace(/^claude-/, "").replace(/-20\d{6}$/, "");
export const folderName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The start of an id, long enough that none of the others has it. */
export function shortId(id: string, others: readonly string[] = []): string {
  // A UUID of version 7 begins with a time, so its first 8 digits are those of any other from the same minute.
  let length = id[8] === "-" ? (id[14] === "7" ? 13 : 8) : 12;
  while (length < id.length && others.some((other) => other !== id && other.startsWith(id.slice(0, length))))
    length += 1;
  return id.slice(0, length);
}

const endingsOf = (path: string) =>
  path
    .split(/[\\/]/)
    .filter(Boolean)
    .map((_, index, parts) => parts.slice(-1 - index).join("/"));

/** Names each of some folders by its shortest ending that no other has, and that is not just a number. */
export function folderNames(paths: readonly string[]): (path: string) => string {
  const uses = new Map<string, number>();
  for (const ending of [...new Set(paths)].flatMap(endingsOf)) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return (path) => endingsOf(path).find((ending) => /\D/.test(ending) && (uses.get(ending) ?? 1) === 1) ?? path;
}
