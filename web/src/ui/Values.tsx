// Figures in short units, with the exact value on hover. An unknown one is never shown as 0.
import type { Certainty } from "../api/generated";
import { compact, count, dateTime, dollars, duration, exactDollars, exactTime, UNKNOWN } from "../lib/format";

type Maybe<Value> = Value | null | undefined;

interface Props<Value = number> {
  value: Maybe<Value>;
  /** In a narrow column an unknown value is a dash, with the words on hover. */
  terse?: boolean;
}

export function Unknown({ terse, text = UNKNOWN }: { terse?: boolean; text?: string }) {
  return (
    <span class="muted" title={terse ? text : undefined}>
      {terse ? "–" : text}
    </span>
  );
}

function Figure({ exact, children }: { exact: string; children: string }) {
  return (
    <span class="figure" title={exact}>
      {children}
    </span>
  );
}

const MARKS = {
  EXACT: { sign: "", words: "" },
  AT_LEAST: { sign: "≥", words: "At least " },
  ESTIMATED: { sign: "~", words: "An estimate: about " },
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
}

function Marked({ value, certainty, terse, short, exact, unknown }: MarkedProps & Wording) {
  if (value == null || certainty === "UNKNOWN") return <Unknown terse={terse} text={unknown} />;
  const { sign, words } = MARKS[certainty ?? "EXACT"];
  return <Figure exact={words + exact(value)}>{sign + short(value)}</Figure>;
}

export function Count({ value, certainty = "EXACT", terse }: MarkedProps & { value: number }) {
  if (certainty !== "EXACT") return <Marked {...{ value, certainty, terse }} short={count} exact={count} />;
  return <span class={value ? "figure" : "figure muted"}>{count(value)}</span>;
}

export function Tokens(props: MarkedProps) {
  return <Marked {...props} short={compact} exact={(value) => `${count(value)} tokens`} />;
}

/** The size of a message, which is estimated from its length unless it was measured. */
export function Size({ value, measured, terse }: Props & { measured: Maybe<boolean> }) {
  return <Tokens value={value} certainty={measured ? "EXACT" : "ESTIMATED"} terse={terse} />;
}

export function Cost(props: MarkedProps) {
  return <Marked {...props} short={dollars} exact={exactDollars} unknown="price unknown" />;
}

export function Duration({ value, terse }: Props) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={`${count(value)} ms`}>{duration(value)}</Figure>;
}

export function Time({ value, terse, since }: Props<string> & { since?: string | null }) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={exactTime(value)}>{dateTime(value, since)}</Figure>;
}
