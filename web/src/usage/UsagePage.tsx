import { useState } from "preact/hooks";
import { t } from "#macro";
import { useOperation } from "../api/client";
import { UsageTotals } from "../api/generated";
import { useTitle } from "../lib/hooks";
import { lazy } from "../lib/lazy";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { DateFilters, FacetFilters } from "../sessions/filters";
import { Filters, Segments } from "../ui/Controls";
import { Empty, Loaded } from "../ui/States";
import { TotalNotes, TotalTiles } from "../ui/totals";
import { GROUP_VIEWS, Groups } from "./Groups";
import { OverTime } from "./OverTime";
import { Rebuilds } from "./Rebuilds";
import { Startup } from "./Startup";
import { SubjectDialog } from "./SubjectDialog";
import { Subjects, Unused } from "./Subjects";
import { CLOSED, selectionOf, type ViewProps } from "./selection";
import { USE_VIEWS, Uses } from "./Uses";
import "./usage.css";

const Periods = lazy(() => import("../compare/Periods").then((module) => module.Periods));

const PROFILE_VIEWS = {
  subject: t`Subjects`,
  previous: t`Against previous`,
  unused: t`Never used`,
  startup: t`Start-up size`,
  rebuild: t`Cache rebuilds`,
};
const BREAKDOWNS = { ...GROUP_VIEWS, ...USE_VIEWS };
const PERIODS = { today: t`Today`, week: t`7 days`, days30: t`30 days`, month: t`This month`, all: t`All time` };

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
            setParams({ from: firstDay(period), to: null });
          }}
        />
        <Filters active={[...Object.values(selection.filter), selection.model].filter(Boolean).length}>
          <DateFilters />
          <FacetFilters />
        </Filters>
      </div>
      <div class="scroll sheet">
        <Loaded query={query}>
          {({ stats: totals }) =>
            totals.turnCount || totals.modelCallCount ? (
              <>
                <div class="stack">
                  <TotalTiles totals={totals} />
                  <TotalNotes totals={totals} />
                </div>
                <OverTime {...{ selection, totals }} />
                <Views {...{ selection, totals }} />
                {subject && <SubjectDialog key={subject} id={subject} {...{ selection, totals }} />}
              </>
            ) : (
              <Empty title={t`No calls to show`}>
                <p>{t`Choose a longer period, clear a filter or import some logs.`}</p>
              </Empty>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function Views(props: ViewProps) {
  const by = useUrl().searchParams.get("by");
  const [group, use] = [oneOf(by, keysOf(GROUP_VIEWS)), oneOf(by, keysOf(USE_VIEWS))];
  const profile = group || use ? undefined : (oneOf(by, keysOf(PROFILE_VIEWS)) ?? "subject");
  const show = (view: string) => setParams({ ...CLOSED, by: view, sort: null, ascending: null });
  return (
    <div class="stack usage-views">
      <div class="line wrap usage-choices">
        <Segments label={t`Profile`} options={PROFILE_VIEWS} value={profile} onChange={show} />
        <Segments label={t`Group by`} options={BREAKDOWNS} value={group ?? use} onChange={show} />
      </div>
      {profile === "subject" && <Subjects {...props} />}
      {profile === "previous" && <Periods selection={props.selection} />}
      {profile === "unused" && <Unused {...props} />}
      {profile === "startup" && <Startup {...props} />}
      {profile === "rebuild" && <Rebuilds {...props} />}
      {group && <Groups key={group} view={group} selection={props.selection} />}
      {use && <Uses key={use} view={use} {...props} />}
    </div>
  );
}
