// Figures in short units, with the exact value on hover. An unknown one is never shown as 0.

import type { ComponentChildren } from "preact";
import { t } from "#macro";
import type { Certainty } from "../api/generated";
import { compact, count, dateTime, dollars, duration, exactDollars, exactTime, UNKNOWN } from "../lib/format";
import type { Unit } from "./csv";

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

/** `exact` is shown on hover. */
function Figure({ exact, children }: { exact: string; children: string }) {
  return (
    <span class="figure" title={exact}>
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

/** A lower bound is marked once, on the total, and not on each of its parts. */
export const partMarkOf = (certainty: Certainty) => (certainty === "AT_LEAST" ? "" : markOf(certainty));

/** The API says how far a figure can be trusted. With no word from it, the figure is exact. */
interface MarkedProps extends Props {
  certainty?: Maybe<Certainty>;
  /** What is said in place of an unknown value. */
  unknown?: string;
}

/** A way to show a number, and the unit in which it takes it. */
export type FigureView = ((props: MarkedProps) => ComponentChildren) & { unit: Unit | undefined };

interface Wording {
  short(value: number): string;
  exact(value: number): string;
  isPart?: boolean;
}

function Marked({ value, certainty, terse, short, exact, unknown, isPart }: MarkedProps & Wording) {
  if (value == null || certainty === "UNKNOWN") return <Unknown terse={terse} text={unknown} />;
  const { sign, words } = MARKS[certainty ?? "EXACT"];
  return (
    <Figure exact={words(exact(value))}>{(isPart ? partMarkOf(certainty ?? "EXACT") : sign) + short(value)}</Figure>
  );
}

export function Count(props: MarkedProps) {
  const { value, certainty } = props;
  if (value == null || (certainty ?? "EXACT") !== "EXACT") return <Marked {...props} short={count} exact={count} />;
  return <span class={value ? "figure" : "figure muted"}>{count(value)}</span>;
}
Count.unit = undefined;

export function Tokens(props: MarkedProps & Pick<Wording, "isPart">) {
  return <Marked {...props} short={compact} exact={(value) => t`${count(value)} tokens`} />;
}
Tokens.unit = "tokens" as const;

/** The size of a message, which is estimated from its length unless it was measured. */
export function Size({ value, measured, terse }: Props & { measured: Maybe<boolean> }) {
  return <Tokens value={value} certainty={measured ? "EXACT" : "ESTIMATED"} terse={terse} />;
}

export function Cost(props: MarkedProps & Pick<Wording, "isPart">) {
  return <Marked {...props} short={dollars} exact={exactDollars} unknown={props.unknown ?? t`price unknown`} />;
}
Cost.unit = "USD" as const;

export const TokensPart = (props: MarkedProps) => <Tokens {...props} isPart />;
TokensPart.unit = Tokens.unit;

export const CostPart = (props: MarkedProps) => <Cost {...props} isPart />;
CostPart.unit = Cost.unit;

export function Duration({ value, terse }: Props) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={t`${count(value)} ms`}>{duration(value)}</Figure>;
}
Duration.unit = "ms" as const;

export function Time({ value, terse, since }: Props<string> & { since?: string | null }) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={exactTime(value)}>{dateTime(value, since)}</Figure>;
}
