// The sessions and the calls that add up to a figure.
import { t } from "#macro";
import type { NamedSession, SubjectCall } from "../api/generated";
import { count } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { type Column, FramedTable } from "../ui/Table";
import { figures, times } from "../ui/totals";
import { Count, Tokens } from "../ui/Values";
import { type Amount, amountColumns, type Measure, shareColumn } from "./Measure";

export interface SessionShare extends Amount {
  session: NamedSession;
  count: number;
  share: number | null;
}

interface SessionsProps {
  shares: readonly SessionShare[];
  measure: Measure;
  countLabel: string;
  costLabel?: string;
  href?(share: SessionShare): string;
}

export const sessionColumn: Column<{ session: Pick<NamedSession, "taskId" | "label"> }> = {
  label: t`Session`,
  main: true,
  value: ({ session }) => session.label,
  also: [{ label: t`Id`, value: ({ session }) => session.taskId }],
  cell: ({ session }) => oneLine(session.label),
};

export function SessionShares({ shares, measure, countLabel, costLabel, href }: SessionsProps) {
  const columns: Column<SessionShare>[] = [
    sessionColumn,
    times(t`Start`, ({ session }) => session.startTime, { from: "medium" }),
    figures(countLabel, (row) => row.count, Count, { from: "medium" }),
    ...amountColumns(measure, (row: SessionShare) => row, costLabel),
    shareColumn(measure, (row) => row.share),
  ];
  return <FramedTable label={t`Sessions`} rows={shares} {...{ columns, href }} />;
}

function CallName({ call: { turn, toolCall, message, isInferred } }: { call: SubjectCall }) {
  const text = toolCall ? toolCall.argsPreview : message?.preview;
  return (
    <span class="line">
      {turn?.callNumber != null && <span class="figure muted">#{count(turn.callNumber)}</span>}
      {toolCall && <Badge tone="tool">{toolCall.toolName}</Badge>}
      {isInferred && (
        <Badge outline title={t`The log lacks this text. Its size comes from how much the prompt grew.`}>
          {t`inferred`}
        </Badge>
      )}
      <span class="clip">{text ? oneLine(text) : toolCall ? "" : message ? t`Message` : t`Model call`}</span>
    </span>
  );
}

interface CallsProps {
  calls: readonly SubjectCall[];
  measure: Measure;
  href?(call: SubjectCall): string | undefined;
}

const CARRIED: Column<SubjectCall>[] = [
  figures(t`Size`, (call) => call.size, Tokens, { from: "medium" }),
  figures(t`Carried by`, (call) => call.callCount, Count, {
    from: "medium",
    hint: t`The model calls that paid for it`,
  }),
];

export function CallShares({ calls, measure, href }: CallsProps) {
  const columns: Column<SubjectCall>[] = [
    {
      label: t`Call`,
      main: true,
      value: ({ turn }) => turn?.callNumber,
      also: [
        { label: t`Tool`, value: ({ toolCall }) => toolCall?.toolName },
        { label: t`Text`, value: ({ toolCall, message }) => toolCall?.argsPreview ?? message?.preview },
        { label: t`inferred`, value: ({ isInferred }) => isInferred },
      ],
      cell: (call) => <CallName call={call} />,
    },
    ...(measure.byTime ? [] : CARRIED),
    ...amountColumns(measure, (call: SubjectCall) => ({
      ...call,
      runningOrWaitingMs: call.toolCall?.runningOrWaitingMs,
    })),
    shareColumn(measure, (call) => call.share),
  ];
  return <FramedTable label={t({ message: "Calls", context: "a list of them" })} rows={calls} {...{ columns, href }} />;
}
