import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { FileCalls, OneFile, SessionFiles } from "../api/generated";
import { WithInspector } from "../inspector/WithInspector";
import { setParams, useUrl, withParams } from "../lib/url";
import { usePage } from "../session/page";
import { Sheet } from "../session/Sheet";
import { Note } from "../ui/Badge";
import { Toggle } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { Empty, More, Pending } from "../ui/States";
import { FileHistory } from "./FileHistory";
import { FileTable } from "./FileTable";

export function FilesTab() {
  const { place, session, agent } = usePage();
  const fileId = useUrl().searchParams.get("file");
  return (
    <WithInspector>
      <Sheet tab="files">
        {session.metadataOnly && (
          <Note>
            {t`This session was imported as metadata only, so it has no diffs or file names. All its files share one row.`}
          </Note>
        )}
        {session.hasEvictedContent && (
          <Note>{t`This session's text was pruned, so diffs are missing. Import the log again to restore them.`}</Note>
        )}
        {agent.number > 0 && <Note>{t`These are the files of the whole session, not only of this subagent.`}</Note>}
        {fileId ? <ChosenFile taskId={place.taskId} id={fileId} /> : <AllFiles taskId={place.taskId} />}
      </Sheet>
    </WithInspector>
  );
}

function AllFiles({ taskId }: { taskId: string }) {
  const url = useUrl();
  const changed = url.searchParams.has("changed");
  const pages = usePages(SessionFiles, { taskId, changed }, ({ session }) => session?.files, {
    session: taskId,
    keepPrevious: true,
  });
  const toggle = (
    <Toggle value={changed} onChange={(chosen) => setParams({ changed: chosen })}>
      {t`Changed only`}
    </Toggle>
  );
  return (
    <Section title={t`Files read and changed`} aside={toggle}>
      {!pages.data ? (
        <Pending query={pages} />
      ) : pages.data.length ? (
        <FileTable files={pages.data} href={({ id }) => withParams(url.href, { file: id })} />
      ) : (
        <Empty title={changed ? t`No changed file is known` : t`No file is known`} />
      )}
      <More pages={pages} />
      <p class="muted">{t`What a shell command read or changed is not listed. Counts include calls that failed.`}</p>
    </Section>
  );
}

function ChosenFile({ taskId, id }: { taskId: string; id: string }) {
  const query = useOperation(OneFile, { taskId, id }, { session: taskId });
  const pages = usePages(FileCalls, { taskId, id }, ({ session }) => session?.files.nodes[0]?.toolCalls, {
    session: taskId,
  });
  const file = query.data?.session?.files.nodes[0];
  const back = (
    <a class="link" href={withParams(useUrl().href, { file: null })}>
      {t`← All files`}
    </a>
  );
  if (!query.data) return <Pending query={query} />;
  if (!file) return <Empty title={t`This session has no such file`}>{back}</Empty>;
  return (
    <Section title={t`Reads and changes`} aside={back}>
      <FileTable files={[file]} />
      {pages.data ? <FileHistory name={file.name} calls={pages.data} /> : <Pending query={pages} />}
      <More pages={pages} />
    </Section>
  );
}
