// How a job stands, in a line. The banner and the dialog say the same.
import { plural, t } from "#macro";
import type { Receipt } from "../api/generated";
import { bytes, clauses, count } from "../lib/format";
import { Button } from "../ui/Controls";
import { cancel, type Job } from "./jobs";

export function outcomeOf(receipt: Receipt): string {
  const ignored = receipt.results.filter(({ outcome }) => outcome === "IGNORED");
  const cancelledCount = ignored.filter(({ isCancelled }) => isCancelled).length;
  const deletedCount = ignored.length - cancelledCount;
  const outcome = clauses([
    t`${plural(receipt.importedCount, { one: "# session", other: "# sessions" })} imported`,
    receipt.unchangedCount && t`${count(receipt.unchangedCount)} unchanged`,
    cancelledCount && t`${count(cancelledCount)} left out, since the import was cancelled`,
    deletedCount && t`${count(deletedCount)} left out, since deleted earlier`,
    receipt.failedCount && t`${count(receipt.failedCount)} failed`,
    receipt.skippedLineCount &&
      t`${plural(receipt.skippedLineCount, { one: "# unreadable line", other: "# unreadable lines" })} skipped`,
    receipt.maskedSecretCount &&
      t`${plural(receipt.maskedSecretCount, { one: "# secret", other: "# secrets" })} masked`,
    receipt.evictedBytes && t`${bytes(receipt.evictedBytes)} of older text removed`,
  ]);
  return t`${outcome}.`;
}

/** What a job that is at work is doing, and which part of that is done. */
function workOf({ step, sent, progress, isCancelled }: Job): [string, number?] {
  if (isCancelled) return [t`Cancelling…`];
  if (step === "reading") return [t`Reading the logs…`];
  if (sent && sent[0] < sent[1])
    return sent[0] ? [t`Uploading ${bytes(sent[0])} of ${bytes(sent[1])}`, sent[0] / sent[1]] : [t`Uploading…`];
  if (!progress) return [t`Importing…`];
  return [
    t`Importing: ${count(progress.doneSessionCount)} of ${count(progress.sessionCount)} sessions done`,
    progress.doneByteCount / (progress.byteCount || 1),
  ];
}

export const isAtWork = ({ step }: Job) => step === "reading" || step === "importing";

export function Work({ job }: { job: Job }) {
  const [text, done] = workOf(job);
  return (
    <>
      <span class="figure" role="status">
        {text}
      </span>
      {done === undefined ? (
        <progress key="busy" aria-label={t`Import`} />
      ) : (
        <progress aria-label={t`Import`} value={done} />
      )}
      {job.error && (
        <span class="failed" role="alert">
          {job.error}
        </span>
      )}
      <Button disabled={job.isCancelled} onClick={() => cancel(job)}>{t`Cancel`}</Button>
    </>
  );
}
