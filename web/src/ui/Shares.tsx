import { type ComponentChildren, Fragment } from "preact";
import { t } from "#macro";
import { count, percent } from "../lib/format";
import { toggled } from "../lib/hooks";
import { useVisitState } from "../lib/visit";
import { type Fill, Swatch, toned } from "./Badge";
import { LongName } from "./LongName";

const SHOWN_PARTS = 4;

interface Part {
  label: string;
  value: number | null;
  shown: ComponentChildren;
}

export interface Share extends Part {
  tone: Fill;
  /** Largest first. */
  parts?: Part[];
}

/** The parts of a whole: one bar, then a line for each part. */
export function Shares({ shares, whole }: { shares: Share[]; whole: number | null | undefined }) {
  const [opened, setOpened] = useVisitState<string[]>(`shares:${shares.map(({ label }) => label)}`, []);
  const drawn = shares.map((share) => ({ ...share, value: share.value ?? 0 })).filter(({ value }) => value > 0);
  const largest = Math.max(...drawn.map(({ value }) => value));
  const line = ({ label, value, shown }: Part, tone?: Fill) => (
    <Fragment key={label}>
      {tone ? <Swatch tone={tone} /> : <span />}
      <span class={tone ? "clip" : "clip muted"}>{tone ? label : <LongName name={label} />}</span>
      <span class={tone ? undefined : "muted"}>{shown}</span>
      <span class="figure muted">{whole && value !== null ? percent((100 * value) / whole) : ""}</span>
    </Fragment>
  );
  return (
    <>
      <div class="bar" aria-hidden="true">
        {drawn.map(({ label, tone, value }) => (
          <span key={label} title={label} style={{ ...toned(tone), flex: `${value / largest} 0 0` }} />
        ))}
      </div>
      <div class="legend">
        {shares.map((share) => (
          <Fragment key={share.label}>
            {line(share, share.tone)}
            {share.parts?.slice(0, opened.includes(share.label) ? undefined : SHOWN_PARTS).map((part) => line(part))}
            {share.parts && share.parts.length > SHOWN_PARTS && (
              <>
                <span />
                <span>
                  <button
                    type="button"
                    class="link"
                    aria-expanded={opened.includes(share.label)}
                    onClick={() => setOpened(toggled(opened, share.label))}
                  >
                    {opened.includes(share.label)
                      ? t`Show fewer`
                      : t`Show ${count(share.parts.length - SHOWN_PARTS)} more`}
                  </button>
                </span>
                <span />
                <span />
              </>
            )}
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
