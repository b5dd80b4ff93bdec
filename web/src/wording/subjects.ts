import { t } from "#macro";

// By kind and name, so that a file called "prompts" keeps its name.
const BUILT_IN = new Map([
  ["CONVERSATION/prompts", t`prompts`],
  ["CONVERSATION/answers", t`answers`],
  ["CONVERSATION/reasoning", t`reasoning`],
  ["CONVERSATION/summaries", t`summaries`],
  ["CONVERSATION/reminders", t`reminders`],
  ["CONVERSATION/model context", t`model context`],
  ["STARTUP/system prompt", t`system prompt`],
  ["STARTUP/tool schemas", t`tool schemas`],
  ["STARTUP/skill listings", t`skill listings`],
  ["STARTUP/reminders", t`reminders`],
  ["STARTUP/not logged", t`not logged`],
  ["EARLIER_HISTORY/not logged", t`not logged`],
  ["EARLIER_HISTORY/not logged, with start-up", t`not logged, with start-up`],
  ["OUTPUT/output", t`output`],
  ["FEES/fees", t`fees`],
  ["UNEXPLAINED/unexplained", t`unexplained`],
  ["UNEXPLAINED/not analysed yet", t`not analysed yet`],
  ["INSTRUCTIONS/nested CLAUDE.md", t`nested CLAUDE.md`],
]);

/** A subject's name, translated if turnlens gave it and no log did. */
export function subjectName({ kind, name }: { kind?: string | null; name: string }): string {
  if (kind === "STARTUP") {
    const [, tool, skill] = /^(?:tool schema: (.*)|skill listing: (.*))$/.exec(name) ?? [];
    if (tool) return t`tool schema: ${tool}`;
    if (skill) return t`skill listing: ${skill}`;
  }
  return BUILT_IN.get(`${kind}/${name}`) ?? name;
}
