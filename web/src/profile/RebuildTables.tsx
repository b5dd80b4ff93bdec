import { t } from "#macro";
import type { RebuildCall, RebuildFigures } from "../api/generated";
import { count } from "../lib/format";
import { REBUILD_CAUSES } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { type Column, FramedTable } from "../ui/Table";
import { figures, times } from "../ui/totals";
import { Count } from "../ui/Values";
import { amountColumns, type Measure, shareColumn, sizeOf } from "./Measure";
import { sessionColumn } from "./ShareTables";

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
    {
      label: t`Cause`,
      main: true,
      value: ({ cause }) => REBUILD_CAUSES[cause],
      cell: ({ cause }) => REBUILD_CAUSES[cause],
    },
    {
      label: t`Compared`,
      unlabelled: true,
      from: "medium",
      width: "26vw",
      value: null,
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
    sessionColumn,
    {
      label: t`Call`,
      numeric: true,
      value: (call) => call.callNumber,
      cell: ({ callNumber }) => callNumber !== null && `#${count(callNumber)}`,
    },
    times(t`Time`, (call) => call.createdAt, { from: "medium" }),
    ...amountColumns(measure, (call: RebuildCall) => amountOf(call.cacheRebuild), t`Extra cost`),
    shareColumn(measure, (call) => shareOf(call.cacheRebuild, whole, measure)),
  ];
  return <FramedTable label={t({ message: "Calls", context: "a list of them" })} {...{ rows, columns, href }} />;
}
