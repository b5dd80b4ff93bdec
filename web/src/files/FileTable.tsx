import { t } from "#macro";
import type { FileRow } from "../api/generated";
import { listed } from "../lib/format";
import { useCarryingCertainty } from "../session/CarryingCost";
import { AgentBadge, useAgentName, usePage } from "../session/page";
import { LongName } from "../ui/LongName";
import { type Column, FramedTable } from "../ui/Table";
import { figures, tokensFrom } from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";
import { subjectName } from "../wording/names";
import "./files.css";

const SHOWN_AGENTS = 3;

function Agents({ ids }: { ids: string[] }) {
  const others = ids.slice(SHOWN_AGENTS).map(useAgentName());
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
  const [{ agent }, nameOf, certainty] = [usePage(), useAgentName(), useCarryingCertainty()];
  const columns: Column<FileRow>[] = [
    { label: t`File`, main: true, value: subjectName, cell: (file) => <LongName name={subjectName(file)} /> },
    {
      label: t`Agents`,
      width: "230px",
      from: "medium",
      value: ({ executions }) => executions.map(({ id }) => nameOf(id)).join(", "),
      cell: ({ executions }) => <Agents ids={executions.map(({ id }) => id)} />,
    },
    figures(t`Reads`, ({ readCount }) => readCount, Count),
    figures(t`Re-reads`, ({ rereadCount }) => rereadCount, Count, {
      from: "medium",
      hint: t`Reads by an agent that had read the file before`,
    }),
    figures(t`Edits`, ({ editCount }) => editCount, Count),
    figures(t`Tokens`, ({ tokens }) => tokens, Tokens, {
      from: tokensFrom(agent.subtreeTotals),
      hint: t`Counted for each call that was sent them`,
    }),
    figures(t`Cost`, ({ cost }) => cost, Cost, { certainty }),
  ];
  return <FramedTable label={t`Files`} columns={columns} rows={files} href={href} />;
}
