import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type SubjectFigures, type SubjectKind, UsageSubjects, UsageTree, UsageUnused } from "../api/generated";
import { setParams, useUrl } from "../lib/url";
import { Icicle, pathFromParam, pathToParam } from "../profile/Icicle";
import { measureOf } from "../profile/Measure";
import { SubjectTable, UnusedTable } from "../profile/SubjectTables";
import { useRepositoryName } from "../sessions/filters";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { Cost, Tokens } from "../ui/Values";
import { Paged } from "./Paged";
import { hrefWith, type ViewProps } from "./selection";

const subjectsOf = ({ profile }: UsageSubjects) => profile.subjects;
const href = ({ id }: SubjectFigures) => hrefWith({ subject: id });
const unusedHref = ({ id }: SubjectFigures) => hrefWith({ subject: id, unused: true });

/** The icicle chart, and the subjects that lie under its zoom. */
export function Subjects({ selection, totals }: ViewProps) {
  const path = pathFromParam(useUrl().searchParams.get("zoom"));
  const tree = useOperation(UsageTree, { ...selection, path }, { keepPrevious: true });
  const pages = usePages(UsageSubjects, { ...selection, path }, subjectsOf, { keepPrevious: true });
  const repositoryName = useRepositoryName();
  const measure = measureOf(totals, path.length && path[0] !== "OUTPUT" ? "prompts" : "bill");
  return (
    <>
      <Loaded query={tree}>
        {({ profile }) => (
          <Icicle
            nodes={profile.tree}
            path={path}
            byTokens={measure.byTokens}
            onZoom={(to) => setParams({ zoom: pathToParam(to) })}
            onPick={(subject) => setParams({ subject })}
          />
        )}
      </Loaded>
      <Paged pages={pages} empty={t`No subjects here`}>
        {(subjects) => <SubjectTable label={t`Subjects`} {...{ subjects, measure, repositoryName, href }} />}
      </Paged>
    </>
  );
}

export function Unused(props: ViewProps) {
  return (
    <>
      <p class="muted">
        {t`What was sent to the model in sessions that never used it. Only logs that hold the schemas and listings show it.`}
      </p>
      <div class="columns">
        <UnusedOfKind kind="MCP_SERVER" label={t`MCP servers`} {...props} />
        <UnusedOfKind kind="STARTUP" label={t`Built-in tools and skills`} {...props} />
      </div>
    </>
  );
}

function UnusedOfKind({ kind, label, selection, totals }: ViewProps & { kind: SubjectKind; label: string }) {
  const pages = usePages(UsageSubjects, { ...selection, kind, unused: true }, subjectsOf, { keepPrevious: true });
  const repositoryName = useRepositoryName();
  const measure = measureOf(totals, "prompts");
  const total = useOperation(UsageUnused, { ...selection, kind }, { keepPrevious: true }).data?.profile.unused;
  const aside = total && total.tokens > 0 && (
    <span class="line">
      <span class="muted">{t`Total tokens`}</span>
      <Tokens value={total.tokens} certainty={measure.tokenCertainty} />
      <span class="muted">{t`Total cost`}</span>
      <Cost value={total.cost} certainty={measure.costCertainty} />
    </span>
  );
  return (
    <Section title={label} aside={aside}>
      <Paged pages={pages} empty={t`These logs show none that went unused`}>
        {(subjects) => <UnusedTable href={unusedHref} {...{ label, subjects, measure, repositoryName }} />}
      </Paged>
    </Section>
  );
}
