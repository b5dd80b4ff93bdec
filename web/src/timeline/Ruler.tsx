import { useRef } from "preact/hooks";
import { t } from "#macro";
import { clock, day, duration, exactTime, fineClock, minute } from "../lib/format";
import { useWidth } from "../lib/hooks";
import type { Axis, Interval } from "../spans/axis";

const DAY_MS = 86_400_000;

/** Labels that are fine enough to tell each time from the next. */
function labelsOf(times: number[], shownMs: number): string[] {
  const shortestStep = Math.min(...times.slice(1).map((time, step) => time - (times[step] ?? 0)));
  const hasDays = shownMs > DAY_MS;
  let format = clock;
  if (shortestStep < 1000) format = fineClock;
  else if (hasDays && shortestStep >= 60_000) format = minute;
  return times.map((time, step) => {
    const previous = times[step - 1];
    const startsDay = hasDays && (previous === undefined || day(previous) !== day(time));
    return startsDay ? `${day(time, previous)} ${format(time)}` : format(time);
  });
}

/** The time of day at even steps. With idle time collapsed, the times between them are not even. */
export function Ruler({ axis, view: [from, to] }: { axis: Axis; view: Interval }) {
  const element = useRef<HTMLDivElement>(null);
  const steps = Math.max(Math.floor(useWidth(element) / 110), 1);
  const times = Array.from({ length: steps + 1 }, (_, step) => axis.timeAt?.(from + ((to - from) * step) / steps) ?? 0);
  const shownMs = (times.at(-1) ?? 0) - (times[0] ?? 0);
  const labels = labelsOf(times, shownMs);
  return (
    <div class="timeline-group ruler muted figure">
      <span class="clip">{t`${duration(shownMs)} in view`}</span>
      <div ref={element} class="ruler-ticks">
        {times.slice(0, -1).map((time, step) => (
          <span key={step} class="clip" title={exactTime(time)}>
            {labels[step]}
          </span>
        ))}
      </div>
    </div>
  );
}
