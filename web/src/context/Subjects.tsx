// One session's bill by subject: the chart, the ranked subjects, and the calls that made one of them.

import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { ContextSubjectItems, ContextSubjects, ContextTree, OneContextSubject } from "../api/generated";
import { placeHref } from "../lib/routes";
import { setParams, useUrl, withParams } from "../lib/url";
import { Icicle, pathFromParam, pathToParam } from "../profile/Icicle";
import { KindBadge } from "../profile/kinds";
import { Sections } from "../profile/Sections";
import { usePage } from "../session/page";
import { useRepositoryName } from "../sessions/filters";
import { Section } from "../ui/Layout";
import { Loaded, More, Pending } from "../ui/States";
import { Cost } from "../ui/Values";
import { sessionSelection } from "../usage/selection";
import { ReplayLinks } from "../whatif/links";
import { subjectName } from "../wording/names";
import { SubjectItemTable, SubjectTable } from "./SubjectTables";

export function Subjects() {
  const { place, agent } = usePage();
  const { taskId } = place;
  const params = useUrl().searchParams;
  const path = pathFromParam(params.get("zoom"));
  const repositoryName = useRepositoryName();
  const subjectId = params.get("subject");
  const query = useOperation(ContextTree, { taskId, path }, { session: taskId, keepPrevious: true });
  const scope = agent.number > 0 && <span class="muted">{t`Of the whole session, not only this subagent`}</span>;
  return (
    <Section title={t`Where the money went`} aside={scope}>
      <Loaded query={query}>
        {({ profile }) => (
          <Icicle
            nodes={profile.tree}
            path={path}
            repositoryName={repositoryName}
            byTokens={profile.totals.ranksByTokens}
            onZoom={(to) => setParams({ zoom: pathToParam(to), subject: null })}
            onPick={(subject) => setParams({ subject })}
          />
        )}
      </Loaded>
      {subjectId ? <Calls taskId={taskId} id={subjectId} /> : <Ranked taskId={taskId} path={path} />}
    </Section>
  );
}

function Ranked({ taskId, path }: { taskId: string; path: string[] }) {
  const url = useUrl();
  const pages = usePages(ContextSubjects, { taskId, path }, ({ profile }) => profile.subjects, {
    session: taskId,
    keepPrevious: true,
  });
  if (!pages.data) return <Pending query={pages} />;
  if (!pages.data.length) return null;
  return (
    <>
      <SubjectTable subjects={pages.data} href={({ id }) => withParams(url.href, { subject: id })} />
      <More pages={pages} />
    </>
  );
}

function Calls({ taskId, id }: { taskId: string; id: string }) {
  const url = useUrl();
  const subject = useOperation(OneContextSubject, { taskId, id }, { session: taskId }).data?.profile.subject;
  const pages = usePages(
    ContextSubjectItems,
    { taskId, id },
    ({ profile }) => profile.subject?.sessions.nodes[0]?.items,
    { session: taskId },
  );
  return (
    <>
      <p class="line wrap">
        <a class="link" href={withParams(url.href, { subject: null })}>
          {t`← All subjects`}
        </a>
        {subject === null && <span class="muted">{t`This session has no such subject.`}</span>}
        {subject && (
          <>
            <KindBadge kind={subject.kind} />
            <strong class="clip">{subjectName(subject)}</strong>
            <Cost value={subject.cost} certainty={subject.certainty} />
            <ReplayLinks subject={subject} href={(changes) => placeHref({ taskId }, "what-if", changes)} />
          </>
        )}
      </p>
      {subject?.kind === "INSTRUCTIONS" && <Sections selection={sessionSelection(taskId)} id={id} />}
      {!pages.data && <Pending query={pages} />}
      {pages.data && subject && (
        <SubjectItemTable
          items={pages.data}
          certainty={subject.certainty}
          selectedId={url.searchParams.get("record")}
        />
      )}
      <More pages={pages} />
    </>
  );
}
