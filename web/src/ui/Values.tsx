// Figures in short units, with the exact value on hover. An unknown one is never shown as 0.
import { t } from "#macro";
import type { Certainty } from "../api/generated";
import { compact, count, dateTime, dollars, duration, exactDollars, exactTime, UNKNOWN } from "../lib/format";
import { exactNumber, exactText } from "./csv";

type Maybe<Value> = Value | null | undefined;

interface Props<Value = number> {
  value: Maybe<Value>;
  /** In a narrow column an unknown value is a dash, with the words on hover. */
  terse?: boolean;
}

export function Unknown({
  terse,
  text = UNKNOWN,
  certainty,
}: {
  terse?: boolean;
  text?: string;
  certainty?: "UNKNOWN";
}) {
  return (
    <span class="muted" title={terse ? text : undefined} data-certainty={certainty} {...exactText("")}>
      {terse ? "–" : text}
    </span>
  );
}

/** `exact` is shown on hover, and `raw` holds what a download takes. */
function Figure({ exact, raw, children }: { exact: string; raw: object; children: string }) {
  return (
    <span class="figure" title={exact} {...raw}>
      {children}
    </span>
  );
}

const MARKS = {
  EXACT: { sign: "", words: (exact: string) => exact },
  AT_LEAST: { sign: "≥", words: (exact: string) => t`At least ${exact}` },
  ESTIMATED: { sign: "~", words: (exact: string) => t`An estimate: about ${exact}` },
};

/** The sign before a figure, for where only text can stand. */
export const markOf = (certainty: Certainty) => (certainty === "UNKNOWN" ? "" : MARKS[certainty].sign);

/** The API says how far a figure can be trusted. With no word from it, the figure is exact. */
interface MarkedProps extends Props {
  certainty?: Maybe<Certainty>;
}

interface Wording {
  short(value: number): string;
  exact(value: number): string;
  unknown?: string;
  unit?: string;
}

function Marked({ value, certainty, terse, short, exact, unknown, unit }: MarkedProps & Wording) {
  if (value == null || certainty === "UNKNOWN")
    return <Unknown terse={terse} text={unknown} certainty={certainty ? "UNKNOWN" : undefined} />;
  const { sign, words } = MARKS[certainty ?? "EXACT"];
  return (
    <Figure exact={words(exact(value))} raw={exactNumber(value, unit, certainty)}>
      {sign + short(value)}
    </Figure>
  );
}

export function Count({ value, certainty = "EXACT", terse }: MarkedProps & { value: number }) {
  if (certainty !== "EXACT") return <Marked {...{ value, certainty, terse }} short={count} exact={count} />;
  return (
    <span class={value ? "figure" : "figure muted"} {...exactNumber(value)}>
      {count(value)}
    </span>
  );
}

export function Tokens(props: MarkedProps) {
  return <Marked {...props} short={compact} exact={(value) => t`${count(value)} tokens`} />;
}

/** The size of a message, which is estimated from its length unless it was measured. */
export function Size({ value, measured, terse }: Props & { measured: Maybe<boolean> }) {
  return <Tokens value={value} certainty={measured ? "EXACT" : "ESTIMATED"} terse={terse} />;
}

export function Cost(props: MarkedProps) {
  return <Marked {...props} short={dollars} exact={exactDollars} unknown={t`price unknown`} unit="USD" />;
}

export function Duration({ value, terse }: Props) {
  return value == null ? (
    <Unknown terse={terse} />
  ) : (
    <Figure exact={t`${count(value)} ms`} raw={exactNumber(value, "ms")}>
      {duration(value)}
    </Figure>
  );
}

export function Time({ value, terse, since }: Props<string> & { since?: string | null }) {
  return value == null ? (
    <Unknown terse={terse} />
  ) : (
    <Figure exact={exactTime(value)} raw={exactText(value)}>
      {dateTime(value, since)}
    </Figure>
  );
}
