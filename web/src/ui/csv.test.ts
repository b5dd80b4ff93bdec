import { expect, test } from "vitest";
import { asCsv, type Field } from "./csv";

test("figures are exact, under their units, and an unknown one is blank", () => {
  const fields: Field<number | null>[] = [
    { label: "Cost", unit: "USD", value: (row) => row, certainty: () => "AT_LEAST" },
    { label: "Share", unit: "%", value: (row) => row },
    { label: "Result tokens", unit: "tokens", value: () => 94_412 },
  ];
  expect(asCsv(fields, [0.07, null]).slice(1).split("\r\n")).toEqual([
    "Cost (USD),Cost certainty,Share (%),Result tokens",
    "0.07,AT_LEAST,7,94412",
    ",UNKNOWN,,94412",
    "",
  ]);
});

test("log text is never a formula", () => {
  expect(asCsv([{ label: "Name", value: String }], ['=1+1;@a,"b"'])).toContain(`"'=1+1;'@a,""b"""`);
});
