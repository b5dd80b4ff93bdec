// Which files can be logs, and how much of each a preview needs. No other file leaves the browser.
// The server's adapters have the last word, so a rule here may let too much through, and must not let too little.

/** A preview takes the ends of "lines", all of a "whole", only the name of a "named", and nothing of a "blob". */
export type Form = "lines" | "whole" | "named" | "blob";

const BY_PATH: [RegExp, Form][] = [
  [/(^|\/)([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|agent-|rollout-|session-\d{4})[^/]*\.jsonl$/i, "lines"],
  [/(^|\/)(agent-[^/]*\.meta\.json|session-\d{4}[^/]*\.json|session_index\.jsonl|\.project_root)$/, "whole"],
  [/(\.jsonl\.zst|\.atif\.jsonl|(^|\/)opencode[^/]*\.db(-wal)?|^[^/]*\.(db|sqlite3?)(-wal)?)$/i, "whole"],
  // Kun's data folder.
  [/(^|\/)threads\/[^/]+\/(metadata|events|(archives\/[^/]+\/)?messages)\.jsonl$/, "lines"],
  [/(^|\/)observability\/(model-http|trajectory\/records)\/[^/]+\.jsonl$/, "lines"],
  [/(^|\/)(thr_[^/]+\/thread|child_[^/]+\/thread|threads\/[^/]+\/thread|child-runs\/[^/]+)\.json$/, "whole"],
  [/(^|\/)observability\/trajectory\/manifests\/[^/]+\/[^/]+\.json$/, "named"],
  [/(^|\/)observability\/trajectory\/blobs\/[\da-f]{64}\.br$/, "blob"],
];

const MAY_BE_RENAMED = /^[^/]*$|\.(jsonl?|record|txt|db|sqlite3?)$/i;
const OPENING_BYTES = 2 ** 16;
const LINES_OPENING =
  /"(parentUuid|session_meta|projectHash)"|"type":\s*"(user|assistant)"|"threadId":\s*"(thr|child)_/;
const TRAJECTORY_OPENING = /"schema_version"\s*:\s*"ATIF-|^\s*\{\s*"(agent"\s*:\s*\{|steps"\s*:\s*\[\s*\{)/;
const DOCUMENT_OPENINGS = [
  TRAJECTORY_OPENING,
  /^\s*(Exporting session: [^{]*)?\{\s*"(info|messages)"\s*:.*"(ses|msg)_/s,
  /^.{0,1024}"projectHash"\s*:/s,
  /^SQLite format 3.*CREATE TABLE [`"]?(session|part)[`"]? ?\(/s,
];
const IMAGE = /\.(png|jpe?g|gif|webp)$/i;

async function openingOf(content: Blob): Promise<string> {
  const bytes = new Uint8Array(await content.slice(0, OPENING_BYTES).arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes); // PowerShell writes UTF-16.
}

/** Whether `formOf` needs to see it. */
export const mayBeLog = (path: string) => MAY_BE_RENAMED.test(path) || BY_PATH.some(([rule]) => rule.test(path));

/** Undefined if it is no log. */
export async function formOf(path: string, content: Blob): Promise<Form | undefined> {
  const known = BY_PATH.find(([rule]) => rule.test(path))?.[1];
  if (known && known !== "lines") return known;
  const opening = await openingOf(content);
  const isDocument = /^\{\s*\n/.test(opening); // Whatever its name says.
  if (known) return isDocument ? "whole" : known;
  if (/\.(jsonl|record)$/i.test(path) && !isDocument) return LINES_OPENING.test(opening) ? "lines" : undefined;
  return DOCUMENT_OPENINGS.some((rule) => rule.test(opening)) ? "whole" : undefined;
}

/** The form of a file that is no log, but that one of these may need: a database's latest changes, or an image. */
export async function companionForms(logs: { path: string; content: Blob; form: Form }[]) {
  const documents = logs.filter(({ form }) => form === "whole");
  const openings = await Promise.all(documents.map(({ content }) => openingOf(content).catch(() => "")));
  const hasTrajectory = openings.some((opening) => TRAJECTORY_OPENING.test(opening));
  const changes = new Set(documents.map(({ path }) => `${path}-wal`));
  return (path: string): Form | undefined =>
    changes.has(path) ? "whole" : hasTrajectory && IMAGE.test(path) ? "named" : undefined;
}

const SEARCHED_BYTES = 8 * 2 ** 20;
const END_BYTES = 2 ** 13;
const ANSWER = /"(?:role|type)":\s*"(?:assistant|gemini)"|"last_token_usage"/g;
// Titles, and the start of a Codex exchange, from which the records after it take their ids.
const LANDMARK = /"type":\s*"(custom-title|ai-title|agent-name|thread_name_updated|task_started|turn_context)"/g;

/** A log up to its first answer, its landmarks, and from its last answer on. That tells what it is and if it has grown. */
export async function excerptOf(log: Blob): Promise<Blob> {
  const ends =
    log.size > 2 * SEARCHED_BYTES ? new Blob([log.slice(0, SEARCHED_BYTES), log.slice(-SEARCHED_BYTES)]) : log;
  const bytes = await ends.arrayBuffer();
  const text = new TextDecoder("latin1").decode(bytes); // One character for each byte.
  const lineStart = (index: number) => text.lastIndexOf("\n", index) + 1;
  const lineEnd = (index: number) => text.indexOf("\n", index) + 1 || text.length;
  const answers = [...text.matchAll(ANSWER)].map(({ index }) => index);
  const [headEnd, tailStart] = [lineEnd(answers[0] ?? END_BYTES), lineStart(answers.at(-1) ?? text.length - END_BYTES)];
  if (tailStart <= headEnd) return new Blob([bytes]);
  const latest = new Map([...text.slice(0, tailStart).matchAll(LANDMARK)].map(({ 1: kind, index }) => [kind, index]));
  const between = [...latest.values()].filter((index) => index >= headEnd).sort((a, b) => a - b);
  const landmarks = between.map((index) => bytes.slice(lineStart(index), lineEnd(index)));
  return new Blob([bytes.slice(0, headEnd), ...landmarks, bytes.slice(tailStart)]);
}
