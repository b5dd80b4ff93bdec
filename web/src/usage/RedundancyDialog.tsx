import { t } from "#macro";
import { usePages } from "../api/client";
import { type RedundancyReason, UsageRedundantSessions } from "../api/generated";
import { CARRIED } from "../profile/Explanation";
import { measureOf } from "../profile/Measure";
import { RowDialog } from "./RowDialog";
import type { ViewProps } from "./selection";

/** The sessions that carried text for nothing new. */
export function RedundancyDialog({ reason, selection, totals }: ViewProps & { reason: RedundancyReason }) {
  const pages = usePages(UsageRedundantSessions, { ...selection, reason }, ({ profile }) => profile.row.sessions);
  const total = pages.firstResult?.profile.row;
  if (!total) return null;
  return (
    <RowDialog
      title={CARRIED[reason]}
      labels={{ cost: t`Carrying cost`, count: t`All their calls` }}
      measure={measureOf(totals, "prompts")}
      tab="context"
      {...{ total, pages }}
    />
  );
}
