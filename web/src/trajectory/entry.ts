// One record of a trajectory, without its text.
import type { Certainty, RecordKind, Timing } from "../api/generated";

export interface Entry {
  index: number;
  id: string;
  kind: RecordKind;
  agentId: string;
  /** Of a dispatch: the agent that it started. */
  subagentId: string | undefined;
  exchange: number;
  callNumber: number | null;
  name: string | null;
  skill: string | null;
  start: number | null;
  duration: number | null;
  firstToken: number | null;
  timing: Timing | null;
  /** Of a tool call. It is an upper bound where the timing is unclear. */
  runMs: number | null;
  waitingMs: number;
  tokens: number | null;
  cost: number | null;
  tokenCertainty: Certainty | null;
  costCertainty: Certainty | null;
  failed: boolean;
  inherited: boolean;
  nested: boolean;
  hasText: boolean;
}

export const isToolCall = ({ kind }: Pick<Entry, "kind">) => kind === "TOOL" || kind === "SKILL" || kind === "DISPATCH";
