import { expect, test } from "vitest";
import { bytes, compact, dollars, duration, folderName, folderNames, modelName, percent, shortId } from "./format";

test.each([
  [0, "$0.00"],
  [0.00004, "$0.00004"],
  [0.0123, "$0.012"],
  [0.0996, "$0.10"],
  [1234.5, "$1,234.50"],
  [-0.0123, "-$0.012"],
])("%d dollars read as %s", (value, text) => expect(dollars(value)).toBe(text));

test.each([
  [999, "999ms"],
  [999.6, "1.0s"],
  [59_949, "59.9s"],
  [59_950, "1m 00s"],
  [3_599_600, "1h 00m"],
  [86_399_000, "1d 00h"],
])("%d ms read as %s: rounding carries into the next unit", (ms, text) => expect(duration(ms)).toBe(text));

test.each([
  [0, "0%"],
  [0.01, "<0.1%"],
  [5.26, "5.3%"],
  [42.4, "42%"],
  [99.6, "99.6%"],
  [99.99, ">99.9%"],
  [100, "100%"],
])("%d percent reads as %s: only none is 0, and only all is 100", (value, text) => expect(percent(value)).toBe(text));

test("large numbers are shortened", () => {
  expect([999, 12_345, 999_999].map(compact)).toEqual(["999", "12.3k", "1M"]);
  expect([12, 1500, 2e9].map(bytes)).toEqual(["12 B", "1.5 kB", "2 GB"]);
});

test("names are shortened", () => {
  expect(["/srv/shop/", "C:\\work\\shop", "/"].map(folderName)).toEqual(["shop", "shop", "/"]);
  expect(modelName("claude-haiku-4-5-20251001")).toBe("haiku-4-5");
  expect(["5a928931-5e73-4da1", "ses_0123456789ab"].map((id) => shortId(id))).toEqual(["5a928931", "ses_01234567"]);
});

test("short names tell things apart", () => {
  const ids = ["5a928931-5e73-4da1", "5a928931-6e73-4da1", "01a2b12d-3f4e-7da1"];
  expect(ids.map((id) => shortId(id, ids))).toEqual(["5a928931-5", "5a928931-6", "01a2b12d-3f4e"]);
  const paths = ["/a/cli", "C:\\b\\cli", "/a/trees/1", "/a/shop"];
  expect(paths.map(folderNames(paths))).toEqual(["a/cli", "b/cli", "trees/1", "shop"]);
});
