import { t } from "#macro";
import type { StartupFigures, SubjectKind } from "../api/generated";
import { compact, UNKNOWN } from "../lib/format";
import { keysOf } from "../lib/url";
import { Swatch } from "../ui/Badge";
import { exactNumber, exactText } from "../ui/csv";
import { Facts } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count, Tokens, Unknown } from "../ui/Values";
import { ColumnChart } from "./ColumnChart";
import { stepName } from "./calendar";
import { KINDS } from "./kinds";

const tokensOf = (step: StartupFigures, kind: SubjectKind) =>
  step.parts.find((part) => part.kind === kind)?.tokens ?? 0;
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
    { label: t`Day`, width: "90px", cell: ({ day }) => <span {...exactText(day)}>{stepName(day, "DAY")}</span> },
    { label: t`Agent version`, main: true, cell: (step) => step.agentVersion ?? <Unknown terse /> },
    figures(t`Sessions`, (step) => step.sessionCount, Count, { from: "medium" }),
    ...kinds.map(
      (kind): Column<StartupFigures> => ({
        label: KINDS[kind].label,
        numeric: true,
        from: "medium",
        cell: (step) => part(step, kind),
      }),
    ),
    { label: t`All tokens`, numeric: true, cell: (step) => <Tokens value={step.tokens} certainty="ESTIMATED" /> },
    {
      label: t`Change`,
      numeric: true,
      cell: ({ change }) => change !== null && <span {...exactNumber(change)}>{signed(change)}</span>,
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
