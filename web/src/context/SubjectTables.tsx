import { t } from "#macro";
import type { Certainty, ContextSubject, ContextSubjectItem } from "../api/generated";
import { KINDS, KindBadge } from "../profile/kinds";
import { AgentBadge, selectionHref, useAgentName, useBrief, usePage } from "../session/page";
import { Badge } from "../ui/Badge";
import { LongName } from "../ui/LongName";
import { type Column, FramedTable } from "../ui/Table";
import { figures, Rate, tokensFrom } from "../ui/totals";
import { CostPart, Count, Tokens } from "../ui/Values";
import { subjectName } from "../wording/names";

const SHARE = figures(t`Share`, ({ share }: { share: number | null }) => share, Rate);

interface SubjectProps {
  subjects: ContextSubject[];
  href(subject: ContextSubject): string;
}

export function SubjectTable({ subjects, href }: SubjectProps) {
  const { agent } = usePage();
  const columns: Column<ContextSubject>[] = [
    {
      label: t`Subject`,
      main: true,
      value: subjectName,
      also: [{ label: t`Kind`, value: ({ kind }) => KINDS[kind].label }],
      cell: (subject) => (
        <span class="line">
          <KindBadge kind={subject.kind} />
          <LongName name={subjectName(subject)} />
        </span>
      ),
    },
    figures(t`Uses`, ({ useCount }) => useCount, Count, { from: "medium" }),
    figures(t`Tokens`, ({ tokens }) => tokens, Tokens, {
      from: tokensFrom(agent.subtreeTotals),
      hint: t`Counted for each call that was sent them`,
    }),
    figures(t`Cost`, ({ cost }) => cost, CostPart, { certainty: ({ certainty }) => certainty }),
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
  const [brief, nameOf] = [useBrief(), useAgentName()];
  const recordOf = ({ toolCall, turn }: ContextSubjectItem) => (toolCall ?? turn)?.id ?? "";
  const columns: Column<ContextSubjectItem>[] = [
    {
      label: t`Item`,
      main: true,
      value: ({ toolCall, message }) => toolCall?.argsPreview ?? message?.preview,
      also: [
        { label: t`Agent`, value: ({ turn }) => turn && nameOf(turn.execution.id) },
        { label: t`Call`, value: ({ turn }) => turn?.callNumber },
        { label: t`Tool`, value: ({ toolCall }) => toolCall?.toolName },
        { label: t`inferred`, value: ({ isInferred }) => isInferred },
      ],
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
    figures(t`Tokens`, ({ size }) => size, Tokens, { from: tokensFrom(agent.subtreeTotals) }),
    figures(t`Calls`, ({ callCount }) => callCount, Count, { from: "medium", hint: t`How many calls carried it` }),
    figures(t`Cost`, ({ cost }) => cost, CostPart, { certainty: () => certainty }),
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
