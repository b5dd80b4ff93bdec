import { t } from "#macro";
import type { Interval, SubjectFigures, TrendFigures } from "../api/generated";
import { count, duration } from "../lib/format";
import { Facts, Tile } from "../ui/Layout";
import { Rate } from "../ui/totals";
import { Cost, Count, Duration, Tokens } from "../ui/Values";
import { ColumnChart } from "./ColumnChart";
import { stepName, stepNumber } from "./calendar";
import { KINDS, KindBadge } from "./kinds";
import { amountText, type Measure, sizeOf, ticksOf } from "./Measure";

interface Props {
  subject: SubjectFigures;
  measure: Measure;
}

function BillTiles({ subject, measure }: Props) {
  return (
    <>
      <Tile label={t`Cost`}>
        <Cost value={subject.cost} certainty={subject.certainty} />
      </Tile>
      <Tile label={measure.byTokens ? t`Share of tokens` : t`Share of cost`}>
        <Rate value={subject.share} />
      </Tile>
      <Tile label={t`Tokens`} note={t`over all calls`}>
        <Tokens value={subject.tokens} certainty={measure.tokenCertainty} />
      </Tile>
    </>
  );
}

function TimeTiles({ subject: { timeMs, runningOrWaitingMs, waitingMs, share } }: Pick<Props, "subject">) {
  return (
    <>
      <Tile label={t`Time`} note={runningOrWaitingMs > 0 && t`${duration(runningOrWaitingMs)} of it may be waiting`}>
        <Duration value={timeMs} />
      </Tile>
      <Tile label={t`Share`}>
        <Rate value={share} />
      </Tile>
      <Tile label={t`Waiting for the person`}>
        <Duration value={waitingMs} />
      </Tile>
    </>
  );
}

export function SubjectSummary({ subject, measure }: Props) {
  const { kind, certainty, inferredCost, unusedSessionCount } = subject;
  const counts =
    kind === "FILE"
      ? { [t`Reads`]: subject.readCount, [t`Re-reads`]: subject.rereadCount, [t`Edits`]: subject.editCount }
      : { [t`Uses`]: subject.useCount };
  return (
    <>
      <dl class="tiles">
        {measure.byTime ? <TimeTiles subject={subject} /> : <BillTiles {...{ subject, measure }} />}
        {Object.entries({ [t`Sessions`]: subject.sessionCount, ...counts }).map(([label, value]) => (
          <Tile key={label} label={label}>
            <Count value={value} />
          </Tile>
        ))}
      </dl>
      <Facts
        of={{
          [t`Kind`]: <KindBadge kind={kind} />,
          [t`Repository`]: subject.repository,
          [t`Tokens added to contexts`]: subject.addedTokens > 0 && <Tokens value={subject.addedTokens} />,
          [t`Cost of text that the log lacks`]: inferredCost ? (
            <Cost value={inferredCost} certainty={certainty} isPart />
          ) : null,
          [t`Sessions with no use`]: unusedSessionCount > 0 && count(unusedSessionCount),
          [t`Cost in those sessions`]: unusedSessionCount > 0 && (
            <Cost value={subject.unusedCost} certainty={certainty} />
          ),
        }}
      />
    </>
  );
}

export function SubjectTrend({ subject, measure, trend, every }: Props & { trend: TrendFigures[]; every: Interval }) {
  if (!trend.length) return <p class="muted">{t`Its calls have no logged time.`}</p>;
  const columns = trend.map((point) => ({
    slot: stepNumber(point.start, every),
    name: stepName(point.start, every),
    total: sizeOf(point, measure),
    shown: amountText(point, measure),
    parts: [{ tone: KINDS[subject.kind].tone, value: sizeOf(point, measure) }],
    details: (
      <Facts
        of={{
          [t`Cost`]: <Cost value={point.cost} certainty={subject.certainty} />,
          [t`Tokens`]: <Tokens value={point.tokens} certainty={measure.tokenCertainty} />,
          [t`Uses`]: count(point.useCount),
        }}
      />
    ),
  }));
  return <ColumnChart label={t`Trend`} columns={columns} {...ticksOf(measure)} />;
}
