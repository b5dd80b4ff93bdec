// A table as CSV that a spreadsheet opens right. It is read from the page, where each figure carries its exact value.
import { t } from "#macro";
import type { Certainty } from "../api/generated";

type Cell = string | number;

/** Attributes for an element that shows a rounded number. */
export const exactNumber = (value: number, unit?: string, certainty?: Certainty | null) => ({
  "data-number": value,
  "data-unit": unit,
  "data-certainty": certainty ?? undefined,
});

/** Attributes for an element that shows a text in short. */
export const exactText = (text: string) => ({ "data-text": text });

// Where the list separator is a semicolon, Excel also starts a cell after each one.
const FORMULA_START = /(^|;)(?=[ "]*[-=+@－＝＋＠])/g;
const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel reads the file in the system's own encoding.
const plain = new Intl.NumberFormat("en-US", { useGrouping: false, maximumFractionDigits: 9 });

function written(cell: Cell): string {
  if (typeof cell === "number") return plain.format(cell);
  const text = cell.replace(/\s+/g, " ").trim().replace(FORMULA_START, "$1'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvText = (rows: Cell[][]) =>
  BYTE_ORDER_MARK + rows.map((row) => `${row.map(written).join(",")}\r\n`).join("");

function textOf(node: Node): string {
  if (!(node instanceof HTMLElement)) return node.textContent ?? "";
  return ` ${node.dataset.text ?? node.dataset.number ?? [...node.childNodes].map(textOf).join("")} `;
}

/** The figure that is all of a cell's content, if there is one. */
function figureIn(cell: HTMLElement): DOMStringMap | undefined {
  const figure = cell.querySelector<HTMLElement>("[data-number], [data-certainty]");
  return figure?.textContent === cell.textContent ? figure?.dataset : undefined;
}

/** A column's heading and values, and then its certainties if it has any. */
function columnsOf(label: string, cells: HTMLElement[]): Cell[][] {
  if (cells.every((cell) => !cell.textContent && cell.childElementCount)) return []; // Only bars or buttons.
  const figures = cells.map(figureIn);
  const unit = figures.find((figure) => figure?.unit)?.unit;
  const values = cells.map((cell, row) => (figures[row]?.number ? Number(figures[row].number) : textOf(cell)));
  const column = [unit ? `${label} (${unit})` : label, ...values];
  if (!figures.some((figure) => figure?.certainty)) return [column];
  const certainties = figures.map((figure) => (figure ? (figure.certainty ?? "EXACT") : ""));
  return [column, [t`${label} certainty`, ...certainties]];
}

/** `labels` has one entry for each column. Null leaves the column out. */
export function tableAsCsv(table: HTMLTableElement, labels: (string | null)[]): string {
  const rows = [...(table.tBodies[0]?.rows ?? [])];
  const columns = labels.flatMap((label, index) => {
    const cells = rows.flatMap((row) => row.cells[index] ?? []);
    return label === null ? [] : columnsOf(label, cells);
  });
  return csvText(Array.from({ length: rows.length + 1 }, (_, row) => columns.map((column) => column[row] ?? "")));
}

export function saveCsv(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv;charset=utf-8" }));
  link.download = `${name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
