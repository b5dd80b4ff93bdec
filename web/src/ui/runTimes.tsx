// A tool's running, told from its waiting for a person.
import { t } from "#macro";
import type { RankedToolCall } from "../api/generated";
import { Duration } from "./Values";

type Timed = Pick<RankedToolCall, "timing" | "runMs" | "runningOrWaitingMs" | "waitingMs">;

export const RUNNING_OR_WAITING = t`The log cannot tell whether the tool was running or waiting for the person`;
export const WAITING = t`For the person's permission or answer, as logged or inferred`;

/** A run time, of which only an upper bound may be known. */
export function RunTime({ value, isBound }: { value: number | null | undefined; isBound: boolean }) {
  return (
    <span class="figure" title={isBound ? RUNNING_OR_WAITING : undefined}>
      {isBound && value != null && "≤"}
      <Duration value={value} terse />
    </span>
  );
}

export function timingFacts({ timing, runMs, runningOrWaitingMs, waitingMs }: Timed) {
  const waiting = timing === "LOGGED" ? t`Waiting for the person` : t`Waiting, inferred`;
  return {
    [t({ message: "Running", context: "its time" })]: runMs !== null && <Duration value={runMs} />,
    [t`Running or waiting`]: timing === "UNCLEAR" && <Duration value={runningOrWaitingMs} />,
    [waiting]: waitingMs > 0 && <Duration value={waitingMs} />,
  };
}
