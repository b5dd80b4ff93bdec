import { plural, t } from "#macro";
import type { ImportOutcome, Receipt } from "../api/generated";
import { bytes, count } from "../lib/format";
import { placeHref } from "../lib/routes";
import { words } from "../lib/words";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { TotalCost, TotalTokens } from "../ui/totals";
import { Count } from "../ui/Values";
import { PRICE_ADVICE } from "../wording/prices";
import { problemText } from "../wording/problems";
import { reasonText } from "../wording/reasons";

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

const COLUMNS: Column<Row>[] = [
  { label: t`Session`, main: true, cell: ({ label }) => <span class="link">{oneLine(label)}</span> },
  {
    label: t`Outcome`,
    cell: ({ outcome }) =>
      outcome && <Badge tone={outcome === "UNCHANGED" ? "system" : "context"}>{OUTCOMES[outcome]}</Badge>,
  },
  { label: t`Turns`, from: "medium", numeric: true, cell: ({ totals }) => <Count value={totals.turnCount} /> },
  { label: t`Tokens`, from: "medium", numeric: true, cell: ({ totals }) => <TotalTokens totals={totals} terse /> },
  { label: t`Cost`, numeric: true, cell: ({ totals }) => <TotalCost totals={totals} terse /> },
];

export function ReceiptView({ receipt, onMore, onDone }: { receipt: Receipt; onMore(): void; onDone(): void }) {
  const { files, errors, warnings } = receipt;
  const sessions = rowsOf(receipt);
  const hasUnpriced = sessions.some((session) => session.priceAdvice);
  const deletedCount = receipt.results.filter(({ outcome }) => outcome === "IGNORED").length;
  const outcome = [
    t`${plural(receipt.importedCount, { one: "# session", other: "# sessions" })} imported`,
    receipt.unchangedCount && t`${count(receipt.unchangedCount)} unchanged`,
    deletedCount && t`${count(deletedCount)} left out, since deleted earlier`,
    receipt.failedCount && t`${count(receipt.failedCount)} failed`,
    receipt.skippedLineCount &&
      t`${plural(receipt.skippedLineCount, { one: "# unreadable line", other: "# unreadable lines" })} skipped`,
    receipt.maskedSecretCount &&
      t`${plural(receipt.maskedSecretCount, { one: "# secret", other: "# secrets" })} masked`,
    receipt.evictedBytes && t`${bytes(receipt.evictedBytes)} of older text removed`,
  ]
    .filter(Boolean)
    .join(t({ message: ", ", context: "between clauses" }));
  return (
    <>
      <div class="dialog-body stack">
        <p role="status">
          <strong>{t`${outcome}.`}</strong>
        </p>
        {errors.map((problem, index) => (
          <Note key={index} tone="failure">
            {problemText(problem)}
          </Note>
        ))}
        {sessions.length > 0 && (
          <FramedTable
            label={t`Imported`}
            columns={COLUMNS}
            rows={sessions.slice(0, SHOWN_SESSIONS)}
            href={placeHref}
          />
        )}
        {sessions.length > SHOWN_SESSIONS && (
          <p class="muted">{t`And ${count(sessions.length - SHOWN_SESSIONS)} more.`}</p>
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
          <Fold head={plural(files.length, { one: "# file", other: "# files" })}>
            {files.map(({ name, outcome, reason }, index) => (
              <p key={index}>
                <Badge tone={outcome === "FAILED" ? "failure" : "system"}>{words(outcome)}</Badge> <code>{name}</code>{" "}
                <span class="muted">{reason && reasonText(reason)}</span>
              </p>
            ))}
          </Fold>
        </div>
      </div>
      <footer>
        <Button onClick={onMore}>{t`Import more`}</Button>
        <Button kind="primary" onClick={onDone}>
          {t`Done`}
        </Button>
      </footer>
    </>
  );
}
