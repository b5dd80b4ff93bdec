import { t } from "#macro";
import type { Certainty, ContextSubject, ContextSubjectItem } from "../api/generated";
import { KindBadge } from "../profile/kinds";
import { AgentBadge, selectionHref, useBrief, usePage } from "../session/page";
import { Badge } from "../ui/Badge";
import { type Column, FramedTable } from "../ui/Table";
import { figures, Rate } from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";
import { subjectName } from "../wording/subjects";

const SHARE: Column<{ share: number | null }> = {
  label: t`Share`,
  numeric: true,
  cell: ({ share }) => <Rate value={share} terse />,
};

interface SubjectProps {
  subjects: ContextSubject[];
  href(subject: ContextSubject): string;
}

export function SubjectTable({ subjects, href }: SubjectProps) {
  const columns: Column<ContextSubject>[] = [
    {
      label: t`Subject`,
      main: true,
      cell: ({ kind, name }) => (
        <span class="line">
          <KindBadge kind={kind} />
          <span class="clip" title={name}>
            {subjectName({ kind, name })}
          </span>
        </span>
      ),
    },
    figures(t`Uses`, ({ useCount }) => useCount, Count, { from: "medium" }),
    figures(t`Tokens`, ({ tokens }) => tokens, Tokens, {
      from: "medium",
      hint: t`Counted for each call that was sent them`,
    }),
    { label: t`Cost`, numeric: true, cell: ({ cost, certainty }) => <Cost value={cost} certainty={certainty} terse /> },
    SHARE,
  ];
  return <FramedTable label={t`Subjects`} columns={columns} rows={subjects} href={href} />;
}

interface ItemProps {
  items: ContextSubjectItem[];
  certainty: Certainty;
  selectedId: string | null;
}

export function SubjectItemTable({ items, certainty, selectedId }: ItemProps) {
  const { agent } = usePage();
  const brief = useBrief();
  const recordOf = ({ toolCall, turn }: ContextSubjectItem) => (toolCall ?? turn)?.id ?? "";
  const columns: Column<ContextSubjectItem>[] = [
    {
      label: t`Item`,
      main: true,
      cell: ({ turn, toolCall, message, isInferred }) => (
        <span class="line">
          {turn && turn.execution.id !== agent.id && <AgentBadge id={turn.execution.id} />}
          {turn?.callNumber != null && <Badge tone="assistant">#{turn.callNumber}</Badge>}
          {toolCall && <Badge tone="tool">{toolCall.toolName}</Badge>}
          {isInferred && (
            <Badge outline title={t`The log lacks this text. Its size comes from the call's usage.`}>
              {t`inferred`}
            </Badge>
          )}
          <span class="clip">{brief(toolCall?.argsPreview ?? message?.preview)}</span>
        </span>
      ),
    },
    figures(t`Tokens`, ({ size }) => size, Tokens, { from: "medium" }),
    figures(t`Calls`, ({ callCount }) => callCount, Count, { from: "medium", hint: t`How many calls carried it` }),
    { label: t`Cost`, numeric: true, cell: ({ cost }) => <Cost value={cost} certainty={certainty} terse /> },
    SHARE,
  ];
  return (
    <FramedTable
      label={t`What made this subject's cost`}
      columns={columns}
      rows={items}
      href={(item) => recordOf(item) && selectionHref(recordOf(item))}
      selected={(item) => recordOf(item) === selectedId}
    />
  );
}
