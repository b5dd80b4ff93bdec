import { t } from "#macro";
import { useOperation } from "../api/client";
import { CompareSessions, type SessionSide } from "../api/generated";
import { duration, modelName, shortId } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { placeHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { oneLine } from "../text/ansi";
import { Button } from "../ui/Controls";
import { Curves } from "../ui/Curves";
import { Section } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import { Empty, Loaded } from "../ui/States";
import { Duration, Time } from "../ui/Values";
import { Bills, type TotalRow } from "./Bills";
import { Skills } from "./Skills";
import { Steps } from "./Steps";
import { Texts } from "./Texts";
import { Uses } from "./Uses";

const NAMES = { a: "A", b: "B" };

function curveOf({ rootExecution: { contextSeries } }: SessionSide): [number[], number[]] {
  return [contextSeries.callNumbers, contextSeries.promptTokens];
}

export function ComparePage() {
  const params = useUrl().searchParams;
  const [a, b] = [params.get("a") ?? "", params.get("b") ?? ""];
  const query = useOperation(CompareSessions, { a, b }, { enabled: Boolean(a && b) });
  useTitle(t`Compare`);
  if (params.has("skill")) return <Skills />;
  if (!a || !b) {
    return (
      <Empty title={t`Tick two sessions to compare them`}>
        <a class="link" href="/">
          {t`Go to the sessions`}
        </a>
      </Empty>
    );
  }
  return (
    <Scroll name="compare" class="scroll sheet">
      <h1 class="unseen">{t`Two sessions compared`}</h1>
      <Loaded query={query}>{({ compareSessions }) => <Comparison sessions={compareSessions} />}</Loaded>
    </Scroll>
  );
}

function Comparison({ sessions }: { sessions: CompareSessions["compareSessions"] }) {
  const { a, b } = sessions;
  const ids = { a: a.taskId, b: b.taskId };
  return (
    <>
      <div class="compare-heads">
        <Head side="a" session={a} other={b} />
        <Head side="b" session={b} other={a} />
        <Button onClick={() => setParams({ a: ids.b, b: ids.a })}>{t`Swap`}</Button>
      </div>
      <Bills
        a={{ filter: { taskIds: [ids.a] } }}
        b={{ filter: { taskIds: [ids.b] } }}
        names={NAMES}
        moreTotals={[activeTime(a, b)]}
      />
      <Section title={t`Prompt size of the main agent`}>
        <Curves label={t`Prompt tokens of each call, in A and in B`} names={["A", "B"]} a={curveOf(a)} b={curveOf(b)} />
      </Section>
      <Texts {...ids} />
      <div class="columns compare-uses">
        {(["TOOL", "FILE", "SKILL", "SUBAGENT"] as const).map((of) => (
          <Uses key={of} of={of} {...ids} />
        ))}
      </div>
      <Steps sessions={sessions} />
    </>
  );
}

function Head({ side, session, other }: { side: "a" | "b"; session: SessionSide; other: SessionSide }) {
  return (
    <div class={`compare-head side-${side}`}>
      <div class="line">
        <strong>{NAMES[side]}</strong>
        <a class="link clip" href={placeHref(session)}>
          {oneLine(session.label)}
        </a>
      </div>
      <div class="line wrap muted">
        <Time value={session.startTime} />
        <span>{session.model && modelName(session.model)}</span>
        <span>{shortId(session.taskId, [other.taskId])}</span>
      </div>
    </div>
  );
}

/** Not known if some calls have no times. */
function activeMs({ timeBreakdown: time }: SessionSide): number | null {
  return time && !time.untimedCallCount ? time.workingMs : null;
}

function activeTime(a: SessionSide, b: SessionSide): TotalRow {
  const [first, second] = [activeMs(a), activeMs(b)];
  return {
    label: t`Active time`,
    Figure: Duration,
    write: duration,
    a: { value: first },
    b: { value: second },
    change: { value: first === null || second === null ? null : second - first },
  };
}
