// An import is a job: it outlives the dialog, and once the server has it, a reload too. It stays until it is dismissed.
import { t } from "#macro";
import { run } from "../api/client";
import { CancelImport, ImportStatus, type Listing, type Receipt, type Told } from "../api/generated";
import { refreshAll } from "../api/live";
import { createStore } from "../lib/store";
import { setParams } from "../lib/url";
import type { Options } from "./Choose";
import type { Log } from "./logs";

const KEY = "turnlens:imports";
const POLL_MS = 500;

export interface Job {
  id: string;
  step: "reading" | "picking" | "importing" | "ended";
  /** What was found, and what is ticked. It is kept until there is a receipt. */
  choice?: Choice;
  /** The files that stayed in the browser, or that the server had no use for. */
  leftOut?: LeftOut;
  /** The server's id for this try at importing. */
  runId?: string;
  /** Set while a request of this page is under way. */
  request?: AbortController;
  sent?: [done: number, total: number];
  progress?: NonNullable<ImportStatus["job"]>["progress"];
  isCancelled?: boolean;
  error?: string;
  receipt?: Receipt;
}

export interface Choice {
  origin: { logs: Log[] } | { placeId: string };
  sessions: (Listing & { files?: string[] })[];
  warnings: Told[];
  picked: ReadonlySet<string>;
  options: Options;
}

export interface LeftOut {
  credentials: string[];
  failures: string[];
  unused: { name: string; why: string }[];
}

function restored(): Job[] {
  try {
    const kept: Pick<Job, "id" | "runId" | "leftOut">[] = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    return kept.map((job) => ({ ...job, step: "importing" }));
  } catch {
    return [];
  }
}

export const jobs = createStore(restored());

jobs.subscribe(() => {
  // The server's receipt lacks the files that failed here. The unused ones may be too many to keep.
  const known = jobs
    .get()
    .flatMap(({ id, runId, leftOut }) => (runId ? { id, runId, leftOut: leftOut && { ...leftOut, unused: [] } } : []));
  try {
    sessionStorage.setItem(KEY, JSON.stringify(known));
  } catch {
    // Storage is off or full: only a reload loses the receipts.
  }
});

export const jobNamed = (id: string | null) => jobs.get().find((job) => job.id === id);

export function update(id: string, change: Partial<Job>): void {
  jobs.set(jobs.get().map((job) => (job.id === id ? { ...job, ...change } : job)));
}

export function dismiss(id: string): void {
  jobNamed(id)?.request?.abort();
  jobs.set(jobs.get().filter((job) => job.id !== id));
}

/** Opens the dialog for a new import. */
export const openImport = () => setParams({ import: true });

export function finish(id: string, receipt: Receipt): void {
  if (jobNamed(id)?.receipt) return;
  update(id, { step: "ended", receipt, choice: undefined, error: undefined });
  refreshAll();
}

/** What was ticked stays so, for another try. */
export function fail(id: string, error: string): void {
  update(id, { step: jobNamed(id)?.choice ? "picking" : "ended", error, runId: undefined, request: undefined });
}

export function cancel({ id, runId, request, sent }: Job): void {
  if (!runId) {
    dismiss(id);
    return;
  }
  update(id, { isCancelled: true, error: undefined });
  if (sent && sent[0] < sent[1]) request?.abort();
  run(CancelImport, { id: runId }).catch(({ message }) => update(id, { isCancelled: false, error: message }));
}

/** Asks the server how a job is going, for as long as it is. */
export async function follow(id: string, runId: string): Promise<void> {
  const isCurrent = () => jobNamed(id)?.step === "importing" && jobNamed(id)?.runId === runId;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (!isCurrent()) return;
    const isAwaited = Boolean(jobNamed(id)?.request);
    const answer = await run(ImportStatus, { id: runId }).catch(() => undefined);
    if (!isCurrent()) return;
    if (answer?.job?.receipt) finish(id, answer.job.receipt);
    else if (answer?.job?.isRunning) update(id, { progress: answer.job.progress });
    else if (answer && !isAwaited) {
      fail(
        id,
        t`The server knows nothing of this import: its upload was broken off, or the server was started again. Import the logs again. What is already stored stays as it is.`,
      );
    }
  }
}

for (const { id, runId = "" } of jobs.get()) follow(id, runId);
