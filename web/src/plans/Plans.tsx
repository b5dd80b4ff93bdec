// A subscription's windows. `plans` in the address opens the list, and `window` names the one whose profile is shown.
import { t } from "#macro";
import { useOperation } from "../api/client";
import { PlanList, PlanSummary } from "../api/generated";
import { dateTime } from "../lib/format";
import { setParams, useUrl } from "../lib/url";
import { useFacets } from "../sessions/filters";
import { Badge } from "../ui/Badge";
import { Fold } from "../ui/Layout";
import { Meter } from "../ui/Shares";
import { Empty, Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures, times } from "../ui/totals";
import { Cost, Count } from "../ui/Values";
import { Filling } from "./Filling";
import { used, usePlanName, windowHref } from "./windows";
import "./plans.css";

const PAGE_LENGTH = 10;
const MOST_PAGES = 20;

type Row = PlanList["planWindows"][number];

export function Plans() {
  const params = useUrl().searchParams;
  const nameOf = usePlanName();
  const latest = useOperation(PlanSummary, {}).data?.planWindows;
  const current = latest?.filter(({ isCurrent }) => isCurrent).toSorted((a, b) => b.usedPercent - a.usedPercent);
  const [id, pages] = [params.get("window"), Math.min(Math.floor(Number(params.get("plans"))) || 0, MOST_PAGES)];
  return (
    <div class="stack plans">
      <Fold
        open={pages > 0}
        onToggle={(open) => setParams({ plans: open })}
        head={
          <>
            <strong>{t`Plan windows`}</strong>
            <span class="muted clip">
              {current?.map((window) => `${nameOf(window)} ${used(window.usedPercent)}`).join("  |  ")}
            </span>
          </>
        }
      >
        <Windows pages={pages} />
      </Fold>
      {id && <Filling key={id} id={id} />}
    </div>
  );
}

function Windows({ pages }: { pages: number }) {
  const nameOf = usePlanName();
  const hasUsers = Boolean(useFacets()?.sessionFacets.users.length);
  const shown = pages * PAGE_LENGTH;
  const query = useOperation(PlanList, { first: shown + 1 }, { keepPrevious: true });
  const columns: Column<Row>[] = [
    {
      label: t({ message: "Window", context: "of a plan" }),
      main: true,
      value: nameOf,
      also: [
        { label: t`current`, value: (row) => row.isCurrent },
        { label: t`refused`, value: (row) => Boolean(row.refusedAt) },
      ],
      cell: (row) => (
        <span class="line wrap">
          <span class="clip">{nameOf(row)}</span>
          {row.isCurrent && <Badge tone="context">{t`current`}</Badge>}
          {row.refusedAt && <Badge tone="failure">{t`refused`}</Badge>}
          {row.endsAt !== row.resetsAt && <Badge outline>{t`reset early`}</Badge>}
        </span>
      ),
    },
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "16vw",
      value: null,
      cell: ({ usedPercent }) => <Meter value={usedPercent} of={100} tone={usedPercent < 100 ? "user" : "failure"} />,
    },
    {
      label: t({ message: "Used", context: "of a plan" }),
      numeric: true,
      unit: "%",
      value: (row) => row.usedPercent / 100,
      cell: (row) => used(row.usedPercent),
    },
    times(t`Resets`, (row) => row.resetsAt),
    figures(t`Sessions`, (row) => row.sessionCount, Count, { from: "medium" }),
    figures(t`Cost`, (row) => row.profile.totals.cost, Cost, {
      from: "medium",
      certainty: (row) => row.profile.totals.certainty.cost,
    }),
  ];
  return (
    <Loaded query={query}>
      {({ planWindows: rows, planRefusals: refusals }) => (
        <>
          {rows.length ? (
            <FramedTable
              label={t`Plan windows`}
              rows={rows.slice(0, shown)}
              columns={columns}
              href={(row) => windowHref(row, hasUsers)}
            />
          ) : (
            <Empty title={t`No agent has reported a plan's window`}>
              <p>{t`Codex logs them under most plans. Claude Code tells only its status line, and this says how to add ours:`}</p>
              <code>turnlens statusline --help</code>
            </Empty>
          )}
          {refusals.slice(0, shown).map((refusal) => (
            <p key={refusal.at} class="muted">
              {t`${nameOf(refusal)} was refused at ${dateTime(refusal.at)}. The log names no window.`}{" "}
              {refusal.resetsAt && t`The limit resets at ${dateTime(refusal.resetsAt)}.`}
            </p>
          ))}
          {Math.max(rows.length, refusals.length) > shown && pages < MOST_PAGES && (
            <button
              type="button"
              class="button more"
              onClick={() => setParams({ plans: pages + 1 }, { replace: true })}
            >
              {t`Show more`}
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
