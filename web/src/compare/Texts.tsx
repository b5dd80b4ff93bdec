import { t } from "#macro";
import { useOperation } from "../api/client";
import { CompareTexts, type TextKind, type TextOutcome, type TextPair } from "../api/generated";
import { oneLine } from "../text/ansi";
import { Patch } from "../text/Diff";
import { Badge } from "../ui/Badge";
import { Fold, Section } from "../ui/Layout";
import { Loaded } from "../ui/States";

const KINDS: Record<TextKind, string> = {
  PROMPT: t`Prompts`,
  SKILL: t`Skill`,
  INSTRUCTIONS: t`Instructions`,
  SYSTEM_PROMPT: t`System prompt`,
};
const OUTCOMES: Record<TextOutcome, string> = {
  SAME: t`The same`,
  CHANGED: t`Changed`,
  ONLY_A: t`Only in the log of A`,
  ONLY_B: t`Only in the log of B`,
  UNKNOWN: t`A log or the store lacks the text`,
};
const LONGEST_OPEN_DIFF = 5000;

/** What each session was told. Lines marked − are A's, and those marked + are B's. */
export function Texts(ids: { a: string; b: string }) {
  const query = useOperation(CompareTexts, ids);
  return (
    <Section title={t`Prompts and instructions`}>
      <Loaded query={query}>
        {({ compareSessions: { texts } }) => texts.map((text) => <Text key={text.kind + text.name} {...text} />)}
      </Loaded>
    </Section>
  );
}

function Text({ kind, name, outcome, diff }: TextPair) {
  const head = (
    <>
      <Badge>{KINDS[kind]}</Badge>
      {name && <span class="clip">{oneLine(name)}</span>}
      <span class={diff ? undefined : "muted"}>{OUTCOMES[outcome]}</span>
    </>
  );
  if (!diff) return <div class="line compare-text">{head}</div>;
  return (
    <Fold name={`${kind}:${name}`} head={head} startsOpen={outcome === "CHANGED" && diff.length < LONGEST_OPEN_DIFF}>
      <Patch text={diff} />
    </Fold>
  );
}
