import type { ImportOutcome, Receipt } from "../api/generated";
import { bytes, count, plural, words } from "../lib/format";
import { placeHref } from "../lib/routes";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { TotalCost, TotalTokens } from "../ui/totals";
import { Count } from "../ui/Values";

const SHOWN_SESSIONS = 10;

type Row = Receipt["sessions"][number] & { outcome: ImportOutcome | undefined };

const OUTCOMES: Partial<Record<ImportOutcome, string>> = {
  IMPORTED: "new",
  UPDATED: "updated",
  UNCHANGED: "unchanged",
};

/** The sessions that the import changed come first, since only the first few are shown. */
function rowsOf({ sessions, results }: Receipt): Row[] {
  const outcomes = new Map(results.map(({ taskId, outcome }) => [taskId, outcome]));
  return sessions
    .map((session) => ({ ...session, outcome: outcomes.get(session.taskId) }))
    .sort((a, b) => Number(a.outcome === "UNCHANGED") - Number(b.outcome === "UNCHANGED"));
}

const COLUMNS: Column<Row>[] = [
  { label: "Session", main: true, cell: ({ label }) => <span class="link">{oneLine(label)}</span> },
  {
    label: "Outcome",
    cell: ({ outcome }) =>
      outcome && <Badge tone={outcome === "UNCHANGED" ? "system" : "context"}>{OUTCOMES[outcome]}</Badge>,
  },
  { label: "Turns", from: "medium", numeric: true, cell: ({ totals }) => <Count value={totals.turnCount} /> },
  { label: "Tokens", from: "medium", numeric: true, cell: ({ totals }) => <TotalTokens totals={totals} terse /> },
  { label: "Cost", numeric: true, cell: ({ totals }) => <TotalCost totals={totals} terse /> },
];

export function ReceiptView({ receipt, onMore, onDone }: { receipt: Receipt; onMore(): void; onDone(): void }) {
  const { files, errors, warnings } = receipt;
  const sessions = rowsOf(receipt);
  const priceAdvice = sessions.find((session) => session.priceAdvice)?.priceAdvice;
  const deletedCount = receipt.results.filter(({ outcome }) => outcome === "IGNORED").length;
  const outcome = [
    `${plural(receipt.importedCount, "session")} imported`,
    receipt.unchangedCount && `${count(receipt.unchangedCount)} unchanged`,
    deletedCount && `${count(deletedCount)} left out, since deleted earlier`,
    receipt.failedCount && `${count(receipt.failedCount)} failed`,
    receipt.skippedLineCount && `${plural(receipt.skippedLineCount, "unreadable line")} skipped`,
    receipt.maskedSecretCount && `${plural(receipt.maskedSecretCount, "secret")} masked`,
    receipt.evictedBytes && `${bytes(receipt.evictedBytes)} of older text removed`,
  ];
  return (
    <>
      <div class="dialog-body stack">
        <p role="status">
          <strong>{outcome.filter(Boolean).join(", ")}.</strong>
        </p>
        {errors.map(({ message }, index) => (
          <Note key={index} tone="failure">
            {message}
          </Note>
        ))}
        {sessions.length > 0 && (
          <FramedTable label="Imported" columns={COLUMNS} rows={sessions.slice(0, SHOWN_SESSIONS)} href={placeHref} />
        )}
        {sessions.length > SHOWN_SESSIONS && <p class="muted">And {count(sessions.length - SHOWN_SESSIONS)} more.</p>}
        {priceAdvice && (
          <Note tone="tool">
            <span>
              Some calls have no price.{" "}
              {priceAdvice.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
            </span>
          </Note>
        )}
        <div>
          {warnings.length > 0 && (
            <Fold head={plural(warnings.length, "warning")} startsOpen={warnings.length <= 3}>
              {warnings.map(({ message }, index) => (
                <Note key={index} tone="tool">
                  {message}
                </Note>
              ))}
            </Fold>
          )}
          <Fold head={plural(files.length, "file")}>
            {files.map(({ name, outcome, reason }, index) => (
              <p key={index}>
                <Badge tone={outcome === "FAILED" ? "failure" : "system"}>{words(outcome)}</Badge> <code>{name}</code>{" "}
                <span class="muted">{reason}</span>
              </p>
            ))}
          </Fold>
        </div>
      </div>
      <footer>
        <Button onClick={onMore}>Import more</Button>
        <Button kind="primary" onClick={onDone}>
          Done
        </Button>
      </footer>
    </>
  );
}
