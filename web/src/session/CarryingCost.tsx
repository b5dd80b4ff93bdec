import { Cost } from "../ui/Values";
import { usePage } from "./page";

/** Of what the calls of this page's agents paid to carry something. It suits a column's `certainty`. */
export function useCarryingCertainty() {
  const { promptCost } = usePage().agent.subtreeTotals.certainty;
  return () => promptCost;
}

export function CarryingCost({ value }: { value?: number | null }) {
  const certainty = useCarryingCertainty();
  return <Cost value={value} certainty={certainty()} />;
}
