import { plural, t } from "#macro";
import { useOperation } from "../api/client";
import { UsageStartups } from "../api/generated";
import { UNKNOWN } from "../lib/format";
import { placeHref } from "../lib/routes";
import { zoneInForce } from "../lib/zone";
import { StartupSteps } from "../profile/StartupSteps";
import { useRepositoryName } from "../sessions/filters";
import { Facts, Fold } from "../ui/Layout";
import { Empty, Loaded } from "../ui/States";
import { useSourceName } from "../ui/sources";
import { Cost } from "../ui/Values";
import type { ViewProps } from "./selection";

export function Startup({ selection, totals }: ViewProps) {
  const query = useOperation(UsageStartups, { ...selection, timeZone: zoneInForce() }, { keepPrevious: true });
  const repositoryName = useRepositoryName();
  const sourceName = useSourceName();
  return (
    <Loaded query={query}>
      {({ profile: { startups, startupCost } }) => (
        <>
          <p class="muted">
            {t`What an agent is sent before its first prompt. Each step is one day and one version of the agent, and shows its median session.`}
          </p>
          <Facts
            of={{
              [t`Cost of carrying start-up`]: <Cost value={startupCost} certainty={totals.certainty.promptCost} />,
            }}
          />
          {!startups.length && <Empty title={t`No session with a known start-up began in this period`} />}
          <div>
            {startups.map(({ repository, source, sessionCount, steps }, index) => (
              <Fold
                key={`${source} ${repository}`}
                name={`${source} ${repository}`}
                startsOpen={index === 0}
                head={
                  <>
                    <strong class="clip">{repository === null ? UNKNOWN : repositoryName(repository)}</strong>
                    <span class="muted clip">{sourceName(source)}</span>
                    <span class="muted figure">{plural(sessionCount, { one: "# session", other: "# sessions" })}</span>
                  </>
                }
              >
                <StartupSteps steps={steps} href={({ session }) => placeHref(session, "context")} />
              </Fold>
            ))}
          </div>
        </>
      )}
    </Loaded>
  );
}
