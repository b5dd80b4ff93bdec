import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { plural, t } from "#macro";
import type { Rows } from "../api/client";
import { saveFile } from "../lib/save";
import { navigate, setParams, useUrl } from "../lib/url";
import { asCsv, type Field } from "./csv";

/** `cell` is what the page shows. `value`, `unit` and `certainty` are what a download holds. */
export interface Column<Row> extends Omit<Field<Row>, "value"> {
  cell(row: Row): ComponentChildren;
  /** `sortRows` compares it too. Null for a column of bars or buttons. */
  value: Field<Row>["value"] | null;
  /** For a download: whatever else the cell shows. */
  also?: Field<Row>[];
  /** The column that takes the spare width and holds the row's link. */
  main?: boolean;
  numeric?: boolean;
  /** The narrowest screen that has room for it. */
  from?: "medium" | "wide" | "widest";
  width?: string;
  hint?: string;
  /** Read out, but not shown. */
  unlabelled?: boolean;
  /** Its name in the address, if rows can be sorted by it. It is never translated. */
  sort?: string;
}

export interface Order {
  by: string;
  ascending: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Rows<Row>;
  href?(row: Row): string | undefined;
  selected?(row: Row): boolean;
  order?: Order;
  /** A row that sums others is left out of a download. */
  isTotal?(row: Row): boolean;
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
    const [a, b] = [value(first), value(second)].map((each) => (typeof each === "string" ? each.toLowerCase() : each));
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

/** It saves the rows of the later pages too. */
function Download<Row>({ label, columns, rows }: Pick<Props<Row>, "label" | "columns" | "rows">) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const download = async () => {
    const fields = columns.flatMap(({ value, also = [], ...field }) => (value ? [{ ...field, value }, ...also] : also));
    setBusy(true);
    setFailure(undefined);
    try {
      saveFile(`${label}.csv`, asCsv(fields, (await rows.whole?.read()) ?? rows), "text/csv;charset=utf-8");
    } catch (error) {
      setFailure((error as Error).message);
    }
    setBusy(false);
  };
  const rowCount = rows.whole?.count ?? rows.length;
  const text = rows.whole
    ? plural(rowCount, { one: "Download the row as CSV", other: "Download all # rows as CSV" })
    : plural(rowCount, { one: "Download the row shown as CSV", other: "Download the # rows shown as CSV" });
  return (
    <p class="table-download">
      {failure && (
        <span class="failed" role="alert">
          {failure}{" "}
        </span>
      )}
      <button type="button" class="link" disabled={busy} onClick={download}>
        {busy ? t`Loading…` : text}
      </button>
    </p>
  );
}

export function Table<Row>({ label, columns, rows, href, selected, order, isTotal, downloadable = true }: Props<Row>) {
  return (
    <>
      <table class="table" aria-label={label}>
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
        <Download {...{ label, columns }} rows={isTotal ? rows.filter((row) => !isTotal(row)) : rows} />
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
