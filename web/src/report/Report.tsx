import { useState } from "preact/hooks";
import { PromptChart } from "../context/PromptChart";
import { exactTime } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { measureOf } from "../profile/Measure";
import { TimelineChart } from "../profile/TimelineChart";
import { timeShares } from "../session/time";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Facts, Section, Tile } from "../ui/Layout";
import { Shares } from "../ui/Shares";
import { Empty } from "../ui/States";
import { TokenShares, TotalNotes, TotalTiles } from "../ui/totals";
import { Duration, Unknown } from "../ui/Values";
import { Bill } from "./Bill";
import type { ReportData, Session } from "./data";
import { Transcript } from "./Transcript";
import "./report.css";

const WITHOUT_TEXT =
  "This report holds no log text: no prompts, answers, titles, arguments, results, file names, commands or hosts. " +
  "These names remain: models, tools, MCP servers, skills and their versions, subagent types, project folders, " +
  "branches, ids, the filters that were given, and the log files that a warning names.";

export function Report({ report }: { report: ReportData }) {
  const { session, turns = [] } = report;
  const { totals, timeline } = report.profile;
  const [picked, setPicked] = useState<{ turnId: string }>();
  const title = session ? oneLine(session.label ?? session.taskId).slice(0, 300) : "Usage report";
  useTitle(title);
  return (
    <main class="sheet report">
      <header class="stack">
        <h1>{title}</h1>
        <Facts of={{ ...(session ? sessionFacts(session) : selectionFacts(report)), Made: exactTime(report.madeAt) }} />
        {notesOf(report).map((note) => (
          <Note key={note}>{note}</Note>
        ))}
        <TotalTiles totals={totals}>
          {session && (
            <Tile label="Duration">
              <Duration value={session.durationMs} />
            </Tile>
          )}
        </TotalTiles>
        <TotalNotes totals={totals} />
      </header>
      {!totals.modelCallCount && <Empty title="This report has no model calls" />}
      {!session && timeline.steps.length > 0 && (
        <Section
          title={totals.ranksByTokens ? "Tokens over time" : "Cost over time"}
          aside={<span class="muted">{`Days are counted in the time zone ${report.timeZone}.`}</span>}
        >
          <TimelineChart timeline={timeline} by="KIND" measure={measureOf(totals)} nameOf={String} />
        </Section>
      )}
      {session && session.rootExecution.contextSeries.turnIds.length > 0 && (
        <Section title="Prompt size per call">
          <PromptChart
            series={session.rootExecution.contextSeries}
            height={200}
            onPick={(turnId) => setPicked({ turnId })}
          />
        </Section>
      )}
      <div class="columns">
        <Section title="Tokens">
          {totals.llmCallCount ? <TokenShares usage={totals.usage} certainty={totals.certainty} /> : <Unknown />}
        </Section>
        {session?.timeBreakdown && (
          <Section title="Time">
            <Shares shares={timeShares(session.timeBreakdown)} whole={session.durationMs} />
          </Section>
        )}
      </div>
      <Bill report={report} />
      {session && <Transcript agents={session.executions} withText={report.withText} {...{ turns, picked }} />}
    </main>
  );
}

function sessionFacts({ taskId, project, gitBranch, models, startTime }: Session) {
  return {
    Session: <code>{taskId}</code>,
    Project: project,
    Branch: gitBranch,
    Models: models.join(", ") || <Unknown />,
    Start: startTime ? exactTime(startTime) : <Unknown />,
  };
}

function selectionFacts({ selection: { filter, period, model } }: ReportData) {
  const facts = {
    From: period.since && exactTime(period.since),
    Before: period.until && exactTime(period.until),
    Project: filter.project ?? filter.repository,
    Branch: filter.branch,
    User: filter.user,
    Source: filter.source,
    Model: model,
  };
  return Object.values(facts).some(Boolean) ? facts : { Sessions: "Every stored session" };
}

function notesOf({ withText, session, profile }: ReportData): string[] {
  return [
    !withText && WITHOUT_TEXT,
    profile.pendingSessionCount > 0 &&
      "Some older sessions were not analysed by subject yet. Their cost is unexplained.",
    ...(session?.warnings.map(({ message }) => message) ?? []),
    session?.agentCost?.note,
    Boolean(session?.inheritedTurnCount) && "The totals leave out the turns inherited from another session.",
    session?.metadataOnly && "This session was imported as metadata only, so no text was kept.",
    session?.hasEvictedContent && "Some of this session's text was pruned from the store.",
  ].filter((note) => typeof note === "string");
}
