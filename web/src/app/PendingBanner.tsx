import { useRef } from "preact/hooks";
import { plural, Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { PendingSessions } from "../api/generated";
import "./pending-banner.css";

/** Says how many sessions from an earlier release still wait for today's analysis. */
export function PendingBanner() {
  const pending = useOperation(PendingSessions, {}).data?.profile.pendingSessionCount ?? 0;
  const most = useRef(0); // Progress counts from when this page was opened.
  most.current = pending && Math.max(most.current, pending);
  if (!pending) return null;
  return (
    <div class="pending-banner" role="status">
      <strong>
        {t`${plural(pending, { one: "# session is", other: "# sessions are" })} waiting to be analysed again.`}
      </strong>
      <progress aria-label={t`Sessions analysed`} max={most.current} value={most.current - pending} />
      <span>
        <Trans>
          Totals include them, and their cost shows as unexplained until then. If this does not move, run{" "}
          <code>turnlens reanalyse</code>.
        </Trans>
      </span>
    </div>
  );
}
