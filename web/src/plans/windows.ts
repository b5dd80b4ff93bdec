// What a window is called, and the address of its profile.
import { plural, t } from "#macro";
import type { PlanRow } from "../api/generated";
import { withParams } from "../lib/url";
import { useSourceName } from "../ui/sources";
import { hrefWith } from "../usage/selection";

/** Agents report whole percentages. */
export const used = (percent: number) => `${Math.floor(percent)}%`;

function lengthName(minutes: number): string {
  if (minutes % 1440 === 0) return plural(minutes / 1440, { one: "# day", other: "# days" });
  if (minutes % 60 === 0) return plural(minutes / 60, { one: "# hour", other: "# hours" });
  return t`${minutes} minutes`;
}

type Named = Pick<PlanRow, "source" | "user"> & Partial<Pick<PlanRow, "lengthMinutes" | "allowance">>;

/** Of a window, or of a refusal that names none. */
export function usePlanName(): (named: Named) => string {
  const sourceName = useSourceName();
  return ({ source, user, lengthMinutes, allowance }) =>
    [sourceName(source), user, lengthMinutes && lengthName(lengthMinutes), allowance].filter(Boolean).join(" · ");
}

/** It keeps none of the filters in force, since a window holds all that its user did with that agent. */
export const windowHref = ({ id, source, user, startsAt, endsAt }: PlanRow, storeHasUsers: boolean) =>
  withParams("/usage", { window: id, from: startsAt, to: endsAt, source, user, unnamed: storeHasUsers && !user });

export const leavingHref = () =>
  hrefWith({ plans: true, window: null, from: null, to: null, source: null, user: null, unnamed: null });
