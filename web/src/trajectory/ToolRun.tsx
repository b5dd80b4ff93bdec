// What happened between two things said, folded into one line.

import { useState } from "preact/hooks";
import { plural, t } from "#macro";
import { SETTLED, useOperation } from "../api/client";
import { LedgerRecords, MessageParts } from "../api/generated";
import { count, listed } from "../lib/format";
import { selectionHref } from "../session/page";
import { Images } from "../text/Images";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { OutcomeBadge } from "../ui/labels";
import { Failure } from "../ui/States";
import { Duration } from "../ui/Values";
import { type Entry, isToolCall } from "./entry";
import { KINDS } from "./kinds";
import { Preview } from "./LedgerRow";
import { entryName } from "./outline";
import { useRecords } from "./useRecords";

const STEPS_PER_PAGE = 80;

interface StepsProps {
  steps: Entry[];
  selected: Entry | undefined;
  found: ReadonlySet<string>;
}

export function ToolRun({ open, onToggle, ...props }: StepsProps & { open: boolean; onToggle(open: boolean): void }) {
  return (
    <Fold head={<Summary {...props} />} open={open} onToggle={onToggle}>
      <Steps {...props} />
    </Fold>
  );
}

function Summary({ steps, found }: StepsProps) {
  const tools = steps.filter(isToolCall);
  const uses = new Map<string, number>();
  for (const step of tools.length ? tools : steps) {
    const name = isToolCall(step) ? entryName(step) : KINDS[step.kind].title;
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const failures = steps.filter(({ failed }) => failed).length;
  const matches = steps.filter(({ id }) => found.has(id)).length;
  return (
    <>
      {tools.length > 0 && (
        <Badge tone="tool">{plural(tools.length, { one: "# tool call", other: "# tool calls" })}</Badge>
      )}
      {failures > 0 && <Badge tone="failure">{t`${count(failures)} failed`}</Badge>}
      {matches > 0 && <Badge outline>{plural(matches, { one: "# match", other: "# matches" })}</Badge>}
      <span class="clip muted">
        {listed([...uses].map(([name, times]) => (times > 1 ? `${name} ×${times}` : name)))}
      </span>
    </>
  );
}

function ResultImages({ messageId }: { messageId: string }) {
  const { data } = useOperation(MessageParts, { id: messageId }, { session: SETTLED });
  return <Images parts={data?.inputMessage?.parts ?? []} />;
}

function Steps({ steps, selected, found }: StepsProps) {
  const [askedPages, setAskedPages] = useState(1);
  const pages = Math.max(askedPages, Math.ceil((selected ? steps.indexOf(selected) + 1 : 0) / STEPS_PER_PAGE));
  const shown = steps.slice(0, pages * STEPS_PER_PAGE);
  const ids = shown.map(({ id }) => id);
  const { known, failure } = useRecords(LedgerRecords, ids, [0, ids.length - 1], STEPS_PER_PAGE);
  return (
    <div class="steps">
      {shown.map((entry) => {
        const record = known.get(entry.id);
        const result = record?.toolCall?.resultMessage;
        return (
          <div key={entry.id}>
            <a
              class={found.has(entry.id) ? "line step found" : "line step"}
              href={selectionHref(entry.id)}
              aria-current={entry === selected}
            >
              <Badge tone={entry.failed ? "failure" : KINDS[entry.kind].tone}>
                {entry.failed ? t`Failed` : KINDS[entry.kind].label}
                {entry.callNumber && ` #${entry.callNumber}`}
              </Badge>
              <span class="line grow">
                <Preview entry={entry} record={record} />
              </span>
              {record?.toolCall?.outcome === "REFUSED" && <OutcomeBadge outcome="REFUSED" />}
              {entry.duration !== null && <Duration value={entry.duration} />}
            </a>
            {result && result.imageCount > 0 && <ResultImages messageId={result.id} />}
          </div>
        );
      })}
      {failure?.error && <Failure error={failure.error} retry={failure.refetch} />}
      {steps.length > shown.length && <Button onClick={() => setAskedPages(pages + 1)}>{t`Show more`}</Button>}
    </div>
  );
}
