import { t } from "#macro";
import { useOperation } from "../api/client";
import { type Changes, ReplaysByCompactionPoint } from "../api/generated";
import { currency } from "../lib/currency";
import { briefDollars, compact, count, dollars } from "../lib/format";
import { setParams } from "../lib/url";
import { type ChartColumn, ColumnChart } from "../profile/ColumnChart";
import { Facts, Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import type { Selection } from "../usage/selection";

/** The last is no added compaction. */
const POINTS = [50_000, 75_000, 100_000, 150_000, 200_000, 300_000, 500_000, null];

/** Its column would flatten the others. */
function hasNoRoom({ cost, assumptions }: ReplaysByCompactionPoint["whatIfs"][number], usualCost: number): boolean {
  return (cost ?? 0) > 1.5 * usualCost && assumptions.some(({ template }) => template === "replay.no_room");
}

/** The cost at each compaction point, under the other changes that are chosen. */
export function ByCompactionPoint({ selection, changes }: { selection: Selection; changes: Changes }) {
  const variables = { selection, changes: POINTS.map((compactAt) => ({ ...changes, compactAt })) };
  const query = useOperation(ReplaysByCompactionPoint, variables);
  const hint = <span class="muted">{t`With the other changes chosen. Click a column to choose it.`}</span>;
  return (
    <Section title={t`Cost by compaction point`} aside={hint}>
      <Loaded query={query}>
        {({ whatIfs }) => {
          const { addedCompactionCount: leastAdded = 0, cost: usual } = whatIfs.at(-1) ?? {};
          const adding = whatIfs
            .map((replay, index) => ({ ...replay, point: POINTS[index] ?? null }))
            .filter(({ point, addedCompactionCount }) => point === null || addedCompactionCount > leastAdded);
          const tooLow = adding.filter((replay) => hasNoRoom(replay, usual ?? 0));
          const replays = adding.filter((replay) => !tooLow.includes(replay));
          if (whatIfs[0]?.cost === null) return <p class="muted">{t`No call has a known price.`}</p>;
          if (adding.length < 2) return <p class="muted">{t`Compacting at 50k tokens or more would add none.`}</p>;
          const columns = replays.map(
            ({ point, cost, low, high, addedCompactionCount }, slot): ChartColumn => ({
              slot,
              name: point ? compact(point) : t`As it was`,
              total: cost ?? 0,
              shown: dollars(cost ?? 0),
              parts: [{ tone: point === (changes.compactAt ?? null) ? "assistant" : "summary", value: cost ?? 0 }],
              details: (
                <Facts
                  of={{
                    [t`Least cost`]: dollars(low ?? 0),
                    [t`Greatest cost`]: dollars(high ?? 0),
                    [t`Compactions added`]: count(addedCompactionCount),
                  }}
                />
              ),
            }),
          );
          return (
            <>
              <ColumnChart
                label={t`Cost by compaction point`}
                columns={columns}
                formatTick={briefDollars}
                tickRate={currency.rate}
                namePx={36}
                onPick={(index) => setParams({ compact: replays[index]?.point })}
              />
              {tooLow.map(({ point, cost }) => (
                <p key={point} class="muted">
                  {t`At ${compact(point ?? 0)} it is about ${dollars(cost ?? 0)}, since many calls would each compact again.`}
                </p>
              ))}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}
