// What the server says about prices, worded here so that it takes the page's language and currency.
import { plural, t } from "#macro";
import { preciseDollars } from "../lib/format";

interface AgentCost {
  cost: number;
  isGuess: boolean;
  includesParent: boolean;
  laterCallCount: number;
  note: string | null;
}

export const PRICE_ADVICE = t`To give a model a price, run \`turnlens prices --update\`, or add it to your price file: \`turnlens prices\` shows how. Stored calls then take it.`;

/** The agent's own total beside ours, and why they may differ. Null if the server found that they agree. */
export function agentCostNote(agentCost: AgentCost | null, ours: number | null): string | null {
  if (!agentCost?.note) return null;
  const { cost, isGuess, includesParent, laterCallCount } = agentCost;
  const totals =
    ours === null
      ? t`The agent's own total is ${preciseDollars(cost)}.`
      : t`The agent's own total is ${preciseDollars(cost)}, against ${preciseDollars(ours)} here.`;
  const reasons = [
    isGuess && t`It guessed the price of a model that it did not know.`,
    includesParent && t`A fork's total starts from its parent's.`,
    laterCallCount > 0 &&
      t`It was written before the last ${plural(laterCallCount, { one: "call", other: "# calls" })}.`,
  ].filter(Boolean);
  const usualReason =
    cost > (ours ?? 0)
      ? t`It can include calls and output that the log lacks, or use other prices.`
      : t`It can miss a run that was killed, or use other prices.`;
  return `${totals} ${reasons.join(" ") || usualReason}`;
}
