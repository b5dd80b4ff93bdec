// A row of a breakdown, opened: its total, and the sessions that add up to it.

import type { ComponentChildren } from "preact";
import { t } from "#macro";
import { placeHref, type Tab } from "../lib/routes";
import { currentUrl, type Params, setParams, withParams } from "../lib/url";
import type { Amount, Measure } from "../profile/Measure";
import { type SessionShare, SessionShares } from "../profile/ShareTables";
import { Dialog } from "../ui/Dialog";
import { Tile } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import type { Pages } from "../ui/States";
import { Cost, Count, Tokens } from "../ui/Values";
import { Paged } from "./Paged";
import { CLOSED } from "./selection";

interface Props {
  title: string;
  total: Amount & { count: number };
  labels: { cost: string; count: string };
  measure: Measure;
  pages: Pages<SessionShare>;
  /** The filters that find its sessions in the list, if there are any. */
  listed?: Params;
  /** Where a session opens. By default, as it was left. */
  tab?: Tab;
  /** Shown under the sessions. */
  more?: ComponentChildren;
  children?: ComponentChildren;
}

/** The list of sessions, under the filters that are in force here. */
function sessionsHref(params: Params): string {
  const ownParams = {
    ...CLOSED,
    by: null,
    sort: null,
    ascending: null,
    zoom: null,
    stack: null,
    measure: null,
    find: null,
  };
  return withParams(`/${currentUrl().search}`, { ...ownParams, unprompted: true, ...params });
}

export function RowDialog({ title, total, labels, measure, pages, listed, tab, more, children }: Props) {
  return (
    <Dialog title={title} width={860} onClose={() => setParams(CLOSED)}>
      <Scroll name="dialog" class="dialog-body stack">
        <dl class="tiles">
          <Tile label={labels.cost}>
            <Cost value={total.cost} certainty={measure.costCertainty} />
          </Tile>
          {total.tokens !== null && (
            <Tile label={t`Tokens`}>
              <Tokens value={total.tokens} certainty={measure.tokenCertainty} />
            </Tile>
          )}
          <Tile label={labels.count}>
            <Count value={total.count} />
          </Tile>
        </dl>
        <p class="muted">{t`Each session shows only its part of this row.`}</p>
        <Paged pages={pages} empty={t`No sessions`}>
          {(shares) => (
            <SessionShares
              {...{ shares, measure }}
              costLabel={labels.cost}
              countLabel={labels.count}
              href={({ session }) => placeHref(session, tab)}
            />
          )}
        </Paged>
        {more}
      </Scroll>
      {listed && (
        <footer>
          {children}
          <a class="button" href={sessionsHref(listed)}>
            {t`List the whole sessions`}
          </a>
        </footer>
      )}
    </Dialog>
  );
}
