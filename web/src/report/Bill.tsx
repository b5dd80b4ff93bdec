// The chart and the rankings of a report.

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { t } from "#macro";
import type { ReportGroup } from "../api/generated";
import { count, folderName, UNKNOWN } from "../lib/format";
import { Icicle } from "../profile/Icicle";
import { measureOf } from "../profile/Measure";
import { RebuildCauses } from "../profile/RebuildTables";
import { SubjectTable, UnusedTable } from "../profile/SubjectTables";
import { Button } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { type Column, FramedTable, sortRows } from "../ui/Table";
import { figures, nameColumn, skillColumns, toolColumns, toolOrder, totalColumns } from "../ui/totals";
import { Count } from "../ui/Values";
import type { ReportData } from "./data";
import { zoomed } from "./zoom";

const FIRST_ROWS = 15;

interface RankingProps<Row> {
  title: string;
  note?: string | false;
  rows: readonly Row[];
  children(shown: readonly Row[]): ComponentChildren;
}

/** A section that starts with its first rows, and is left out if it has none. */
function Ranking<Row>({ title, note, rows, children }: RankingProps<Row>) {
  const [showsAll, setShowsAll] = useState(false);
  if (!rows.length) return null;
  return (
    <Section title={title} aside={note && <span class="muted">{note}</span>}>
      {children(showsAll ? rows : rows.slice(0, FIRST_ROWS))}
      {!showsAll && rows.length > FIRST_ROWS && (
        <p>
          <Button onClick={() => setShowsAll(true)}>{t`Show all ${count(rows.length)} rows`}</Button>
        </p>
      )}
    </Section>
  );
}

export function Bill({ report }: { report: ReportData }) {
  const { totals, rebuilds } = report.profile;
  const [measure, ofPrompts] = [measureOf(totals), measureOf(totals, "prompts")];
  const repositoryName = (path: string) => report.repositoryNames[path] ?? folderName(path);
  const subjectCount = report.trees[0]?.[0]?.subjectCount ?? 0;
  const tools = [nameColumn<ReportData["tools"][number]>(t`Tool`), ...toolColumns(totals)];
  const ofSessions = report.selection.models !== null && t`These figures cover every session that called the model.`;
  return (
    <>
      {subjectCount > 0 && <Chart trees={report.trees} byTokens={measure.byTokens} repositoryName={repositoryName} />}
      <Ranking
        title={t`Largest subjects`}
        rows={report.subjects}
        note={
          subjectCount > report.subjects.length &&
          t`This report lists ${count(report.subjects.length)} of ${count(subjectCount)} subjects. The chart counts them all.`
        }
      >
        {(subjects) => <SubjectTable label={t`Subjects`} {...{ subjects, measure, repositoryName }} />}
      </Ranking>
      <Ranking title={t`Paid for and never used`} rows={report.unused}>
        {(subjects) => <UnusedTable label={t`Never used`} measure={ofPrompts} {...{ subjects, repositoryName }} />}
      </Ranking>
      <Ranking title={t`Cache rebuilds`} note={t`Their extra cost is part of the subjects' costs.`} rows={rebuilds}>
        {(rows) => <RebuildCauses rows={rows} whole={totals.cacheRebuilds} measure={ofPrompts} />}
      </Ranking>
      <Groups title={t`Models`} name={t`Model`} groups={report.models} nameOf={String} byTokens={measure.byTokens} />
      {!report.session && (
        <Groups
          title={t`Repositories`}
          name={t`Repository`}
          groups={report.repositories}
          nameOf={repositoryName}
          byTokens={measure.byTokens}
        />
      )}
      <Ranking
        title={t`Tools`}
        note={ofSessions}
        rows={sortRows(report.tools, tools, { by: toolOrder(totals), ascending: false })}
      >
        {(rows) => <FramedTable label={t`Tools`} columns={tools} rows={rows} />}
      </Ranking>
      <Ranking title={t`Skills`} note={ofSessions} rows={report.skills}>
        {(rows) => (
          <FramedTable label={t`Skills`} columns={[nameColumn(t`Skill`), ...skillColumns(totals)]} rows={rows} />
        )}
      </Ranking>
    </>
  );
}

interface ChartProps {
  trees: ReportData["trees"];
  byTokens: boolean;
  repositoryName(path: string): string;
}

function Chart({ trees, byTokens, repositoryName }: ChartProps) {
  const [path, setPath] = useState<string[]>([]);
  const nodes = useMemo(() => zoomed(trees, path), [trees, path]);
  return (
    <Section title={byTokens ? t`Where the tokens went` : t`Where the money went`}>
      <Icicle nodes={nodes} path={nodes[0]?.path ?? []} onZoom={setPath} {...{ byTokens, repositoryName }} />
      {nodes.length === 1 && !nodes[0]?.subjectId && <p class="muted">{t`This report does not divide this part.`}</p>}
    </Section>
  );
}

interface GroupsProps {
  title: string;
  name: string;
  groups: ReportGroup[];
  nameOf(key: string): string;
  byTokens: boolean;
}

function Groups({ title, name, groups, nameOf, byTokens }: GroupsProps) {
  const columns: Column<ReportGroup>[] = [
    { label: name, main: true, value: ({ key }) => key, cell: ({ key }) => (key === null ? UNKNOWN : nameOf(key)) },
    figures(t`Sessions`, (group) => group.sessionCount, Count, { sort: "sessions", from: "medium" }),
    figures(t`Model calls`, ({ totals }) => totals.modelCallCount, Count, { sort: "model-calls", from: "medium" }),
    ...totalColumns<ReportGroup>(),
  ];
  const called = groups.filter(({ totals }) => totals.modelCallCount > 0);
  return (
    <Ranking title={title} rows={sortRows(called, columns, { by: byTokens ? "tokens" : "cost", ascending: false })}>
      {(rows) => <FramedTable label={title} {...{ columns, rows }} />}
    </Ranking>
  );
}
