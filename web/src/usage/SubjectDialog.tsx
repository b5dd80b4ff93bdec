import { useEffect, useRef } from "preact/hooks";
import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type SubjectCall, UsageSubject, UsageSubjectCalls, UsageSubjectSessions } from "../api/generated";
import { placeHref, recordHref } from "../lib/routes";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { zoneInForce } from "../lib/zone";
import { INTERVALS } from "../profile/calendar";
import { type Measure, measureOf, trendTitle } from "../profile/Measure";
import { Sections } from "../profile/Sections";
import { CallShares, type SessionShare, SessionShares } from "../profile/ShareTables";
import { SubjectSummary, SubjectTrend } from "../profile/SubjectSummary";
import { oneLine } from "../text/ansi";
import { Segments } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/Layout";
import { RunTime } from "../ui/runTimes";
import { Scroll } from "../ui/Scroll";
import { Empty, Pending } from "../ui/States";
import { Cost } from "../ui/Values";
import { ReplayLinks } from "../whatif/links";
import { subjectName } from "../wording/names";
import { Paged } from "./Paged";
import { CLOSED, hrefWith, type Selection, useMeasure, type ViewProps } from "./selection";

/** One subject: its figures and trend, then its sessions, and the calls in one of them. */
export function SubjectDialog({ id, selection, totals }: ViewProps & { id: string }) {
  const every = oneOf(useUrl().searchParams.get("every"), keysOf(INTERVALS)) ?? "DAY";
  const query = useOperation(
    UsageSubject,
    { ...selection, id, measure: useMeasure(), every, timeZone: zoneInForce() },
    { keepPrevious: true },
  );
  const subject = query.data?.profile.subject;
  const measure = measureOf(totals, subject?.kind === "OUTPUT" ? "bill" : "prompts", useMeasure());
  const choice = (
    <Segments
      label={t`Step`}
      options={INTERVALS}
      value={every}
      onChange={(every) => setParams({ every }, { replace: true })}
    />
  );
  return (
    <Dialog
      title={(subject && oneLine(subjectName(subject))) || t`Subject`}
      width={960}
      onClose={() => setParams(CLOSED)}
    >
      <Scroll name="dialog" class="dialog-body stack">
        {!query.data && <Pending query={query} />}
        {subject === null && <Empty title={t`Nothing was paid for this subject in this selection`} />}
        {subject && (
          <>
            <SubjectSummary {...{ subject, measure }} />
            <ReplayLinks subject={subject} href={(changes) => hrefWith({ ...CLOSED, by: "what-if", ...changes })} />
            {subject.kind === "INSTRUCTIONS" && <Sections {...{ selection, id }} />}
            <Section title={trendTitle(measure)} aside={choice}>
              <div class="usage-trend">
                {!query.isPlaceholderData && <SubjectTrend trend={subject.trend} {...{ subject, measure, every }} />}
              </div>
            </Section>
            <Sources unusedCost={subject.unusedCost} {...{ id, selection, measure }} />
          </>
        )}
      </Scroll>
    </Dialog>
  );
}

interface Props {
  id: string;
  selection: Selection;
  measure: Measure;
}

function Sources({ id, selection, measure, unusedCost }: Props & { unusedCost: number | null }) {
  const params = useUrl().searchParams;
  const [taskId, unused] = [params.get("session"), params.has("unused")];
  const pages = usePages(
    UsageSubjectSessions,
    { ...selection, id, unused, measure: measure.chosen },
    ({ profile }) => profile.subject?.sessions,
  );
  const only = pages.totalCount === 1 ? pages.data?.[0]?.session.taskId : undefined;
  const open = taskId ?? only;
  const share = pages.data?.find(({ session }) => session.taskId === open);
  return (
    <>
      <Section
        title={unused ? t`Sessions that never used it` : t`Sessions`}
        aside={unused && <Cost value={unusedCost} certainty={measure.costCertainty} />}
      >
        <Paged pages={pages} empty={t`No sessions`}>
          {(shares) => (
            <SessionShares
              {...{ shares, measure }}
              countLabel={t`Uses`}
              href={({ session }) => hrefWith({ session: session.taskId })}
            />
          )}
        </Paged>
      </Section>
      {open && <Calls key={open} taskId={open} takesFocus={taskId !== null} {...{ id, selection, measure, share }} />}
    </>
  );
}

function Calls(props: Props & { taskId: string; share?: SessionShare; takesFocus: boolean }) {
  const { id, selection, measure, taskId, share, takesFocus } = props;
  const variables = { ...selection, id, measure: measure.chosen, filter: { ...selection.filter, taskIds: [taskId] } };
  const pages = usePages(UsageSubjectCalls, variables, ({ profile }) => profile.subject?.sessions.nodes[0]?.items);
  const element = useRef<HTMLDivElement>(null);
  const isLoaded = pages.data !== undefined;
  // The calls open below the sessions, where they may be out of sight.
  useEffect(() => {
    if (!takesFocus || !isLoaded) return;
    element.current?.scrollIntoView({ block: "nearest" });
    element.current?.querySelector<HTMLElement>("[data-row]")?.focus({ preventScroll: true });
  }, [takesFocus, isLoaded]);

  const href = ({ toolCall, turn }: SubjectCall) => {
    const record = toolCall ?? turn;
    return record ? recordHref({ taskId }, record.id) : placeHref({ taskId }, "context");
  };
  const aside = share && (
    <>
      <a class="link clip usage-session" href={placeHref({ taskId })}>
        {oneLine(share.session.label)}
      </a>
      {measure.byTime ? (
        <RunTime value={share.timeMs} isBound={Boolean(share.runningOrWaitingMs)} />
      ) : (
        <Cost value={share.cost} certainty={share.certainty} />
      )}
    </>
  );
  return (
    <div ref={element}>
      <Section title={t({ message: "Calls", context: "a list of them" })} aside={aside}>
        <Paged pages={pages} empty={t`The store does not say which calls these were`}>
          {(calls) => <CallShares {...{ calls, measure, href }} />}
        </Paged>
      </Section>
    </div>
  );
}
