import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { plural, t } from "#macro";
import { navigate, setParams, useUrl } from "../lib/url";
import { saveCsv, tableAsCsv } from "./csv";

export interface Column<Row> {
  label: string;
  cell(row: Row): ComponentChildren;
  /** The column that takes the spare width and holds the row's link. */
  main?: boolean;
  numeric?: boolean;
  /** The narrowest screen that has room for it. */
  from?: "medium" | "wide";
  width?: string;
  hint?: string;
  /** Read out, but not shown. */
  unlabelled?: boolean;
  /** Its name in the address, if rows can be sorted by it. */
  sort?: string;
  /** What `sortRows` compares. */
  value?(row: Row): number | string | null | undefined;
}

export interface Order {
  by: string;
  ascending: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  href?(row: Row): string | undefined;
  selected?(row: Row): boolean;
  order?: Order;
  /** Whether a link under it offers its rows as CSV. True unless given. */
  downloadable?: boolean;
}

export function useOrder(fallback: string): Order {
  const { searchParams } = useUrl();
  return { by: searchParams.get("sort") ?? fallback, ascending: searchParams.has("ascending") };
}

/** For a list that is here whole. Unknown values come last either way. */
export function sortRows<Row>(rows: readonly Row[], columns: Column<Row>[], order: Order): readonly Row[] {
  const value = columns.find((column) => column.sort === order.by)?.value;
  if (!value) return rows;
  return rows.toSorted((first, second) => {
    const [a, b] = [value(first), value(second)];
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return (a < b ? -1 : Number(a > b)) * (order.ascending ? 1 : -1);
  });
}

function classOf<Row>({ main, numeric, from }: Column<Row>): string {
  return [main && "main", numeric && "numeric", from && `from-${from}`].filter(Boolean).join(" ");
}

function Heading<Row>({ column, order }: { column: Column<Row>; order?: Order }) {
  const { label, sort, width } = column;
  const sorted = sort && order?.by === sort ? (order.ascending ? "ascending" : "descending") : undefined;
  const ascending = sorted ? sorted === "descending" : Boolean(column.main);
  return (
    <th scope="col" class={classOf(column)} style={{ minWidth: width }} title={column.hint} aria-sort={sorted}>
      {sort && order ? (
        <button type="button" onClick={() => setParams({ sort, ascending, after: null, before: null })}>
          {label}
          {sorted && <span aria-hidden="true">{order.ascending ? " ↑" : " ↓"}</span>}
        </button>
      ) : (
        <span class={column.unlabelled ? "unseen" : undefined}>{label}</span>
      )}
    </th>
  );
}

export function Table<Row>({ label, columns, rows, href, selected, order, downloadable = true }: Props<Row>) {
  const table = useRef<HTMLTableElement>(null);
  const rowCount = rows.length;
  const download = () => {
    const labels = columns.map((column) => (column.unlabelled ? null : column.label));
    if (table.current) saveCsv(label, tableAsCsv(table.current, labels));
  };
  return (
    <>
      <table ref={table} class="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.label} column={column} order={order} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const link = href?.(row);
            const open = (event: MouseEvent) => {
              const ownsClick = (event.target as Element).closest("a, button, input");
              if (link && !ownsClick && !getSelection()?.toString()) navigate(link);
            };
            return (
              <tr key={index} class={`${link ? "opens" : ""} ${selected?.(row) ? "selected" : ""}`} onClick={open}>
                {columns.map((column) => (
                  <td key={column.label} class={classOf(column)}>
                    {column.main && link ? (
                      <a href={link} data-row>
                        {column.cell(row)}
                      </a>
                    ) : (
                      column.cell(row)
                    )}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {downloadable && rows.length > 0 && (
        <p class="table-download">
          <button type="button" class="link" title={t`Rows that are not shown are not in the file.`} onClick={download}>
            {plural(rowCount, { one: "Download the row shown as CSV", other: "Download the # rows shown as CSV" })}
          </button>
        </p>
      )}
    </>
  );
}

/** A table within a sheet: it scrolls sideways by itself when it has to. */
export function FramedTable<Row>(props: Props<Row>) {
  return (
    <div class="table-frame">
      <Table {...props} />
    </div>
  );
}
