import { t } from "#macro";
import type { StartupFigures, SubjectKind } from "../api/generated";
import { compact, UNKNOWN } from "../lib/format";
import { keysOf } from "../lib/url";
import { Swatch } from "../ui/Badge";
import { Facts } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count, Tokens, Unknown } from "../ui/Values";
import { ColumnChart } from "./ColumnChart";
import { stepName } from "./calendar";
import { KINDS } from "./kinds";

const tokensOf = (step: StartupFigures, kind: SubjectKind) =>
  step.parts.find((part) => part.kind === kind)?.tokens ?? 0;
const certainty = () => "ESTIMATED" as const;
const signed = (value: number) => (value > 0 ? "+" : "") + compact(value);

/** The size of start-up in one repository, step by step. */
export function StartupSteps({ steps, href }: { steps: StartupFigures[]; href?(step: StartupFigures): string }) {
  const kinds = keysOf(KINDS)
    .filter((kind) => steps.some((step) => tokensOf(step, kind)))
    .reverse();
  const part = (step: StartupFigures, kind: SubjectKind) =>
    tokensOf(step, kind) ? (
      <Tokens value={tokensOf(step, kind)} certainty="ESTIMATED" />
    ) : (
      <Unknown terse text={t`none logged`} />
    );
  const chart = steps.map((step, slot) => ({
    slot,
    name: stepName(step.day, "DAY"),
    total: step.tokens,
    shown: `~${compact(step.tokens)}`,
    parts: kinds.map((kind) => ({ tone: KINDS[kind].tone, value: tokensOf(step, kind) })),
    details: (
      <Facts
        of={{
          [t`Agent version`]: step.agentVersion ?? UNKNOWN,
          ...Object.fromEntries(kinds.map((kind) => [KINDS[kind].label, part(step, kind)])),
        }}
      />
    ),
  }));
  const columns: Column<StartupFigures>[] = [
    { label: t`Day`, width: "90px", value: ({ day }) => day, cell: ({ day }) => stepName(day, "DAY") },
    {
      label: t`Agent version`,
      main: true,
      value: (step) => step.agentVersion,
      cell: (step) => step.agentVersion ?? <Unknown terse />,
    },
    figures(t`Sessions`, (step) => step.sessionCount, Count, { from: "medium" }),
    ...kinds.map(
      (kind): Column<StartupFigures> => ({
        ...figures(KINDS[kind].label, (step) => tokensOf(step, kind) || null, Tokens, { from: "medium", certainty }),
        cell: (step) => part(step, kind),
      }),
    ),
    figures(t`All tokens`, (step) => step.tokens, Tokens, { certainty }),
    {
      ...figures(t`Change`, (step) => step.change, Tokens, { certainty }),
      cell: ({ change }) => change !== null && signed(change),
    },
  ];
  return (
    <>
      <ColumnChart label={t`Tokens of start-up`} columns={chart} formatTick={compact} />
      <ul class="column-key" aria-label={t`Parts of start-up`}>
        {kinds.map((kind) => (
          <li key={kind} class="line">
            <Swatch tone={KINDS[kind].tone} />
            {KINDS[kind].label}
          </li>
        ))}
      </ul>
      <FramedTable label={t`Start-up over time`} rows={steps.toReversed()} {...{ columns, href }} />
    </>
  );
}
