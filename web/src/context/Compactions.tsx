// For each compaction: what went and what stayed, and what was read again afterwards.
import { plural, Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { type CompactionFigures, ContextCompactions } from "../api/generated";
import { compact } from "../lib/format";
import { kindColumn, subjectColumn } from "../profile/SubjectTables";
import { CarryingCost } from "../session/CarryingCost";
import { AgentBadge, selectionHref, subtreeOf, useBrief, usePage } from "../session/page";
import { Fold, Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { CostPart, Tokens } from "../ui/Values";

type Compacted = CompactionFigures["subjects"]["nodes"][number] & { repository: null };
type Read = CompactionFigures["readAgain"][number];

export function Compactions() {
  const { place, agent } = usePage();
  const query = useOperation(ContextCompactions, { taskId: place.taskId }, { session: place.taskId });
  const agentIds = subtreeOf(agent).map(({ id }) => id);
  return (
    <Loaded query={query}>
      {({ session }) => {
        const own = session?.compactions.filter(({ before }) => agentIds.includes(before.execution.id)) ?? [];
        return (
          own.length > 0 && (
            <Section title={t`Compactions`}>
              <div>
                {own.map((each) => (
                  <Fold key={each.after.id} name={`compaction:${each.after.id}`} head={<Head compaction={each} />}>
                    <Details compaction={each} />
                  </Fold>
                ))}
              </div>
            </Section>
          )
        );
      }}
    </Loaded>
  );
}

function Head({ compaction }: { compaction: CompactionFigures }) {
  const { before, after, readAgain, readAgainCost } = compaction;
  const [from, to] = [compact(before.usage?.prompt ?? 0), compact(after.usage?.prompt ?? 0)];
  const callNumber = after.callNumber ?? "";
  const reads = plural(readAgain.length, { one: "# read", other: "# reads" });
  return (
    <span class="line wrap">
      <AgentBadge id={before.execution.id} />
      {t`Before call #${callNumber}: from ${from} to ${to} tokens`}
      {readAgain.length > 0 && (
        <span class="muted">
          <Trans>
            {reads} of what it dropped, carried for <CarryingCost value={readAgainCost} />
          </Trans>
        </span>
      )}
    </span>
  );
}

function Details({ compaction: { subjects, readAgain } }: { compaction: CompactionFigures }) {
  const brief = useBrief();
  const subjectColumns: Column<Compacted>[] = [
    kindColumn,
    subjectColumn(String),
    figures(t`Before`, ({ before }) => before, Tokens),
    figures(t`After`, ({ after }) => after, Tokens),
  ];
  const readColumns: Column<Read>[] = [
    { label: t`Read again`, main: true, value: (read) => read.argsPreview, cell: (read) => brief(read.argsPreview) },
    figures(t`Tokens`, (read) => read.resultTokens, Tokens),
    figures(t`Carrying cost`, (read) => read.carryingCost, CostPart),
  ];
  const left = subjects.totalCount - subjects.nodes.length;
  return (
    <div class="columns">
      <div class="stack">
        <FramedTable
          label={t`Subjects before and after`}
          columns={subjectColumns}
          rows={subjects.nodes.map((subject) => ({ ...subject, repository: null }))}
        />
        {left > 0 && (
          <p class="muted">{plural(left, { one: "And # smaller subject.", other: "And # smaller subjects." })}</p>
        )}
      </div>
      {readAgain.length > 0 && (
        <FramedTable
          label={t`Read again`}
          columns={readColumns}
          rows={readAgain}
          href={({ id }) => selectionHref(id)}
        />
      )}
    </div>
  );
}
