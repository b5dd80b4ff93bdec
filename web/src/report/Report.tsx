import { useState } from "preact/hooks";
import { t } from "#macro";
import { PromptChart } from "../context/PromptChart";
import { LanguageSwitch } from "../i18n/LanguageSwitch";
import { clockFor, count, exactTime, listed } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { measureOf } from "../profile/Measure";
import { TimelineChart } from "../profile/TimelineChart";
import { timeShares } from "../session/time";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { CurrencySwitch } from "../ui/CurrencySwitch";
import { Facts, Section, Tile } from "../ui/Layout";
import { Shares } from "../ui/Shares";
import { Empty } from "../ui/States";
import { TokenShares, TotalNotes, TotalTiles } from "../ui/totals";
import { Duration, Unknown } from "../ui/Values";
import { agentCostNote } from "../wording/prices";
import { problemText } from "../wording/problems";
import { Bill } from "./Bill";
import type { ReportData, Session } from "./data";
import { Transcript } from "./Transcript";
import "./report.css";

const WITHOUT_TEXT = t`This report holds no log text: no prompts, answers, titles, arguments, results, file names, commands or hosts. These names remain: models, tools, MCP servers, skills and their versions, subagent types, project folders, branches, pull requests, ids, the filters that were given, and the log files that a warning names.`;

export function Report({ report }: { report: ReportData }) {
  const { session, turns = [] } = report;
  const { totals, timeline } = report.profile;
  const [picked, setPicked] = useState<{ turnId: string }>();
  const title = session ? oneLine(session.label ?? session.taskId).slice(0, 300) : t`Usage report`;
  useTitle(title);
  return (
    <main class="sheet report">
      <header class="stack">
        <div class="line">
          <h1 class="grow">{title}</h1>
          <CurrencySwitch />
          <LanguageSwitch />
        </div>
        <Facts
          of={{ ...(session ? sessionFacts(session) : selectionFacts(report)), [t`Made`]: exactTime(report.madeAt) }}
        />
        {notesOf(report).map((note) => (
          <Note key={note}>{note}</Note>
        ))}
        <TotalTiles totals={totals}>
          {session && (
            <Tile label={t`Duration`}>
              <Duration value={session.durationMs} />
            </Tile>
          )}
        </TotalTiles>
        <TotalNotes totals={totals} />
      </header>
      {!totals.modelCallCount && <Empty title={t`This report has no model calls`} />}
      {!session && timeline.steps.length > 0 && (
        <Section
          title={totals.ranksByTokens ? t`Tokens over time` : t`Cost over time`}
          aside={<span class="muted">{t`Days are counted in the time zone ${report.timeZone}.`}</span>}
        >
          <TimelineChart timeline={timeline} by="KIND" measure={measureOf(totals)} nameOf={String} />
        </Section>
      )}
      {session && session.rootExecution.contextSeries.turnIds.length > 0 && (
        <Section title={t`Prompt size per call`}>
          <PromptChart
            series={session.rootExecution.contextSeries}
            height={200}
            onPick={(turnId) => setPicked({ turnId })}
          />
        </Section>
      )}
      <div class="columns">
        <Section title={t`Tokens`}>
          {totals.llmCallCount ? <TokenShares usage={totals.usage} certainty={totals.certainty} /> : <Unknown />}
        </Section>
        {session?.timeBreakdown && (
          <Section title={t`Time`}>
            <Shares shares={timeShares(session.timeBreakdown)} whole={session.durationMs} />
          </Section>
        )}
      </div>
      <Bill report={report} />
      {session && (
        <Transcript
          agents={session.executions}
          withText={report.withText}
          clock={clockFor(session)}
          {...{ turns, picked }}
        />
      )}
    </main>
  );
}

function sessionFacts({ taskId, project, gitBranch, models, startTime }: Session) {
  return {
    [t`Session`]: <code>{taskId}</code>,
    [t`Project`]: project,
    [t`Branch`]: gitBranch,
    [t`Models`]: listed(models) || <Unknown />,
    [t`Start`]: startTime ? exactTime(startTime) : <Unknown />,
  };
}

function selectionFacts({ selection: { filter, period, models } }: ReportData) {
  const facts = {
    [t`From`]: period.since && exactTime(period.since),
    [t({ message: "Before", context: "the end of a period" })]: period.until && exactTime(period.until),
    [t`Project`]: listed([...(filter.projects ?? []), ...(filter.repositories ?? [])]),
    [t`Branch`]: listed(filter.branches ?? []),
    [t`Pull request`]: listed(filter.pullRequests ?? []),
    [t`User`]: listed(filter.users ?? []),
    [t`Source`]: listed(filter.sources ?? []),
    [t`Model`]: listed(models ?? []),
  };
  return Object.values(facts).some(Boolean) ? facts : { [t`Sessions`]: t`Every stored session` };
}

function notesOf({ withText, session, profile, leftOut }: ReportData): string[] {
  return [
    !withText && WITHOUT_TEXT,
    ...(leftOut ? leftOutNotes(leftOut) : []),
    ...(session?.warnings.map(problemText) ?? []),
    session && agentCostNote(session.agentCost, profile.totals.cost),
    Boolean(session?.inheritedTurnCount) && t`The totals leave out the turns inherited from another session.`,
    session?.metadataOnly && t`This session was imported as metadata only, so no text was kept.`,
    session?.hasEvictedContent && t`Some of this session's text was pruned from the store.`,
  ].filter((note) => typeof note === "string");
}

function leftOutNotes({ textLength, cutCount, turnCount }: NonNullable<ReportData["leftOut"]>) {
  return [
    cutCount > 0 &&
      t`This session is too large for one report, so texts were cut to ${count(textLength ?? 0)} characters in ${count(cutCount)} of its turns and tool calls. The figures cover the whole session.`,
    turnCount > 0 &&
      t`This session is too large for one report, so the transcript lacks its last turns: ${count(turnCount)} in all. The figures cover the whole session.`,
  ];
}
