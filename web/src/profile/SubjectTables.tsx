import { t } from "#macro";
import type { SubjectFigures } from "../api/generated";
import { count } from "../lib/format";
import { Swatch } from "../ui/Badge";
import { LongName } from "../ui/LongName";
import { RUNNING_OR_WAITING, WAITING } from "../ui/runTimes";
import { Meter } from "../ui/Shares";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count, Duration } from "../ui/Values";
import { subjectName } from "../wording/names";
import { KINDS, KindBadge } from "./kinds";
import { amountColumns, type Measure, shareColumn } from "./Measure";

interface Props {
  label: string;
  subjects: readonly SubjectFigures[];
  measure: Measure;
  repositoryName(path: string): string;
  href?(subject: SubjectFigures): string;
}

export const kindColumn: Column<Pick<SubjectFigures, "kind">> = {
  label: t`Kind`,
  width: "104px",
  from: "medium",
  value: ({ kind }) => KINDS[kind].label,
  cell: ({ kind }) => <KindBadge kind={kind} />,
};

export function subjectColumn(
  repositoryName: Props["repositoryName"],
): Column<Pick<SubjectFigures, "kind" | "name" | "ownName" | "repository">> {
  return {
    label: t`Subject`,
    main: true,
    value: subjectName,
    also: [{ label: t`Repository`, value: ({ repository }) => repository }],
    cell: (subject) => (
      <span class="line subject">
        <span class="below-medium" title={KINDS[subject.kind].label}>
          <Swatch tone={KINDS[subject.kind].tone} />
        </span>
        <LongName name={subjectName(subject) || t`(no name)`} />
        {subject.repository && <span class="clip muted">{repositoryName(subject.repository)}</span>}
      </span>
    ),
  };
}

const countColumn = (label: string, value: (subject: SubjectFigures) => number, hint?: string) =>
  figures(label, value, Count, { from: "medium", hint });

const WAITS: Column<SubjectFigures>[] = [
  figures(t`Waiting`, (subject) => subject.waitingMs, Duration, { from: "medium", hint: WAITING }),
  figures(t`Running or waiting`, (subject) => subject.runningOrWaitingMs, Duration, {
    from: "medium",
    hint: RUNNING_OR_WAITING,
  }),
];

/** Subjects, largest share first. */
export function SubjectTable({ label, subjects, measure, repositoryName, href }: Props) {
  const largest = Math.max(...subjects.map(({ share }) => share ?? 0));
  const uses = subjects.every(({ kind }) => kind === "FILE")
    ? [
        countColumn(t`Reads`, (file) => file.readCount),
        countColumn(t`Re-reads`, (file) => file.rereadCount, t`Reads by an agent that had read the file before`),
        countColumn(t`Edits`, (file) => file.editCount),
      ]
    : [countColumn(t`Uses`, (subject) => subject.useCount)];
  const columns: Column<SubjectFigures>[] = [
    kindColumn,
    subjectColumn(repositoryName),
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "16vw",
      value: null,
      cell: ({ share, kind }) => <Meter value={share} of={largest} tone={KINDS[kind].tone} />,
    },
    countColumn(t`Sessions`, (subject) => subject.sessionCount),
    ...uses,
    ...(measure.byTime ? WAITS : []),
    ...amountColumns(measure, (subject: SubjectFigures) => subject),
    shareColumn(measure, (subject) => subject.share),
  ];
  return <FramedTable {...{ label, columns, href }} rows={subjects} />;
}

/** What subjects cost in the sessions that never used them. */
export function UnusedTable({ label, subjects, measure, repositoryName, href }: Props) {
  const columns: Column<SubjectFigures>[] = [
    subjectColumn(repositoryName),
    {
      label: t`Sessions with no use`,
      numeric: true,
      value: (subject) => subject.unusedSessionCount,
      also: [{ label: t`Sessions`, value: (subject) => subject.sessionCount }],
      cell: (subject) => t`${count(subject.unusedSessionCount)} of ${count(subject.sessionCount)}`,
    },
    ...amountColumns(measure, (subject: SubjectFigures) => ({
      cost: subject.unusedCost,
      tokens: subject.unusedTokens,
    })),
  ];
  return <FramedTable {...{ label, columns, href }} rows={subjects} />;
}
