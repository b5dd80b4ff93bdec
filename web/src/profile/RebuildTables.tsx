import { t } from "#macro";
import type { RebuildCall, RebuildFigures } from "../api/generated";
import { count } from "../lib/format";
import { oneLine } from "../text/ansi";
import { REBUILD_CAUSES } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count, Time } from "../ui/Values";
import { amountColumns, type Measure, shareColumn, sizeOf } from "./Measure";

interface Rebuilt {
  tokens: number;
  extraCost: number | null;
}

interface Props<Row> {
  rows: readonly Row[];
  /** What the rows add up to. */
  whole: Rebuilt;
  measure: Measure;
  href?(row: Row): string;
}

const amountOf = (rebuilt: Rebuilt | null) => ({ cost: rebuilt?.extraCost ?? null, tokens: rebuilt?.tokens ?? null });

function shareOf(part: Rebuilt | null, whole: Rebuilt, measure: Measure): number | null {
  const size = sizeOf(amountOf(whole), measure);
  return size ? sizeOf(amountOf(part), measure) / size : null;
}

export function RebuildCauses({ rows, whole, measure, href }: Props<RebuildFigures>) {
  const columns: Column<RebuildFigures>[] = [
    { label: t`Cause`, main: true, cell: ({ cause }) => REBUILD_CAUSES[cause] },
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "26vw",
      cell: (row) => <Meter value={shareOf(row, whole, measure)} of={1} tone="cache-write" />,
    },
    figures(t`Calls`, (row) => row.count, Count, { from: "medium" }),
    ...amountColumns<RebuildFigures>(measure, amountOf, t`Extra cost`),
    shareColumn(measure, (row) => shareOf(row, whole, measure)),
  ];
  return <FramedTable label={t`Cache rebuilds by cause`} {...{ rows, columns, href }} />;
}

export function RebuildCalls({ rows, whole, measure, href }: Props<RebuildCall>) {
  const columns: Column<RebuildCall>[] = [
    { label: t`Session`, main: true, cell: ({ session }) => oneLine(session.label) },
    { label: t`Call`, numeric: true, cell: ({ callNumber }) => callNumber !== null && `#${count(callNumber)}` },
    { label: t`Time`, numeric: true, from: "medium", cell: ({ createdAt }) => <Time value={createdAt} terse /> },
    ...amountColumns(measure, (call: RebuildCall) => amountOf(call.cacheRebuild), t`Extra cost`),
    shareColumn(measure, (call) => shareOf(call.cacheRebuild, whole, measure)),
  ];
  return <FramedTable label={t`Calls`} {...{ rows, columns, href }} />;
}
