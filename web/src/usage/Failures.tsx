// The commands and tools that failed, what that cost, and what they said.
import { t } from "#macro";
import { usePages } from "../api/client";
import { type FailedAction, UsageFailureMessages, UsageFailures } from "../api/generated";
import { recordHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { oneLine } from "../text/ansi";
import { FindField } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Tile } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import { type Column, FramedTable } from "../ui/Table";
import { Failures as FailureCount, figures } from "../ui/totals";
import { Cost, CostPart, Count, Duration } from "../ui/Values";
import { subjectName } from "../wording/names";
import { Paged } from "./Paged";
import { CLOSED, hrefWith, type Selection, type ViewProps } from "./selection";

export const MESSAGES: Column<{ message: string | null; count: number }>[] = [
  {
    label: t`Message`,
    main: true,
    value: ({ message }) => message,
    cell: ({ message }) => <span class="usage-message">{message ? oneLine(message) : t`No message is kept`}</span>,
  },
  figures(t`Failures`, (failure) => failure.count, Count),
];

const commonest = ({ failures }: FailedAction) => failures.nodes[0]?.message;

export function Failures({ selection, totals }: ViewProps) {
  const params = useUrl().searchParams;
  const [text, name] = [params.get("find") ?? "", params.get("row")];
  const pages = usePages(UsageFailures, { ...selection, text }, ({ profile }) => profile.actions.rows, {
    keepPrevious: true,
  });
  const total = pages.firstResult?.profile.actions.total;
  // With no failure there is no price to be unknown.
  const costOf = (row: NonNullable<typeof total>) => (row.failureCount ? row.failureCost : 0);
  const certainty = (row: NonNullable<typeof total>) => (row.failureCount ? totals.certainty.cost : "EXACT");
  const columns: Column<FailedAction>[] = [
    {
      label: t`Command or tool`,
      main: true,
      value: subjectName,
      also: [{ label: t`Message`, value: commonest }],
      cell: (row) => (
        <span class="line subject">
          <span class="clip">{oneLine(subjectName(row))}</span>
          <span class="clip muted from-medium">{oneLine(commonest(row))}</span>
        </span>
      ),
    },
    figures(t`Runs`, (row) => row.callCount, Count, { from: "medium" }),
    figures(t`Failed`, (row) => row.failureCount, FailureCount),
    figures(t`Refused`, (row) => row.refusalCount, Count, { from: "medium" }),
    figures(t`Time`, (row) => row.failureMs || null, Duration, { from: "medium" }),
    figures<FailedAction>(t`Cost`, costOf, CostPart, { certainty }),
  ];
  const href = ({ name, kind, failureCount }: FailedAction) =>
    failureCount ? hrefWith({ row: name, kind }) : undefined;
  return (
    <>
      <div class="line wrap">
        <FindField label={t`Filter by name`} value={text} onChange={(find) => setParams({ find }, { replace: true })} />
        <p class="muted">
          {t`Cost and time are of the calls that failed, with their share of the model calls that asked for them.`}{" "}
          {t`A pipe, such as | tail, hides a command's failure.`}
        </p>
      </div>
      {total && (
        <dl class="tiles">
          <Tile label={t`Cost of failures`}>
            <Cost value={costOf(total)} certainty={certainty(total)} />
          </Tile>
          <Tile label={t`Time`}>
            <Duration value={total.failureMs || null} />
          </Tile>
          <Tile label={t`Failures`}>
            <Count value={total.failureCount} />
          </Tile>
          <Tile label={t`Refused`} note={t`by the person, and no failure`}>
            <Count value={total.refusalCount} />
          </Tile>
        </dl>
      )}
      <Paged pages={pages} empty={t`None failed.`}>
        {(rows) => <FramedTable label={t`Failures`} {...{ rows, columns, href }} />}
      </Paged>
      {name && <Messages kind={params.get("kind") === "TOOL" ? "TOOL" : "COMMAND"} {...{ name, selection }} />}
    </>
  );
}

/** Each message leads to a call that failed with it. */
function Messages({ selection, kind, name }: { selection: Selection; kind: "TOOL" | "COMMAND"; name: string }) {
  const actionOf = ({ profile }: UsageFailureMessages) => profile.actions.rows.nodes[0];
  const pages = usePages(UsageFailureMessages, { ...selection, kind, name }, (result) => actionOf(result)?.failures);
  const action = pages.firstResult && actionOf(pages.firstResult);
  return (
    <Dialog title={oneLine(action ? subjectName(action) : name)} width={860} onClose={() => setParams(CLOSED)}>
      <Scroll name="dialog" class="dialog-body stack">
        <p class="muted">{t`Each message opens a call that failed with it.`}</p>
        <Paged pages={pages} empty={t`None failed.`}>
          {(rows) => (
            <FramedTable<(typeof rows)[number]>
              label={t`Messages`}
              columns={MESSAGES}
              rows={rows}
              href={({ toolCall }) => (toolCall ? recordHref(toolCall.turn.session, toolCall.id) : undefined)}
            />
          )}
        </Paged>
      </Scroll>
    </Dialog>
  );
}
