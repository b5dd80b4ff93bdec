// From what a person chose to what is sent: excerpts for a preview, and then the files of the ticked sessions.
import { t } from "#macro";
import { withoutCredentials } from "./credentials";
import type { Chosen } from "./files";
import { companionForms, excerptOf, type Form, formOf, mayBeLog } from "./logFiles";

/** So much is copied, that it can be sent as it was read. A running agent's log is among the latest. */
const MOST_COPIED_BYTES = 2 ** 30;
const READ_TRIES = 3;

export interface Sent {
  path: string;
  zip?: string;
  content: Blob;
}

export interface Log extends Sent {
  form: Form;
}

export interface Found {
  logs: Log[];
  credentials: string[];
  notLogs: string[];
  failures: string[];
}

const zips = () => import("./zips");

const changed = (path: string) =>
  t`${path} changed after it was chosen, or cannot be read. Choose it again, or drop its folder on the page.`;

async function unpacked(chosen: Chosen[], failures: string[]): Promise<Chosen[]> {
  const files: Chosen[][] = [];
  for (const file of chosen) {
    try {
      files.push(/\.zip$/i.test(file.path) ? await (await zips()).filesInZip(file) : [file]);
    } catch {
      failures.push(
        t`Cannot unpack ${file.path}: it is damaged, encrypted or too large. Unpack it yourself and import the folder.`,
      );
    }
  }
  return files.flat();
}

/** The server names each session's files, so a path must be unique and must come through a form unchanged. */
function withSafePaths(chosen: Chosen[]): Chosen[] {
  const taken = new Set<string>();
  const safe = (path: string) => path.replace(/["\\\r\n]/g, "_");
  return chosen.map((file, index) => {
    const path = taken.has(safe(file.path)) && !file.zip ? `upload-${index + 1}/${safe(file.path)}` : safe(file.path);
    taken.add(path);
    return { ...file, path, zip: file.zip && safe(file.zip) };
  });
}

async function tried<Result>(read: () => Promise<Result>, tries = READ_TRIES): Promise<Result> {
  return read().catch((error) => (tries > 1 ? tried(read, tries - 1) : Promise.reject(error)));
}

async function latestFirst(files: Chosen[]): Promise<Chosen[]> {
  const timeOf = async ({ zip, open }: Chosen) => (zip ? 0 : ((await open()) as File).lastModified);
  const dated = await Promise.all(files.map(async (file) => ({ file, time: await timeOf(file).catch(() => 0) })));
  return dated.sort((a, b) => b.time - a.time).map(({ file }) => file);
}

export async function findLogs(chosen: Chosen[], signal: AbortSignal): Promise<Found> {
  const failures: string[] = [];
  const { files, leftOut } = withoutCredentials(withSafePaths(await unpacked(chosen, failures)));
  const logs: Log[] = [];
  const settled = new Set<string>();
  let room = MOST_COPIED_BYTES;

  async function read({ path, zip, open }: Chosen, known?: Form): Promise<void> {
    let content = await open();
    const form = known ?? (await formOf(path, content));
    if (!form) return;
    if (!zip && content.size <= room) {
      content = new Blob([await content.arrayBuffer()]);
      room -= content.size;
    }
    logs.push({ path, zip, content, form });
    settled.add(path);
  }

  async function add(file: Chosen, known?: Form): Promise<void> {
    signal.throwIfAborted();
    await tried(() => read(file, known)).catch(() => {
      failures.push(file.zip ? t`${file.path} cannot be unpacked.` : changed(file.path));
      settled.add(file.path);
    });
  }

  for (const file of await latestFirst(files.filter(({ path }) => mayBeLog(path)))) await add(file);
  const companionForm = await companionForms(logs);
  for (const file of files) {
    if (!settled.has(file.path) && companionForm(file.path)) await add(file, companionForm(file.path));
  }
  const notLogs = files.map(({ path }) => path).filter((path) => !settled.has(path));
  return { logs, credentials: leftOut, notLogs, failures };
}

/** What came in a zip goes in one, under the same names. The server takes more that way. */
async function repacked(files: Sent[]): Promise<Sent[]> {
  const sent = files.filter(({ zip }) => !zip);
  for (const path of new Set(files.flatMap(({ zip }) => zip ?? []))) {
    const inside = files.filter(({ zip }) => zip === path);
    const entries = inside.map(({ path: own, content }) => ({ name: own.slice(path.length + 1), content }));
    sent.push({ path, content: await (await zips()).zipOf(entries) });
  }
  return sent;
}

async function readable<Result>(path: string, reading: Promise<Result>): Promise<Result> {
  return reading.catch(() => Promise.reject(new Error(changed(path))));
}

export async function forPreview(logs: Log[]): Promise<Sent[]> {
  const sent: Sent[] = [];
  for (const log of logs) {
    if (log.form === "lines") sent.push({ ...log, content: await readable(log.path, excerptOf(log.content)) });
    else if (log.form !== "blob") sent.push(log.form === "named" ? { ...log, content: new Blob() } : log);
  }
  return repacked(sent);
}

export async function forImport(logs: Log[], sessions: { id: string; files?: string[] }[]): Promise<Sent[]> {
  const paths = new Set(sessions.flatMap(({ files = [] }) => files));
  const own = logs.filter(({ path }) => paths.has(path));
  const blobIds = new Set<string>();
  const sent: Sent[] = [];
  for (const { path, zip, content } of own) {
    await readable(path, content.slice(0, 1).arrayBuffer()); // One that was not copied may have changed.
    // Kun keeps what its requests share in blobs, which their manifests name.
    if (path.includes("/manifests/"))
      for (const id of (await content.text()).match(/[\da-f]{64}/g) ?? []) blobIds.add(id);
    sent.push({
      path,
      zip,
      content: path.endsWith("session_index.jsonl") ? await titlesOf(sessions, content) : content,
    });
  }
  const blobs = logs.filter(({ form, path }) => form === "blob" && blobIds.has(path.slice(-67, -3)));
  return repacked([...sent, ...blobs]);
}

/** Codex keeps the titles of all sessions in one file. */
async function titlesOf(sessions: { id: string }[], index: Blob): Promise<Blob> {
  const lines = (await index.text()).split("\n");
  return new Blob(lines.filter((line) => sessions.some(({ id }) => line.includes(id))).map((line) => `${line}\n`));
}
