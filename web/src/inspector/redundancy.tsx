// Text that a call was sent for nothing new.
import { t } from "#macro";
import type { RedundancyReason, TurnDetail } from "../api/generated";
import { Badge } from "../ui/Badge";
import { Section } from "../ui/Layout";
import { Shares } from "../ui/Shares";
import { Tokens } from "../ui/Values";

const REASONS = {
  DUPLICATE: { label: t`repeat`, tone: "failure", meaning: t`The same content was already in this context.` },
  SUPERSEDED: {
    label: t`superseded`,
    tone: "summary",
    meaning: t`A later result has other text for the same lines, or for the same command.`,
  },
  CHANGED_SINCE: { label: t`changed since`, tone: "tool", meaning: t`The file was edited after this read.` },
} as const;

export function RedundancyBadge({ reason }: { reason: RedundancyReason }) {
  const { label, tone, meaning } = REASONS[reason];
  return (
    <Badge outline tone={tone} title={meaning}>
      {label}
    </Badge>
  );
}

export function RedundantTokens({ call: { redundancy, usage } }: { call: TurnDetail }) {
  if (!redundancy.length) return null;
  const shares = redundancy.map(({ reason, tokens }) => ({
    ...REASONS[reason],
    value: tokens,
    shown: <Tokens value={tokens} />,
  }));
  return (
    <Section title={t`Out of date or already there`}>
      <Shares whole={usage?.prompt} shares={shares} />
    </Section>
  );
}
