// The steps of a job that this page takes: finding the sessions, and asking for their import.
import { t } from "#macro";
import { run } from "../api/client";
import { ImportFiles, ImportLogPlace, ImportStatus, LogPlaceSessions, PreviewExcerpts } from "../api/generated";
import { currentUrl, setParams } from "../lib/url";
import { randomId } from "../lib/visit";
import { problemText } from "../wording/problems";
import { DEFAULT_OPTIONS, type Options } from "./Choose";
import type { Chosen } from "./files";
import { type Choice, fail, finish, follow, jobNamed, jobs, type LeftOut, update } from "./jobs";
import { findLogs, forImport, forPreview } from "./logs";
import { upload } from "./upload";

type Listed = Pick<Choice, "origin" | "sessions" | "warnings">;

const watching = (id: string, signal: AbortSignal) => ({
  signal,
  onProgress: (...sent: [number, number]) => update(id, { sent }),
});

/** With `options`, the person has seen them already. */
async function start(list: (id: string, signal: AbortSignal) => Promise<Listed>, options?: Options): Promise<void> {
  const [id, request] = [randomId(), new AbortController()];
  jobs.set([...jobs.get(), { id, step: "reading", request }]);
  setParams({ import: id }, { replace: currentUrl().searchParams.has("import") });
  try {
    const listed = await list(id, request.signal);
    const [only, ...others] = listed.sessions;
    const isLone = only && !others.length && !only.wasDeleted && !only.refusal;
    const choice = { ...listed, picked: new Set(isLone ? [only.id] : []), options: options ?? DEFAULT_OPTIONS };
    update(id, { step: "picking", choice, request: undefined, sent: undefined });
    const hasNews = listed.warnings.length > 0 || Boolean(jobNamed(id)?.leftOut?.failures.length);
    if (options && isLone && !hasNews && "logs" in listed.origin) importPicked(id);
  } catch (error) {
    fail(id, (error as Error).message);
  }
}

export function readPlace(placeId: string, options: Options): void {
  start(async (_, signal) => {
    const { logPlaces } = await run(LogPlaceSessions, {}, signal);
    return { origin: { placeId }, sessions: logPlaces.find(({ id }) => id === placeId)?.sessions ?? [], warnings: [] };
  }, options);
}

export function readFiles(chosen: Chosen[] | Promise<Chosen[]>, options?: Options): void {
  start(async (id, signal) => {
    const { logs, credentials, notLogs, failures } = await findLogs(await chosen, signal);
    const leftOut: LeftOut = {
      credentials,
      // A file that was chosen by itself was meant to be a log.
      failures: [
        ...failures,
        ...notLogs.filter((name) => !name.includes("/")).map((file) => t`${file} is not a session log.`),
      ],
      unused: notLogs
        .filter((name) => name.includes("/"))
        .map((name) => ({ name, why: t`not a session log, and not uploaded` })),
    };
    update(id, { leftOut });
    const noneFound = new Error(t`No session was found in what was chosen.`);
    const files = await forPreview(logs);
    if (!files.length) throw noneFound;
    const { sessions, warnings, otherFiles } = (await upload(PreviewExcerpts, {}, files, watching(id, signal))).preview;
    for (const { name, outcome, problem } of otherFiles) {
      const why = problem ? problemText(problem) : "";
      if (outcome === "FAILED") leftOut.failures.push(why);
      else leftOut.unused.push({ name, why });
    }
    if (!sessions.length) throw new Error([noneFound.message, ...warnings.map(problemText)].join(" "));
    return { origin: { logs }, sessions, warnings };
  }, options);
}

export async function importPicked(id: string): Promise<void> {
  const choice = jobNamed(id)?.choice;
  if (!choice) return;
  const { origin, picked, options } = choice;
  const [jobId, request] = [randomId(), new AbortController()];
  const variables = { ...options, user: options.user.trim() || null, sessionIds: [...picked], jobId };
  const sent = "logs" in origin ? ([0, 1] as [number, number]) : undefined;
  update(id, { step: "importing", runId: jobId, request, sent, progress: null, isCancelled: false, error: undefined });
  follow(id, jobId);
  try {
    const sessions = choice.sessions.filter((session) => picked.has(session.id));
    const { receipt } = await ("logs" in origin
      ? upload(ImportFiles, variables, await forImport(origin.logs, sessions), watching(id, request.signal))
      : run(ImportLogPlace, { ...variables, id: origin.placeId }));
    finish(id, receipt);
  } catch (error) {
    // A proxy may give up on a request that the server goes on with.
    const job = (await run(ImportStatus, { id: jobId }).catch(() => undefined))?.job;
    if (job?.isRunning || job?.receipt) update(id, { request: undefined, sent: undefined });
    else if (jobNamed(id)?.step === "importing") {
      fail(id, request.signal.aborted ? t`The import was cancelled. Nothing was stored.` : (error as Error).message);
    }
  }
}
