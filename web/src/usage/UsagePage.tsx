import { useState } from "preact/hooks";
import { t } from "#macro";
import { useOperation } from "../api/client";
import { type BillFactKind, UsageTotals } from "../api/generated";
import { useTitle } from "../lib/hooks";
import { lazy } from "../lib/lazy";
import { useShownOnArrival } from "../lib/scroll";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { Plans } from "../plans/Plans";
import { CARRIED, Explanation } from "../profile/Explanation";
import { DateFilters, FacetFilters } from "../sessions/filters";
import { Filters, Segments } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import { Empty, Loaded } from "../ui/States";
import { TotalNotes, TotalTiles } from "../ui/totals";
import { WhatIf } from "../whatif/links";
import { CallsDownload } from "./CallsDownload";
import { GROUP_VIEWS, Groups } from "./Groups";
import { OverTime } from "./OverTime";
import { Rebuilds } from "./Rebuilds";
import { RedundancyDialog } from "./RedundancyDialog";
import { Startup } from "./Startup";
import { SubjectDialog } from "./SubjectDialog";
import { Subjects, Unused } from "./Subjects";
import { CLOSED, filterCount, hrefWith, selectionOf, type ViewProps } from "./selection";
import { USE_VIEWS, Uses } from "./Uses";
import "./usage.css";

const Periods = lazy(() => import("../compare/Periods").then((module) => module.Periods));
const Failures = lazy(() => import("./Failures").then((module) => module.Failures));
const SkillRuns = lazy(() => import("./SkillRuns").then((module) => module.SkillRuns));

const PROFILE_VIEWS = {
  subject: t`Subjects`,
  "what-if": t`What if`,
  previous: t`Against previous`,
  unused: t`Never used`,
  startup: t`Start-up size`,
  rebuild: t`Cache rebuilds`,
  failure: t`Failures`,
  runs: t`Skill runs`,
};
const BREAKDOWNS = { ...GROUP_VIEWS, ...USE_VIEWS };
const PERIODS = { today: t`Today`, week: t`7 days`, days30: t`30 days`, month: t`This month`, all: t`All time` };

const EXPLAINING_VIEWS: Partial<Record<BillFactKind, string>> = {
  PROMPTS: "size",
  LONG_PROMPTS: "size",
  STARTUP: "startup",
  REBUILDS: "rebuild",
};

function explainingHref(kind: BillFactKind): string | undefined {
  if (kind in CARRIED) return hrefWith({ ...CLOSED, carried: kind });
  const by = EXPLAINING_VIEWS[kind];
  return by && hrefWith({ ...CLOSED, by, sort: null, ascending: null, measure: null });
}

/** The first day of a period that ends today, as a date field holds it. */
function firstDay(period: keyof typeof PERIODS): string | null {
  if (period === "all") return null;
  const date = new Date();
  const today = date.getDate();
  date.setDate({ today, week: today - 6, days30: today - 29, month: 1 }[period]);
  return date.toLocaleDateString("sv");
}

export function UsagePage() {
  const params = useUrl().searchParams;
  const selection = selectionOf(params);
  const query = useOperation(UsageTotals, { ...selection }, { keepPrevious: true });
  // On some days two periods begin together. The one that was chosen stays lit.
  const [chosen, setChosen] = useState<keyof typeof PERIODS>();
  const matching = keysOf(PERIODS).filter((period) => !params.has("to") && firstDay(period) === params.get("from"));
  const subject = params.get("subject");
  const reason = oneOf(params.get("carried"), keysOf(CARRIED));
  useTitle(t`Usage`);
  return (
    <>
      <h1 class="unseen">{t`Usage`}</h1>
      <div class="toolbar usage-toolbar">
        <Segments
          label={t`Period`}
          options={PERIODS}
          value={oneOf(chosen, matching) ?? matching[0]}
          onChange={(period) => {
            setChosen(period);
            setParams({ from: firstDay(period), to: null, tz: null });
          }}
        />
        <Filters active={filterCount(selection)}>
          <DateFilters />
          <FacetFilters />
          <CallsDownload selection={selection} />
        </Filters>
      </div>
      <Scroll name="usage" class="scroll sheet">
        <Plans />
        <Loaded query={query}>
          {({ stats: totals }) =>
            totals.turnCount || totals.modelCallCount ? (
              <>
                <div class="stack">
                  <TotalTiles totals={totals} />
                  <TotalNotes totals={totals} />
                </div>
                <div class="columns">
                  <Explanation selection={selection} href={explainingHref} />
                  <OverTime {...{ selection, totals }} />
                </div>
                <Views {...{ selection, totals }} />
                {reason && <RedundancyDialog {...{ reason, selection, totals }} />}
                {subject && <SubjectDialog key={subject} id={subject} {...{ selection, totals }} />}
              </>
            ) : (
              <NoCalls selection={selection} />
            )
          }
        </Loaded>
      </Scroll>
    </>
  );
}

/** A period with no calls can still follow one that had some. */
function NoCalls({ selection }: Pick<ViewProps, "selection">) {
  return (
    <>
      <Empty title={t`No calls to show`}>
        <p>{t`Choose a longer period, clear a filter or import some logs.`}</p>
      </Empty>
      {selection.period.since && (
        <Section title={PROFILE_VIEWS.previous}>
          <Periods selection={selection} />
        </Section>
      )}
    </>
  );
}

function Views(props: ViewProps) {
  const by = useUrl().searchParams.get("by");
  const [group, use] = [oneOf(by, keysOf(GROUP_VIEWS)), oneOf(by, keysOf(USE_VIEWS))];
  const profile = group || use ? undefined : (oneOf(by, keysOf(PROFILE_VIEWS)) ?? "subject");
  const show = (view: string) => setParams({ ...CLOSED, by: view, sort: null, ascending: null, measure: null });
  const choices = useShownOnArrival("usage view", by);
  return (
    <div class="stack usage-views">
      <div ref={choices} class="line wrap usage-choices">
        <Segments label={t`Profile`} options={PROFILE_VIEWS} value={profile} onChange={show} />
        <Segments label={t`Group by`} options={BREAKDOWNS} value={group ?? use} onChange={show} />
      </div>
      {profile === "subject" && <Subjects {...props} />}
      {profile === "what-if" && <WhatIf selection={props.selection} />}
      {profile === "previous" && <Periods selection={props.selection} />}
      {profile === "unused" && <Unused {...props} />}
      {profile === "startup" && <Startup {...props} />}
      {profile === "rebuild" && <Rebuilds {...props} />}
      {profile === "failure" && <Failures {...props} />}
      {profile === "runs" && <SkillRuns {...props} />}
      {group && <Groups key={group} view={group} selection={props.selection} />}
      {use && <Uses key={use} view={use} {...props} />}
    </div>
  );
}
