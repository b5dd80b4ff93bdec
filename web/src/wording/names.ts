// Names in the page's language. The server says which it gave itself: any other is log text, and stays as it is.
import { t } from "#macro";
import type { Wording } from "../api/generated";
import { TEMPLATES } from "./generated";

const translated = (own: Wording | null) => own && TEMPLATES[own.template]?.(own.parameters as never);

export function subjectName(subject: { kind?: string | null; name: string; ownName: Wording | null }): string {
  const name = translated(subject.ownName) ?? subject.name;
  return subject.kind === "SUBAGENT" ? t`${name}: briefs and answers` : name;
}

/** The label of a message, or of a part of a prompt. */
export function labelName({ label, ownName }: { label: string | null; ownName: Wording | null }): string {
  return translated(ownName) ?? label ?? "";
}
