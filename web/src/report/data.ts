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

export interface ReportData extends ReportBill, ReportUses {
  madeAt: string;
  withText: boolean;
  timeZone: string;
  selection: { filter: SessionFilter; period: Period; model: string | null };
  /** The chart of the whole bill, then the chart of each kind. */
  trees: IcicleNode[][];
  subjects: SubjectFigures[];
  unused: SubjectFigures[];
  repositoryNames: Record<string, string>;
  /** Only in the report of one session. */
  session?: Session;
  turns?: ReportTurn[];
}
