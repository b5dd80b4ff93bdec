import { t } from "#macro";
import type { SessionList } from "../api/generated";
import { day, exactTime, listed, minute, modelName, shortId } from "../lib/format";
import { words } from "../lib/words";
import { oneLine } from "../text/ansi";
import { IconButton } from "../ui/Controls";
import { LongName } from "../ui/LongName";
import { StatusBadge } from "../ui/labels";
import type { Column } from "../ui/Table";
import { figures, times, totalColumns } from "../ui/totals";
import { Count, Duration, Time, Unknown } from "../ui/Values";

export type ListedSession = SessionList["sessions"]["nodes"][number];

interface Options {
  hasUsers: boolean;
  /** The list is kept to one model, and its figures are not. */
  isOfOneModel: boolean;
  /** The ids that a short one must be told from. */
  taskIds: string[];
  sortedBy: string;
  projectName(path: string): string;
  sourceName(source: string): string;
  mayDelete(session: ListedSession): boolean;
  onDelete(session: ListedSession): void;
}

function Short({ full, text, width }: { full: string | null; text(full: string): string; width: number }) {
  if (!full) return <Unknown terse />;
  return (
    <div class="clip muted" title={full} style={{ maxWidth: width }}>
      {text(full)}
    </div>
  );
}

function Start({ at }: { at: string | null }) {
  if (!at) return <Unknown terse />;
  return (
    <span class="figure" title={exactTime(at)}>
      {day(at)} <span class="from-medium">{minute(at)}</span>
    </span>
  );
}

export function sessionColumns(options: Options): Column<ListedSession>[] {
  const { hasUsers, isOfOneModel, taskIds, sortedBy, projectName, sourceName, mayDelete, onDelete } = options;
  // These leave their room to the titles, unless the list is sorted by them.
  const spare = (sort: string) => ({ sort, from: sort === sortedBy ? "wide" : "widest" }) as const;
  const user: Column<ListedSession> = {
    label: t`User`,
    from: "wide",
    value: ({ user }) => user,
    cell: ({ user }) => <Short full={user} text={String} width={80} />,
  };
  return [
    {
      label: t`Session`,
      main: true,
      value: ({ label }) => label,
      also: [{ label: t`Outcome`, value: ({ status }) => words(status) }],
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
      value: ({ taskId }) => taskId,
      cell: ({ taskId }) => (
        <span class="mono muted" title={taskId}>
          {shortId(taskId, taskIds)}
        </span>
      ),
    },
    {
      label: t`Project`,
      from: "medium",
      value: ({ project }) => project,
      cell: ({ project }) =>
        project ? (
          <span class="muted project" title={project}>
            <LongName name={projectName(project)} titled={false} />
          </span>
        ) : (
          <Unknown terse />
        ),
    },
    {
      label: t`Source`,
      from: "wide",
      value: ({ source }) => sourceName(source),
      cell: ({ source, agentVersion }) => (
        <span class="muted" title={`${sourceName(source)} ${agentVersion ?? ""}`}>
          {sourceName(source)}
        </span>
      ),
    },
    {
      label: t`Model`,
      from: "medium",
      value: ({ models }) => models.join(", "),
      cell: ({ model, models }) => (
        <Short
          full={model && listed(models)}
          text={() => modelName(model ?? "") + (models.length > 1 ? ` +${models.length - 1}` : "")}
          width={110}
        />
      ),
    },
    ...(hasUsers ? [user] : []),
    {
      ...times(t`Start`, ({ startTime }) => startTime, { sort: "start" }),
      cell: ({ startTime }) => <Start at={startTime} />,
    },
    {
      ...times(t`End`, ({ endTime }) => endTime, spare("end")),
      cell: ({ startTime, endTime }) => <Time value={endTime} since={startTime} terse />,
    },
    figures(t`Duration`, (session) => session.durationMs, Duration, { sort: "duration", from: "medium" }),
    figures(t`Turns`, (session) => session.totals.turnCount, Count, { sort: "turns", from: "medium" }),
    ...totalColumns<ListedSession>(isOfOneModel ? t`Cost, all models` : t`Cost`),
    figures(t`Subagents`, (session) => session.subagentCount, Count, {
      sort: "subagents",
      from: "wide",
      certainty: (session) => session.subagentCountCertainty,
    }),
    figures(t`Skills`, (session) => session.totals.skillUseCount, Count, spare("skills")),
    {
      label: t`Delete`,
      unlabelled: true,
      value: null,
      cell: (session) =>
        mayDelete(session) && <IconButton icon="trash" label={t`Delete session`} onClick={() => onDelete(session)} />,
    },
  ];
}
