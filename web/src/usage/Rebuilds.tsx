import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { type RebuildFigures, UsageRebuildCalls, UsageRebuilds } from "../api/generated";
import { recordHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { type Measure, measureOf } from "../profile/Measure";
import { RebuildCalls, RebuildCauses } from "../profile/RebuildTables";
import { Dialog } from "../ui/Dialog";
import { Tile } from "../ui/Layout";
import { REBUILD_CAUSES } from "../ui/labels";
import { Scroll } from "../ui/Scroll";
import { Empty, Loaded } from "../ui/States";
import { Cost, Count, Tokens } from "../ui/Values";
import { Paged } from "./Paged";
import { CLOSED, hrefWith, type Selection, type ViewProps } from "./selection";

export function Rebuilds({ selection, totals }: ViewProps) {
  const cause = useUrl().searchParams.get("cause");
  const query = useOperation(UsageRebuilds, { ...selection }, { keepPrevious: true });
  const open = query.data?.profile.rebuilds.find((each) => each.cause === cause);
  const [whole, measure] = [totals.cacheRebuilds, measureOf(totals, "prompts")];
  if (!whole.count) return <Empty title={t`No cache was rebuilt in these sessions`} />;
  return (
    <>
      <p class="muted">
        {t`Calls that paid again for what was already cached. The extra cost is part of the subjects' costs, not added to them.`}
      </p>
      <RebuildTiles {...{ whole, measure }} />
      <Loaded query={query}>
        {({ profile }) => (
          <RebuildCauses rows={profile.rebuilds} href={({ cause }) => hrefWith({ cause })} {...{ whole, measure }} />
        )}
      </Loaded>
      {open && <CauseDialog whole={open} {...{ selection, measure }} />}
    </>
  );
}

function RebuildTiles({ whole, measure }: { whole: Omit<RebuildFigures, "cause">; measure: Measure }) {
  return (
    <dl class="tiles">
      <Tile label={t`Extra cost`}>
        <Cost value={whole.extraCost} certainty={measure.costCertainty} />
      </Tile>
      <Tile label={t`Tokens paid for again`}>
        <Tokens value={whole.tokens} certainty={measure.tokenCertainty} />
      </Tile>
      <Tile label={t`Calls`}>
        <Count value={whole.count} />
      </Tile>
    </dl>
  );
}

function CauseDialog({ whole, selection, measure }: { whole: RebuildFigures; selection: Selection; measure: Measure }) {
  const { cause } = whole;
  const pages = usePages(UsageRebuildCalls, { ...selection, cause }, ({ profile }) => profile.rebuilds[0]?.turns);
  return (
    <Dialog title={t`Cache rebuilds: ${REBUILD_CAUSES[cause]}`} width={860} onClose={() => setParams(CLOSED)}>
      <Scroll name="dialog" class="dialog-body stack">
        <RebuildTiles {...{ whole, measure }} />
        <Paged pages={pages} empty={t`No calls`}>
          {(rows) => <RebuildCalls href={({ session, id }) => recordHref(session, id)} {...{ rows, whole, measure }} />}
        </Paged>
      </Scroll>
    </Dialog>
  );
}
