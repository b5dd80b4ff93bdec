import { type ComponentChildren, Fragment } from "preact";
import { percent } from "../lib/format";
import { type Fill, Swatch, toned } from "./Badge";

export interface Share {
  label: string;
  tone: Fill;
  value: number | null;
  shown: ComponentChildren;
}

export function ShareBar({ shares }: { shares: Share[] }) {
  const drawn = shares.map((share) => ({ ...share, value: share.value ?? 0 })).filter(({ value }) => value > 0);
  const largest = Math.max(...drawn.map(({ value }) => value));
  return (
    <div class="bar" aria-hidden="true">
      {drawn.map(({ label, tone, value }) => (
        <span key={label} title={label} style={{ ...toned(tone), flex: `${value / largest} 0 0` }} />
      ))}
    </div>
  );
}

/** The parts of a whole: one bar, then a line for each part. */
export function Shares({ shares, whole }: { shares: Share[]; whole: number | null | undefined }) {
  return (
    <>
      <ShareBar shares={shares} />
      <div class="legend">
        {shares.map(({ label, tone, value, shown }) => (
          <Fragment key={label}>
            <Swatch tone={tone} />
            <span class="clip">{label}</span>
            <span>{shown}</span>
            <span class="figure muted">{whole && value !== null ? percent((100 * value) / whole) : ""}</span>
          </Fragment>
        ))}
      </div>
    </>
  );
}

/** A bar in a table cell, to compare with those above and below. */
export function Meter({ value, of, tone }: { value: number | null; of: number; tone: Fill }) {
  if (!value || value < 0 || !of) return null;
  return <span class="meter" style={{ ...toned(tone), width: `max(2px, ${(100 * value) / of}%)` }} />;
}
