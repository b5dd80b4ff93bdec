// The work done under each skill and version. It gives counts and spread, and no verdict.
import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type RunOfSkill, type RunsOfSkill, UsageRunsOfSkill, UsageSkillRuns } from "../api/generated";
import { dateTime } from "../lib/format";
import { recordHref } from "../lib/routes";
import { currentUrl, setParams, useUrl, withParams } from "../lib/url";
import { sessionColumn } from "../profile/ShareTables";
import { skillsParam } from "../sessions/filters";
import { oneLine } from "../text/ansi";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/Layout";
import { LongName } from "../ui/LongName";
import { Scroll } from "../ui/Scroll";
import { Empty, Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { Failures, figures, times, totalColumns } from "../ui/totals";
import { Cost, Count, Duration } from "../ui/Values";
import { MESSAGES } from "./Failures";
import { Paged } from "./Paged";
import { CLOSED, hrefWith, type Selection, type ViewProps } from "./selection";

type Skill = UsageSkillRuns["profile"]["skillRuns"][number];

const medium = { from: "medium" } as const;

function textColumn<Row>(label: string, value: (row: Row) => string | null): Column<Row> {
  return { label, value, cell: (row) => oneLine(value(row)), ...medium };
}

function basisOf(attributedCount: number, runCount = 0): string | null {
  if (!runCount) return null;
  return attributedCount === runCount ? t`the log` : attributedCount ? t`both` : t`its exchange`;
}

/** With no run there is no price to be unknown. */
const costColumn = (label: string, value: (row: RunsOfSkill) => number | null | undefined, from?: "medium" | "wide") =>
  figures(label, (row: RunsOfSkill) => (row.calls ? value(row) : 0), Cost, {
    from,
    certainty: ({ calls, totals }) => (calls ? totals.certainty.cost : "EXACT"),
  });

const GROUP_COLUMNS: Column<RunsOfSkill>[] = [
  {
    label: t`Skill`,
    main: true,
    value: ({ name }) => name,
    also: [
      { label: t`Version`, value: ({ version }) => version },
      { label: t`First used`, value: ({ firstUsedAt }) => firstUsedAt },
    ],
    cell: ({ name, version, firstUsedAt, failures }) => (
      <span class={version ? "line subject usage-version" : "line subject"}>
        <LongName name={version ?? name} />
        <span class="clip muted from-medium">
          {version ? firstUsedAt && t`from ${dateTime(firstUsedAt)}` : oneLine(failures[0]?.message)}
        </span>
      </span>
    ),
  },
  textColumn(t`Counted by`, (row) => basisOf(row.attributedCount, row.calls?.count)),
  figures(t`Runs`, ({ calls }) => calls?.count ?? 0, Count),
  figures(t`Failed`, (row) => row.failureCount, Failures, medium),
  figures(t`Failed tools`, ({ totals }) => totals.toolFailureCount, Count, { from: "wide" }),
  figures(t`Median calls`, ({ calls }) => calls?.median, Count, medium),
  figures(t`Median time`, ({ workingMs }) => workingMs?.median, Duration, medium),
  costColumn(t`Least`, ({ cost }) => cost?.least, "wide"),
  costColumn(t`Median cost`, ({ cost }) => cost?.median),
  costColumn(t`Most`, ({ cost }) => cost?.most, "wide"),
  costColumn(t`Total cost`, ({ totals }) => totals.cost, "medium"),
];

const RUN_COLUMNS: Column<RunOfSkill>[] = [
  sessionColumn,
  times(t`Start`, (run) => run.startedAt, medium),
  textColumn(t`Version`, (run) => run.version),
  textColumn(t`Counted by`, (run) => basisOf(Number(run.isAttributed), 1)),
  figures(t`Model calls`, ({ totals }) => totals.modelCallCount, Count, medium),
  figures(t`Failed tools`, ({ totals }) => totals.toolFailureCount, Count, medium),
  figures(t`Time`, ({ time }) => time.workingMs || null, Duration),
  ...totalColumns<RunOfSkill>(),
];

export function SkillRuns({ selection }: ViewProps) {
  const query = useOperation(UsageSkillRuns, { ...selection }, { keepPrevious: true });
  const openName = useUrl().searchParams.get("row");
  const skills = query.data?.profile.skillRuns ?? [];
  const open = skills.find(({ name }) => name === openName);
  const rows = skills.flatMap((skill) => [skill, ...(skill.versions.length > 1 ? skill.versions : [])]);
  return (
    <Loaded query={query}>
      {() =>
        rows.length ? (
          <>
            <p class="muted">
              {t`A run is the calls that the log attributes to the skill, or else the rest of its exchange, with their subagents. Its time leaves out waiting for the person.`}{" "}
              {t`A use with no calls under it is no run.`}
            </p>
            <FramedTable
              label={t`Skill runs`}
              columns={GROUP_COLUMNS}
              rows={rows}
              isTotal={(row) => skills.some((skill) => skill === row && skill.versions.length > 1)}
              href={({ name }) => hrefWith({ row: name })}
            />
            {open && <RunsDialog skill={open} selection={selection} />}
          </>
        ) : (
          <Empty title={t`These sessions used no skill`} />
        )
      }
    </Loaded>
  );
}

/** The comparison, under the filters that are in force here. */
function compareHref(chosen: RunsOfSkill, against?: RunsOfSkill): string {
  const sides = { skill: skillsParam(chosen.filters), against: against && skillsParam(against.filters) };
  return withParams(`/compare${currentUrl().search}`, { ...CLOSED, by: null, ...sides });
}

function RunsDialog({ skill, selection }: { skill: Skill; selection: Selection }) {
  const { name, versions, failures } = skill;
  const pages = usePages(UsageRunsOfSkill, { ...selection, name }, ({ profile }) => profile.skillRuns[0]?.runs);
  return (
    <Dialog title={oneLine(name)} width={960} onClose={() => setParams(CLOSED)}>
      <Scroll name="dialog" class="dialog-body stack">
        {failures.length > 0 && (
          <Section title={t`Failures`}>
            <FramedTable label={t`Messages`} columns={MESSAGES} rows={failures} />
          </Section>
        )}
        <Paged pages={pages} empty={t`It led to no call`}>
          {(rows) => (
            <FramedTable
              label={t({ message: "Runs", context: "a list of them" })}
              columns={RUN_COLUMNS}
              rows={rows}
              href={({ session, turn }) => recordHref(session, turn.id)}
            />
          )}
        </Paged>
        <Section title={t`Compare sessions`}>
          <div class="line wrap">
            <a class="button" href={compareHref(skill)}>{t`Without it, and with it`}</a>
            {versions.slice(1).map((later, index) => (
              <a key={later.version} class="button" href={compareHref(later, versions[index])}>
                {versions[index]?.version} → {later.version}
              </a>
            ))}
          </div>
        </Section>
      </Scroll>
    </Dialog>
  );
}
