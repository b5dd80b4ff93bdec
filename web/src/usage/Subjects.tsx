import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import {
  type SubjectFigures,
  type SubjectKind,
  UsageSubjects,
  UsageTime,
  UsageTree,
  UsageUnused,
} from "../api/generated";
import { setParams, useUrl } from "../lib/url";
import { Icicle, pathFromParam, pathToParam } from "../profile/Icicle";
import { measureOf } from "../profile/Measure";
import { SubjectTable, UnusedTable } from "../profile/SubjectTables";
import { activeShares } from "../session/time";
import { useRepositoryName } from "../sessions/filters";
import { Segments } from "../ui/Controls";
import { Section, Tile } from "../ui/Layout";
import { Shares } from "../ui/Shares";
import { Loaded } from "../ui/States";
import { Cost, Duration, markOf, Tokens } from "../ui/Values";
import { Paged } from "./Paged";
import { hrefWith, useMeasure, type ViewProps } from "./selection";

const MEASURES = { COST: t`Cost`, TOKENS: t`Tokens`, TIME: t`Time` };

const subjectsOf = ({ profile }: UsageSubjects) => profile.subjects;
const href = ({ id }: SubjectFigures) => hrefWith({ subject: id });
const unusedHref = ({ id }: SubjectFigures) => hrefWith({ subject: id, unused: true });

/** The icicle chart, and the subjects that lie under its zoom. */
export function Subjects({ selection, totals }: ViewProps) {
  const path = pathFromParam(useUrl().searchParams.get("zoom"));
  const chosen = useMeasure();
  const variables = { ...selection, path, measure: chosen };
  const tree = useOperation(UsageTree, variables, { keepPrevious: true });
  const pages = usePages(UsageSubjects, variables, subjectsOf, { keepPrevious: true });
  const repositoryName = useRepositoryName();
  const measure = measureOf(totals, path.length && path[0] !== "OUTPUT" ? "prompts" : "bill", chosen);
  return (
    <>
      <div>
        <Segments label={t`Measure`} options={MEASURES} value={chosen} onChange={(measure) => setParams({ measure })} />
      </div>
      {measure.byTime && <TimeSplit selection={selection} />}
      <Loaded query={tree}>
        {({ profile }) => (
          <Icicle
            nodes={profile.tree}
            path={path}
            repositoryName={repositoryName}
            byTokens={measure.byTokens}
            measure={chosen}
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

/** Where some calls have no logged times, it is a lower bound, or not known at all. */
function KnownPart({ ms, unknownMs }: { ms: number; unknownMs: number }) {
  if (!unknownMs) return <Duration value={ms} />;
  return (
    <>
      {ms > 0 && markOf("AT_LEAST")}
      <Duration value={ms || null} />
    </>
  );
}

function TimeSplit({ selection }: Pick<ViewProps, "selection">) {
  const query = useOperation(UsageTime, { ...selection }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ profile: { time } }) => (
        <div class="columns">
          <div class="stack">
            <dl class="tiles">
              <Tile label={t`At work`} note={t`without waits and pauses`}>
                <KnownPart ms={time.workingMs} unknownMs={time.unknownMs} />
              </Tile>
              <Tile label={t`Waiting in all`} note={t`for the person, as logged or inferred`}>
                <KnownPart ms={time.waitingMs} unknownMs={time.unknownMs} />
              </Tile>
            </dl>
            <p class="muted">
              {t`This is the main agents' time, without the pauses between exchanges. A wait is inferred where a tool call took longer than it can run.`}
            </p>
            <p class="muted">
              {t`The chart below leaves out known waits, and holds what was running or waiting. Calls that overlap each count in it, and Output is the model's time.`}
            </p>
          </div>
          <div class="stack">
            <Shares {...activeShares(time)} />
          </div>
        </div>
      )}
    </Loaded>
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
