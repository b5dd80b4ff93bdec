// Figures in short units, with the exact value on hover. An unknown one is never shown as 0.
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

export function Count({ value }: { value: number }) {
  return <span class={value ? "figure" : "figure muted"}>{count(value)}</span>;
}

export function Tokens({ value, terse, atLeast, estimated }: Props & { atLeast?: boolean; estimated?: boolean }) {
  if (value == null) return <Unknown terse={terse} />;
  const exact = `${count(value)} tokens`;
  if (atLeast) {
    return <Figure exact={`At least ${exact}: the log has no final output count`}>{`≥${compact(value)}`}</Figure>;
  }
  if (estimated) return <Figure exact={`About ${exact}, estimated from its length`}>{`~${compact(value)}`}</Figure>;
  return <Figure exact={exact}>{compact(value)}</Figure>;
}

/** `unpriced` counts the calls that used tokens and have no known price. */
export function Cost({ value, terse, unpriced = 0 }: Props & { unpriced?: number }) {
  if (value == null) return <Unknown terse={terse} text={unpriced ? "price unknown" : UNKNOWN} />;
  if (!unpriced) return <Figure exact={exactDollars(value)}>{dollars(value)}</Figure>;
  const exact = `At least ${exactDollars(value)}: price unknown for ${count(unpriced)} of the calls`;
  return <Figure exact={exact}>{`≥${dollars(value)}`}</Figure>;
}

export function Duration({ value, terse }: Props) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={`${count(value)} ms`}>{duration(value)}</Figure>;
}

export function Time({ value, terse, since }: Props<string> & { since?: string | null }) {
  return value == null ? <Unknown terse={terse} /> : <Figure exact={exactTime(value)}>{dateTime(value, since)}</Figure>;
}
