import { t } from "#macro";
import { useOperation } from "../api/client";
import { type ChangeFigures, ComparePreviousPeriod } from "../api/generated";
import { dateTime } from "../lib/format";
import { zoneInForce } from "../lib/zone";
import { Facts } from "../ui/Layout";
import { Empty, Loaded } from "../ui/States";
import { hrefWith, type Selection } from "../usage/selection";
import { Bills } from "./Bills";

const NAMES = { a: t`Before`, b: t`After` };

/** Only a subject that occurs in the period in force has anything to open. */
const href = ({ id, tokensB, costB }: ChangeFigures) => (tokensB || costB ? hrefWith({ subject: id }) : undefined);

/** The Usage page's period against the one before it. */
export function Periods({ selection }: { selection: Selection }) {
  const { period } = selection;
  const query = useOperation(
    ComparePreviousPeriod,
    { period, timeZone: zoneInForce() },
    { enabled: Boolean(period.since) },
  );
  if (!period.since) return <Empty title={t`Choose a period, to compare it with the one before`} />;
  return (
    <Loaded query={query}>
      {({ previousPeriod: before }) => (
        <>
          <Facts
            of={{
              [NAMES.a]: `${dateTime(before.since)} – ${dateTime(before.until)}`,
              [NAMES.b]: `${dateTime(before.until)} – ${period.until ? dateTime(period.until) : t`now`}`,
            }}
          />
          <Bills a={{ ...selection, period: before }} b={selection} names={NAMES} href={href} />
        </>
      )}
    </Loaded>
  );
}
