import { t } from "#macro";
import type { SubjectFigures } from "../api/generated";
import { count } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Meter } from "../ui/Shares";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count } from "../ui/Values";
import { subjectName } from "../wording/subjects";
import { KINDS, KindBadge } from "./kinds";
import { amountColumns, type Measure, shareColumn } from "./Measure";

interface Props {
  label: string;
  subjects: readonly SubjectFigures[];
  measure: Measure;
  repositoryName(path: string): string;
  href?(subject: SubjectFigures): string;
}

function subjectColumn(repositoryName: Props["repositoryName"]): Column<SubjectFigures> {
  return {
    label: t`Subject`,
    main: true,
    cell: ({ kind, name, repository }) => (
      <span title={subjectName({ kind, name })}>
        {oneLine(subjectName({ kind, name })) || t`(no name)`}{" "}
        {repository && <span class="muted">{repositoryName(repository)}</span>}
      </span>
    ),
  };
}

const countColumn = (label: string, value: (subject: SubjectFigures) => number, hint?: string) =>
  figures(label, value, Count, { from: "medium", hint });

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
    { label: t`Kind`, width: "104px", cell: ({ kind }) => <KindBadge kind={kind} /> },
    subjectColumn(repositoryName),
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "16vw",
      cell: ({ share, kind }) => <Meter value={share} of={largest} tone={KINDS[kind].tone} />,
    },
    countColumn(t`Sessions`, (subject) => subject.sessionCount),
    ...uses,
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
      cell: (subject) => t`${count(subject.unusedSessionCount)} of ${count(subject.sessionCount)}`,
    },
    ...amountColumns(measure, (subject: SubjectFigures) => ({
      cost: subject.unusedCost,
      tokens: subject.unusedTokens,
    })),
  ];
  return <FramedTable {...{ label, columns, href }} rows={subjects} />;
}
