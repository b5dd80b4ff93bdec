// What this tab asked the server to do, for as long as it runs, and then its outcome until that is dismissed.
import { plural, t } from "#macro";
import { dismiss, type Job, jobs } from "../import/jobs";
import { isAtWork, outcomeOf, Work } from "../import/status";
import { useStore } from "../lib/store";
import { setParams, useUrl } from "../lib/url";
import { type Deletion, deleteSession, deletions, dismissDeletion } from "../sessions/deleting";
import { oneLine } from "../text/ansi";
import { Button, IconButton } from "../ui/Controls";

export function Activity() {
  const inDialog = useUrl().searchParams.get("import");
  const lines = [
    ...useStore(jobs).map((job) => job.id !== inDialog && <ImportLine key={job.id} job={job} />),
    ...useStore(deletions).map((deletion) => <DeletionLine key={deletion.taskId} deletion={deletion} />),
  ].filter(Boolean);
  return lines.length ? (
    <section class="activity" aria-label={t`Imports and deletions`}>
      {lines}
    </section>
  ) : null;
}

function ImportLine({ job }: { job: Job }) {
  const { id, receipt, error, choice } = job;
  if (isAtWork(job)) {
    return (
      <p class="line wrap">
        <Work job={job} />
      </p>
    );
  }
  const found = t`${plural(choice?.sessions.length ?? 0, { one: "# session", other: "# sessions" })} found, and not imported yet.`;
  const hasFailed = Boolean(error || receipt?.errors.length || (receipt && job.leftOut?.failures.length));
  return (
    <p class="line">
      <span class={hasFailed ? "failed" : undefined} role={hasFailed ? "alert" : "status"}>
        {receipt ? outcomeOf(receipt) : (error ?? found)}
      </span>
      <Button onClick={() => setParams({ import: id })}>
        {receipt ? t`Receipt` : choice ? t`Choose sessions` : t`Details`}
      </Button>
      <IconButton icon="close" label={t`Dismiss`} onClick={() => dismiss(id)} />
    </p>
  );
}

function DeletionLine({ deletion }: { deletion: Deletion }) {
  const name = oneLine(deletion.label).slice(0, 80);
  if (!deletion.error) {
    return (
      <p class="line">
        <span class="clip" role="status">{t`Deleting “${name}”…`}</span>
        <progress aria-label={t`Delete`} />
      </p>
    );
  }
  return (
    <p class="line">
      <span class="failed" role="alert">{t`Deleting “${name}” failed. ${deletion.error}`}</span>
      <Button onClick={() => deleteSession(deletion)}>{t`Try again`}</Button>
      <IconButton icon="close" label={t`Dismiss`} onClick={() => dismissDeletion(deletion.taskId)} />
    </p>
  );
}
