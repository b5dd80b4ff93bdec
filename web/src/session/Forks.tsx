import { Trans, t } from "#macro";
import { placeHref } from "../lib/routes";
import { oneLine } from "../text/ansi";
import type { Session } from "./page";

function SessionLink({ session }: { session: Session["forks"][number] }) {
  return (
    <a class="clip link" href={placeHref({ taskId: session.taskId })}>
      {oneLine(session.label)}
    </a>
  );
}

/** The facts that link a fork and its original. */
export function forkFacts({ forkedFrom, forkedFromTaskId, forks }: Session) {
  const absent = forkedFromTaskId && (
    <Trans>
      <code>{forkedFromTaskId}</code>, which is not in the store
    </Trans>
  );
  return {
    [t`Forked from`]: forkedFrom ? <SessionLink session={forkedFrom} /> : absent,
    [t`Forks`]: forks.length > 0 && (
      <span class="stack">
        {forks.map((fork) => (
          <SessionLink key={fork.taskId} session={fork} />
        ))}
      </span>
    ),
  };
}
