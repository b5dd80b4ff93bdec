// The server's warnings, notes and errors in the page's language.
import { t } from "#macro";
import { activeLanguage } from "../i18n/runtime";
import { CODES } from "./codes";
import { TEMPLATES } from "./templates";

export interface Problem {
  message: string;
  code?: string;
  template?: string | null;
  parameters?: unknown;
}

/** Without a template, the meaning of its code comes first, and the details follow in English. */
export function problemText({ message, code = "", template, parameters }: Problem): string {
  if (activeLanguage() === "en") return message;
  const sentence = TEMPLATES[template ?? ""]?.(parameters as never);
  if (sentence === undefined) return (CODES[code] ?? "") + message;
  const { place } = parameters as { place?: string };
  return place ? t`${place}: ${sentence}` : sentence;
}
