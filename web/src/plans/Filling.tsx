// One window, above its ordinary profile: how it rose, and where its points went.
import { t } from "#macro";
import { useOperation } from "../api/client";
import { PlanFilling, type SubjectKind } from "../api/generated";
import { count, dateTime } from "../lib/format";
import { placeHref } from "../lib/routes";
import { useUrl } from "../lib/url";
import { type ChartColumn, ColumnChart } from "../profile/ColumnChart";
import { KINDS, KindBadge } from "../profile/kinds";
import { type Amount, amountColumns, measureOf, shareColumn } from "../profile/Measure";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Section, Tile } from "../ui/Layout";
import { Pending } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { Time, Unknown } from "../ui/Values";
import { hrefWith } from "../usage/selection";
import { subjectName } from "../wording/names";
import { leavingHref, used, usePlanName } from "./windows";

const ROWS = 10;
const SLOTS = Array.from({ length: 30 }, (_, slot) => slot);

type Filled = PlanFilling["planWindows"][number];
type Part = Amount & { name: string; share: number | null; href?: string; kind?: SubjectKind };

export function Filling({ id }: { id: string }) {
  const params = useUrl().searchParams;
  const nameOf = usePlanName();
  const query = useOperation(PlanFilling, { id, first: ROWS, source: params.get("source") });
  if (!query.data) return <Pending query={query} />;
  const [window] = query.data.planWindows;
  // Once another period or agent is chosen, the profile below is no longer this window's.
  if (window?.startsAt !== params.get("from") || window.source !== params.get("source")) return null;
  const { usedPercent, loggedPercent, refusedAt, profile } = window;
  const { sessions } = profile.inside;
  return (
    <Section title={nameOf(window)} aside={<a class="link" href={leavingHref()}>{t`All windows`}</a>}>
      <dl class="tiles">
        <Tile label={t({ message: "Used", context: "of a plan" })}>{used(usedPercent)}</Tile>
        <Tile label={t`Resets`} note={t`Began ${dateTime(window.startsAt)}`}>
          <Time value={window.resetsAt} />
        </Tile>
        <Tile label={t`Points for these calls`} note={loggedPercent === null && t`The readings cannot tell`}>
          <Points value={loggedPercent} />
        </Tile>
        <Tile label={t`Points for use that the logs lack`}>
          <Points value={loggedPercent === null ? null : usedPercent - loggedPercent} />
        </Tile>
      </dl>
      {refusedAt && <Note tone="failure">{t`A call was refused at ${dateTime(refusedAt)}.`}</Note>}
      <ColumnChart label={t`Used over time`} columns={columnsOf(window)} reach={SLOTS} formatTick={used} />
      <div class="columns">
        <Parts
          label={t`Sessions in this window`}
          window={window}
          totalCount={sessions.totalCount}
          parts={sessions.nodes.map((node) => ({
            ...node,
            name: `${dateTime(node.session.startTime ?? window.startsAt, window.startsAt)} ${node.session.label}`,
            href: placeHref(node.session),
          }))}
        />
        <Parts
          label={t`Subjects in this window`}
          window={window}
          totalCount={profile.subjects.totalCount}
          parts={profile.subjects.nodes.map((node) => ({
            ...node,
            name: subjectName(node),
            href: hrefWith({ subject: node.id }),
          }))}
        />
      </div>
    </Section>
  );
}

/** The highest reading by the end of each slot, from the first reading to the last rise. */
function columnsOf({ levels, startsAt, endsAt }: Filled): ChartColumn[] {
  const start = Date.parse(startsAt);
  const step = (Date.parse(endsAt) - start) / SLOTS.length;
  const slotOf = ({ at }: { at: string }) => Math.min(Math.floor((Date.parse(at) - start) / step), SLOTS.length - 1);
  return SLOTS.slice(0, Math.max(...levels.map(slotOf)) + 1).flatMap((slot) => {
    const total = levels.findLast((level) => slotOf(level) <= slot)?.usedPercent;
    if (total === undefined) return [];
    const parts: ChartColumn["parts"] = [{ tone: total < 100 ? "user" : "failure", value: total }];
    return { slot, name: dateTime(start + slot * step, startsAt), total, shown: used(total), parts };
  });
}

function Points({ value }: { value: number | null }) {
  if (value === null) return <Unknown terse text={t`The readings cannot tell`} />;
  return (
    <span class="figure" title={t`An estimate, in points of the window's 100`}>
      ~{value.toFixed(1)}
    </span>
  );
}

function Parts({
  label,
  window,
  parts,
  totalCount,
}: {
  label: string;
  window: Filled;
  parts: Part[];
  totalCount: number;
}) {
  const { loggedPercent, profile } = window;
  if (!parts.length) return null;
  const measure = measureOf(profile.totals);
  const left = (whole: number | null, of: (part: Part) => number | null) =>
    whole === null ? null : parts.reduce((rest, part) => rest - (of(part) ?? 0), whole);
  const rest: Part = {
    name: t`${count(totalCount - parts.length)} more`,
    cost: left(profile.totals.cost, (part) => part.cost),
    tokens: left(profile.totals.usage.total, (part) => part.tokens),
    share: left(1, (part) => part.share),
  };
  const columns: Column<Part>[] = [
    {
      label,
      main: true,
      value: ({ name }) => name,
      also: [{ label: t`Kind`, value: ({ kind }) => kind && KINDS[kind].label }],
      cell: ({ name, kind }) => (
        <span title={name}>
          {kind && <KindBadge kind={kind} />} {oneLine(name)}
        </span>
      ),
    },
    ...amountColumns(measure, (part: Part) => part).slice(measure.byTokens ? 0 : 1),
    { ...shareColumn(measure, (part: Part) => part.share), from: loggedPercent === null ? undefined : "medium" },
  ];
  if (loggedPercent !== null)
    columns.push({
      label: t`Points`,
      numeric: true,
      value: ({ share }) => share && share * loggedPercent,
      certainty: () => "ESTIMATED",
      cell: ({ share }) => <Points value={share && share * loggedPercent} />,
    });
  const rows = totalCount > parts.length ? [...parts, rest] : parts;
  return <FramedTable href={({ href }) => href} {...{ label, columns, rows }} />;
}
