// An address that holds dates also says whose days they are, so that it gives everyone the same answer.
import { currentUrl } from "./url";

const DAY_MS = 86_400_000;

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

const clockIn = (timeZone: string) =>
  new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "medium" });

/** The time zone in which days are counted. */
export function zoneInForce(params = currentUrl().searchParams): string {
  const named = params.get("tz") ?? OWN_ZONE;
  try {
    clockIn(named);
    return named;
  } catch {
    return OWN_ZONE; // Anyone can edit an address.
  }
}

/** The start of a day, or of the day so many later. Null if it is no date. */
export function midnight(day: string | null, zone: string, daysLater = 0): string | null {
  const wanted = Date.parse(`${day}T00:00Z`) + daysLater * DAY_MS;
  if (Number.isNaN(wanted)) return null;
  const clock = clockIn(zone);
  const shown = (at: number) => Date.parse(`${clock.format(at).replace(" ", "T").padStart(19, "0")}Z`);
  // On the day that clocks change, midnight has the offset of the day before or of the day after, or is skipped.
  const guesses = [wanted - DAY_MS, wanted + DAY_MS].map((near) => wanted - (shown(near) - near));
  return new Date(Math.min(...guesses.filter((at) => shown(at) >= wanted), wanted + DAY_MS)).toISOString();
}
