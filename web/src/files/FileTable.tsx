import { t } from "#macro";
import type { FileRow } from "../api/generated";
import { listed } from "../lib/format";
import { CarryingCost } from "../session/CarryingCost";
import { AgentBadge, agentName, usePage } from "../session/page";
import { exactText } from "../ui/csv";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Count, Tokens } from "../ui/Values";
import "./files.css";

const SHOWN_AGENTS = 3;

/** Where there is no room, the folders are cut before the file's own name is. */
function FileName({ name }: { name: string }) {
  const start = name.lastIndexOf("/") + 1;
  return (
    <span class="file-name" title={name} {...exactText(name)}>
      <span class="clip muted">{name.slice(0, start)}</span>
      <span class="clip">{name.slice(start)}</span>
    </span>
  );
}

function Agents({ ids }: { ids: string[] }) {
  const { agents } = usePage();
  const others = ids.slice(SHOWN_AGENTS).map((id) => agentName(agents.get(id)));
  return (
    <span class="line wrap">
      {ids.slice(0, SHOWN_AGENTS).map((id) => (
        <AgentBadge key={id} id={id} />
      ))}
      {others.length > 0 && <span title={listed(others)}>+{others.length}</span>}
    </span>
  );
}

export function FileTable({ files, href }: { files: FileRow[]; href?(file: FileRow): string }) {
  const columns: Column<FileRow>[] = [
    { label: t`File`, main: true, cell: ({ name }) => <FileName name={name} /> },
    {
      label: t`Agents`,
      width: "230px",
      from: "medium",
      cell: ({ executions }) => <Agents ids={executions.map(({ id }) => id)} />,
    },
    figures(t`Reads`, ({ readCount }) => readCount, Count),
    figures(t`Re-reads`, ({ rereadCount }) => rereadCount, Count, {
      from: "medium",
      hint: t`Reads by an agent that had read the file before`,
    }),
    figures(t`Edits`, ({ editCount }) => editCount, Count),
    figures(t`Tokens`, ({ tokens }) => tokens, Tokens, {
      from: "medium",
      hint: t`Counted for each call that was sent them`,
    }),
    figures(t`Cost`, ({ cost }) => cost, CarryingCost),
  ];
  return <FramedTable label={t`Files`} columns={columns} rows={files} href={href} />;
}
