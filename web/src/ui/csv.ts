// Rows as CSV that a spreadsheet opens right. It is made from their values, so no language or currency changes a figure.
import { t } from "#macro";
import type { Certainty } from "../api/generated";
import { oneLine } from "../text/ansi";

/** A value in "%" is given as a fraction. */
export type Unit = "USD" | "tokens" | "ms" | "%";

/** One column of a download. */
export interface Field<Row> {
  label: string;
  /** The exact number, or the whole text. A time is given as the API gives it. */
  value(row: Row): number | string | boolean | null | undefined;
  unit?: Unit;
  /** It becomes a column of its own. */
  certainty?(row: Row): Certainty | null | undefined;
}

type Cell = ReturnType<Field<never>["value"]>;

// Where the list separator is a semicolon, Excel also starts a cell after each one.
const FORMULA_START = /(^|;)(?=[ "]*[-=+@－＝＋＠])/g;
const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel reads the file in the system's own encoding.
const plain = new Intl.NumberFormat("en-US", { useGrouping: false, maximumFractionDigits: 9, signDisplay: "negative" });

function written(cell: Cell): string {
  if (typeof cell === "number") return plain.format(cell);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  const text = oneLine(cell).replace(FORMULA_START, "$1'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function heading({ label, unit }: Pick<Field<never>, "label" | "unit">): string {
  return !unit || (unit === "tokens" && /token/i.test(label)) ? label : `${label} (${unit})`;
}

function cellsOf<Row>({ value, unit, certainty }: Field<Row>, row: Row): Cell[] {
  const given = certainty?.(row) === "UNKNOWN" ? null : value(row);
  const cell = unit === "%" && typeof given === "number" ? 100 * given : given;
  return certainty ? [cell, cell == null ? "UNKNOWN" : (certainty(row) ?? "EXACT")] : [cell];
}

export function asCsv<Row>(fields: readonly Field<Row>[], rows: readonly Row[]): string {
  const headings = fields.flatMap(({ label, unit, certainty }) => [
    heading({ label, unit }),
    ...(certainty ? [t`${label} certainty`] : []),
  ]);
  const lines = [headings, ...rows.map((row) => fields.flatMap((field) => cellsOf(field, row)))];
  return BYTE_ORDER_MARK + lines.map((line) => `${line.map(written).join(",")}\r\n`).join("");
}
