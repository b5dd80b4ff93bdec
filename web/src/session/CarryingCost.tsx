import { Cost } from "../ui/Values";
import { usePage } from "./page";

/** What the calls of this page's agents paid to carry something. */
export function CarryingCost({ value, terse }: { value?: number | null; terse?: boolean }) {
  return <Cost value={value} certainty={usePage().agent.subtreeTotals.certainty.promptCost} terse={terse} />;
}
