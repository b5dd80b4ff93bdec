import { t } from "#macro";
import type { SessionList } from "../api/generated";
import { day, exactTime, folderName, listed, minute, modelName, shortId } from "../lib/format";
import { oneLine } from "../text/ansi";
import { IconButton } from "../ui/Controls";
import { exactText } from "../ui/csv";
import { StatusBadge } from "../ui/labels";
import { useSourceName } from "../ui/sources";
import type { Column } from "../ui/Table";
import { figures, TotalCost, TotalTokens } from "../ui/totals";
import { Count, Duration, Time, Unknown } from "../ui/Values";

export type ListedSession = SessionList["sessions"]["nodes"][number];

interface Options {
  hasUsers: boolean;
  mayDelete(session: ListedSession): boolean;
  onDelete(session: ListedSession): void;
}

function Short({ full, text, width }: { full: string | null; text(full: string): string; width: number }) {
  if (!full) return <Unknown terse />;
  return (
    <div class="clip muted" title={full} {...exactText(full)} style={{ maxWidth: width }}>
      {text(full)}
    </div>
  );
}

function Start({ at }: { at: string | null }) {
  if (!at) return <Unknown terse />;
  return (
    <span class="figure" title={exactTime(at)} {...exactText(at)}>
      {day(at)} <span class="from-medium">{minute(at)}</span>
    </span>
  );
}

export function sessionColumns({ hasUsers, mayDelete, onDelete }: Options): Column<ListedSession>[] {
  const user: Column<ListedSession> = {
    label: t`User`,
    from: "wide",
    cell: ({ user }) => <Short full={user} text={String} width={80} />,
  };
  return [
    {
      label: t`Session`,
      main: true,
      cell: ({ label, query, status }) => (
        <span class="line">
          {(status === "RUNNING" || status === "FAILED") && <StatusBadge status={status} />}
          <span class="clip" title={oneLine(query).slice(0, 400)}>
            {oneLine(label)}
          </span>
        </span>
      ),
    },
    {
      label: t`Id`,
      from: "wide",
      cell: ({ taskId }) => (
        <span class="mono muted" title={taskId} {...exactText(taskId)}>
          {shortId(taskId)}
        </span>
      ),
    },
    {
      label: t`Project`,
      from: "medium",
      cell: ({ project }) => <Short full={project} text={folderName} width={110} />,
    },
    {
      label: t`Source`,
      from: "wide",
      cell: ({ source, agentVersion }) => <Agent source={source} version={agentVersion} />,
    },
    {
      label: t`Model`,
      from: "medium",
      cell: ({ model, models }) => (
        <Short
          full={model && listed(models)}
          text={() => modelName(model ?? "") + (models.length > 1 ? ` +${models.length - 1}` : "")}
          width={110}
        />
      ),
    },
    ...(hasUsers ? [user] : []),
    { label: t`Start`, sort: "start", numeric: true, cell: ({ startTime }) => <Start at={startTime} /> },
    {
      label: t`End`,
      sort: "end",
      from: "wide",
      numeric: true,
      cell: ({ startTime, endTime }) => <Time value={endTime} since={startTime} terse />,
    },
    figures(t`Duration`, (session) => session.durationMs, Duration, { sort: "duration", from: "medium" }),
    figures(t`Turns`, (session) => session.totals.turnCount, Count, { sort: "turns", from: "medium" }),
    {
      label: t`Tokens`,
      sort: "tokens",
      from: "medium",
      numeric: true,
      cell: ({ totals }) => <TotalTokens totals={totals} terse />,
    },
    { label: t`Cost`, sort: "cost", numeric: true, cell: ({ totals }) => <TotalCost totals={totals} terse /> },
    figures(t`Subagents`, (session) => session.subagentCount, Count, {
      sort: "subagents",
      from: "wide",
      cell: (session) => <Count value={session.subagentCount} certainty={session.subagentCountCertainty} terse />,
    }),
    figures(t`Skills`, (session) => session.totals.skillUseCount, Count, { sort: "skills", from: "wide" }),
    {
      label: t`Delete`,
      unlabelled: true,
      cell: (session) =>
        mayDelete(session) && <IconButton icon="trash" label={t`Delete session`} onClick={() => onDelete(session)} />,
    },
  ];
}

function Agent({ source, version }: { source: string; version: string | null }) {
  const name = useSourceName()(source);
  return (
    <span class="muted" title={`${name} ${version ?? ""}`}>
      {name}
    </span>
  );
}
