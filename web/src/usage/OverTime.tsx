import { t } from "#macro";
import { useOperation } from "../api/client";
import { type Stacking, UsageTimeline } from "../api/generated";
import { modelName } from "../lib/format";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { zoneInForce } from "../lib/zone";
import { measureOf } from "../profile/Measure";
import { TimelineChart } from "../profile/TimelineChart";
import { dayOfEnd, useRepositoryName } from "../sessions/filters";
import { Segments } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { daysOf, type ViewProps } from "./selection";

const LONGEST_WHOLE_AXIS_MS = 92 * 86_400_000;
const STACKINGS: Record<Stacking, string> = { KIND: t`By kind`, MODEL: t`By model`, REPOSITORY: t`By repository` };

export function OverTime({ selection, totals }: ViewProps) {
  const params = useUrl().searchParams;
  const by = oneOf(params.get("stack"), keysOf(STACKINGS)) ?? "KIND";
  const query = useOperation(UsageTimeline, { ...selection, by, timeZone: zoneInForce() });
  const repositoryName = useRepositoryName();
  // The axis shows the quiet days at the ends of a period too, unless they would squeeze the others.
  const ends = [dayOfEnd(params, "from"), dayOfEnd(params, "to") ?? new Date().toLocaleDateString("sv")].map(String);
  const [first = NaN, last = NaN] = ends.map(Date.parse);
  const reach = last - first <= LONGEST_WHOLE_AXIS_MS ? ends : [];
  return (
    <Section
      title={totals.ranksByTokens ? t`Tokens over time` : t`Cost over time`}
      aside={<Segments label={t`Stack`} options={STACKINGS} value={by} onChange={(stack) => setParams({ stack })} />}
    >
      <div class="stack usage-timeline">
        <Loaded query={query}>
          {({ profile: { timeline } }) => (
            <TimelineChart
              {...{ timeline, by, reach }}
              measure={measureOf(totals)}
              nameOf={by === "MODEL" ? modelName : repositoryName}
              onPick={(start) => setParams(daysOf(start, timeline.every))}
            />
          )}
        </Loaded>
      </div>
    </Section>
  );
}
