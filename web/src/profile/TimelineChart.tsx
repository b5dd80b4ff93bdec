import { Fragment } from "preact";
import { t } from "#macro";
import type { Stacking, TimelineFigures } from "../api/generated";
import { compact, count, percent, UNKNOWN } from "../lib/format";
import { keysOf, oneOf } from "../lib/url";
import { type Fill, Swatch } from "../ui/Badge";
import { ColumnChart } from "./ColumnChart";
import { stepName, stepNumber } from "./calendar";
import { KINDS } from "./kinds";
import { amountText, type Measure, sizeOf, ticksOf } from "./Measure";

const TONES: Fill[] = ["user", "tool", "context", "assistant", "dispatch", "summary", "skill"];

interface Props {
  timeline: TimelineFigures;
  by: Stacking;
  measure: Measure;
  /** The name to show for a model or a repository. */
  nameOf(key: string): string;
  /** Days that the axis reaches even if nothing was paid on them. */
  reach?: string[];
  onPick?(start: string): void;
}

/** A bill over time, stacked. */
export function TimelineChart({ timeline, by, measure, nameOf, reach = [], onPick }: Props) {
  const { every, steps, undatedTokens } = timeline;
  const layers = timeline.layers.map(({ key, keyCount, share }, index) => {
    const kind = by === "KIND" && oneOf(key, keysOf(KINDS));
    if (kind) return { ...KINDS[kind], share };
    const label = keyCount > 1 ? t`${count(keyCount)} others` : key === null ? UNKNOWN : nameOf(key);
    return { label, tone: TONES[index] ?? "unlogged", share };
  });
  const columns = steps.map((step) => {
    const parts = layers.map((layer, index) => {
      const amount = { cost: step.layerCosts[index] ?? 0, tokens: step.layerTokens[index] ?? 0 };
      return { ...layer, value: sizeOf(amount, measure), shown: amountText(amount, measure) };
    });
    const total = sizeOf(step, measure);
    const lines = parts.filter(({ value }) => value).toSorted((a, b) => b.value - a.value);
    const details = (
      <div class="legend">
        {lines.map(({ label, tone, value, shown }) => (
          <Fragment key={label}>
            <Swatch tone={tone} />
            <span class="clip">{label}</span>
            <span class="figure">{shown}</span>
            <span class="figure muted">{total ? percent((100 * value) / total) : ""}</span>
          </Fragment>
        ))}
      </div>
    );
    const name = stepName(step.start, every);
    return { slot: stepNumber(step.start, every), name, total, shown: amountText(step, measure), parts, details };
  });
  return (
    <>
      {steps.length > 0 && (
        <ColumnChart
          label={measure.byTokens ? t`Tokens over time` : t`Cost over time`}
          columns={columns}
          {...ticksOf(measure)}
          reach={reach.map((date) => stepNumber(date, every))}
          onPick={onPick && ((index) => steps[index] && onPick(steps[index].start))}
        />
      )}
      <ul class="column-key" aria-label={t`Layers`}>
        {layers.map(({ label, tone, share }) => (
          <li key={label} class="line">
            <Swatch tone={tone} />
            <span class="clip">{label}</span>
            {share !== null && <span class="figure muted">{percent(100 * share)}</span>}
          </li>
        ))}
      </ul>
      {undatedTokens > 0 && (
        <p class="muted">{t`The chart leaves out ${compact(undatedTokens)} tokens of calls with no logged time.`}</p>
      )}
    </>
  );
}
