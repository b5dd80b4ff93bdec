import { t } from "#macro";
import { Empty } from "../ui/States";
import { type Column, FramedTable, sortRows, useOrder } from "../ui/Table";

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  sortedBy: string;
  href(row: Row): string;
}

export const usageBy = (grouping: string) => t`Usage by ${grouping}`;

export function SortedRows<Row>({ label, rows, columns, sortedBy, href }: Props<Row>) {
  const order = useOrder(sortedBy);
  if (!rows.length) return <Empty title={t`Nothing of this kind in these sessions`} />;
  return <FramedTable rows={sortRows(rows, columns, order)} {...{ label, columns, order, href }} />;
}
