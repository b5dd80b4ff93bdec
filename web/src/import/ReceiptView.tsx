import { plural, t } from "#macro";
import type { ImportOutcome, Receipt } from "../api/generated";
import { count } from "../lib/format";
import { placeHref } from "../lib/routes";
import { useVisitState } from "../lib/visit";
import { words } from "../lib/words";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import { type Column, FramedTable } from "../ui/Table";
import { figures, totalColumns } from "../ui/totals";
import { Count } from "../ui/Values";
import { PRICE_ADVICE } from "../wording/prices";
import { problemText } from "../wording/problems";
import { outcomeOf } from "./status";

const SHOWN_SESSIONS = 10;

type Row = Receipt["sessions"][number] & { outcome: ImportOutcome | undefined };

const OUTCOMES: Partial<Record<ImportOutcome, string>> = {
  IMPORTED: t`new`,
  UPDATED: t`updated`,
  UNCHANGED: t`unchanged`,
};

/** The sessions that the import changed come first, since only the first few are shown. */
function rowsOf({ sessions, results }: Receipt): Row[] {
  const outcomes = new Map(results.map(({ taskId, outcome }) => [taskId, outcome]));
  return sessions
    .map((session) => ({ ...session, outcome: outcomes.get(session.taskId) }))
    .sort((a, b) => Number(a.outcome === "UNCHANGED") - Number(b.outcome === "UNCHANGED"));
}

const outcomeName = ({ outcome }: Row) => outcome && OUTCOMES[outcome];

const COLUMNS: Column<Row>[] = [
  {
    label: t`Session`,
    main: true,
    value: ({ label }) => label,
    also: [{ label: t`Id`, value: ({ taskId }) => taskId }],
    cell: ({ label, hasPrompt }) => (
      <span class="line">
        <span class="clip link">{oneLine(label)}</span>
        {!hasPrompt && <Badge outline>{t`No prompt`}</Badge>}
      </span>
    ),
  },
  {
    label: t`Outcome`,
    value: outcomeName,
    cell: (row) =>
      row.outcome && <Badge tone={row.outcome === "UNCHANGED" ? "system" : "context"}>{outcomeName(row)}</Badge>,
  },
  figures(t`Turns`, ({ totals }) => totals.turnCount, Count, { from: "medium" }),
  ...totalColumns<Row>(),
];

interface Props {
  id: string;
  receipt: Receipt;
  onMore(): void;
  onDone(): void;
}

export function ReceiptView({ id, receipt, onMore, onDone }: Props) {
  const { files, errors, warnings } = receipt;
  const [showsAll, setShowsAll] = useVisitState(`${id}:all`, false);
  const sessions = rowsOf(receipt);
  const hasUnpriced = sessions.some((session) => session.priceAdvice);
  const unpromptedCount = sessions.filter(({ hasPrompt }) => !hasPrompt).length;
  return (
    <>
      <Scroll name={`${id}:receipt`} class="dialog-body stack">
        <p role="status">
          <strong>{outcomeOf(receipt)}</strong>
        </p>
        {unpromptedCount > 0 && (
          <p>
            {plural(unpromptedCount, {
              one: "# has no prompt, so the list shows it only under “With no prompt”.",
              other: "# have no prompt, so the list shows them only under “With no prompt”.",
            })}
          </p>
        )}
        {errors.map((problem, index) => (
          <Note key={index} tone="failure">
            {problemText(problem)}
          </Note>
        ))}
        {sessions.length > 0 && (
          <FramedTable
            label={t`Imported`}
            columns={COLUMNS}
            rows={showsAll ? sessions : sessions.slice(0, SHOWN_SESSIONS)}
            href={placeHref}
          />
        )}
        {!showsAll && sessions.length > SHOWN_SESSIONS && (
          <p>
            <Button onClick={() => setShowsAll(true)}>{t`Show ${count(sessions.length - SHOWN_SESSIONS)} more`}</Button>
          </p>
        )}
        {hasUnpriced && (
          <Note tone="tool">
            <span>
              {t`Some calls have no price.`}{" "}
              {PRICE_ADVICE.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
            </span>
          </Note>
        )}
        <div>
          {warnings.length > 0 && (
            <Fold
              name={`${id}:warnings`}
              head={plural(warnings.length, { one: "# warning", other: "# warnings" })}
              startsOpen={warnings.length <= 3}
            >
              {warnings.map((problem, index) => (
                <Note key={index} tone="tool">
                  {problemText(problem)}
                </Note>
              ))}
            </Fold>
          )}
          <Fold name={`${id}:files`} head={plural(files.length, { one: "# file", other: "# files" })}>
            {files.map(({ name, outcome, problem }, index) => (
              <p key={index}>
                <Badge tone={outcome === "FAILED" ? "failure" : "system"}>{words(outcome)}</Badge> <code>{name}</code>{" "}
                <span class="muted">{problem && problemText(problem)}</span>
              </p>
            ))}
          </Fold>
        </div>
      </Scroll>
      <footer>
        <Button onClick={onMore}>{t`Import more`}</Button>
        <Button kind="primary" onClick={onDone}>
          {t`Done`}
        </Button>
      </footer>
    </>
  );
}
