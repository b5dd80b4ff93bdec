// The server's warnings, notes and errors in the page's language.
import { t } from "#macro";
import { activeLanguage } from "../i18n/runtime";
import { CODES } from "./codes";
import { TEMPLATES } from "./generated";

export interface Problem {
  message: string;
  code?: string;
  template?: string | null;
  parameters?: unknown;
}

type Values = Record<"session" | "count" | "form" | "file" | "name", string>;

/** Where the server's own sentence speaks of a command or a flag. */
const FOR_THE_PAGE: Record<string, (values: Values) => string> = {
  "SESSION_NOT_FOUND.stored": ({ name }) => t`The session ${name} is not in the store. It may have been deleted.`,
  "UNRECOGNISED.file": ({ file }) => t`${file} is not a session log.`,
  "WOULD_LOSE_TEXT.copy": ({ session, form }) =>
    t`This copy of session ${session} has more calls than the stored one from ${form}, which was kept since it says more of each. Import the rest of that log, or tick “Replace” to put this in its place.`,
  "WOULD_LOSE_TEXT.turns": ({ session, count }) =>
    t`This file lacks the text of ${count} turn(s) of the stored session ${session}, which was kept. Tick “Replace” only to drop that text.`,
  WOULD_LOSE_TURNS: ({ session, count }) =>
    t`This log of session ${session} has nothing new, and lacks ${count} turn(s) of the stored copy, which was kept. It is an older or damaged copy. Tick “Replace” only to drop those turns.`,
  WOULD_REMOVE_TEXT: ({ session }) =>
    t`The text of session ${session} is stored, and may be the only copy, so it was left as it is. To remove the text, tick “Remove text” and import it again.`,
};

/** Without a template, the meaning of its code comes first, and the details follow in English. */
export function problemText({ message, code = "", template, parameters }: Problem): string {
  const [key, isEnglish] = [template ?? "", activeLanguage() === "en"];
  const sentence = (FOR_THE_PAGE[key] ?? TEMPLATES[key])?.(parameters as never);
  if (sentence === undefined) return isEnglish ? message : (CODES[code] ?? "") + message;
  const { place } = parameters as { place?: string };
  return place ? t`${place}: ${sentence}` : sentence;
}
