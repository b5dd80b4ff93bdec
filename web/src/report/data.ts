// What the commands put in a report's file. `reports/shared.py` fetches it.
import type {
  IcicleNode,
  Period,
  ReportBill,
  ReportSession,
  ReportTurn,
  ReportUses,
  SessionFilter,
  SubjectFigures,
} from "../api/generated";

export type Session = NonNullable<ReportSession["session"]>;

/** `isCut` is set where text was cut to keep the file small enough to open. */
export type ToolCall = ReportTurn["toolCalls"][number] & { isCut?: true };
export type Turn = Omit<ReportTurn, "toolCalls"> & { isCut?: true; toolCalls: ToolCall[] };

export interface ReportData extends ReportBill, ReportUses {
  madeAt: string;
  withText: boolean;
  timeZone: string;
  selection: { filter: SessionFilter; period: Period; models: string[] | null };
  /** The chart of the whole bill, then the chart of each kind. */
  trees: IcicleNode[][];
  subjects: SubjectFigures[];
  unused: SubjectFigures[];
  repositoryNames: Record<string, string>;
  /** Only in the report of one session. */
  session?: Session;
  turns?: Turn[];
  /** What did not fit: the length that texts were cut to, in how many turns and tool calls, and the last turns. */
  leftOut?: { textLength: number | null; cutCount: number; turnCount: number };
}
