import { t } from "#macro";
import type { Category } from "../api/generated";

const BUILT_IN = new Map([
  ["start-up", t`start-up`],
  ["earlier history", t`earlier history`],
  ["earlier history and start-up", t`earlier history and start-up`],
  ["dropped reasoning", t`dropped reasoning`],
  ["later arrivals", t`later arrivals`],
  ["unexplained", t`unexplained`],
  ["instructions", t`instructions`],
  ["interruption", t`interruption`],
  ["local command", t`local command`],
  ["notification", t`notification`],
  ["reminder", t`reminder`],
  ["repeated prompt", t`repeated prompt`],
  ["tool note", t`tool note`],
  ["automatic", t`automatic`],
  ["manual", t`manual`],
]);

/** In these, a label is the name of a tool or a skill, which may be any word. */
const NAMED_BY_THE_LOG: Category[] = ["TOOL_RESULT", "TOOL_SCHEMAS", "SKILL"];

/** The label of a message or of a part of a prompt, translated if turnlens gave it and no log did. */
export function labelName(label: string, category: Category): string {
  return NAMED_BY_THE_LOG.includes(category) ? label : (BUILT_IN.get(label) ?? label);
}
