import { t } from "#macro";
import { usePages } from "../api/client";
import { type CompareSessions, CompareSteps, type StepFigures } from "../api/generated";
import { count, listed } from "../lib/format";
import { recordHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { Toggle } from "../ui/Controls";
import { Section, Tile } from "../ui/Layout";
import { type Column, FramedTable } from "../ui/Table";
import { Paged } from "../usage/Paged";

/** Both sessions' tool calls in two columns. A row with one side empty is a step that only the other took. */
export function Steps({ sessions }: { sessions: CompareSessions["compareSessions"] }) {
  const { sharedStartCount, sharedStepCount, onlyAStepCount, onlyBStepCount } = sessions;
  const ids = { a: sessions.a.taskId, b: sessions.b.taskId };
  const differing = useUrl().searchParams.has("differing");
  const pages = usePages(CompareSteps, { ...ids, differing }, ({ compareSessions }) => compareSessions.steps, {
    keepPrevious: true,
  });
  const columns: Column<StepFigures>[] = [
    { label: "A", cell: (step) => <StepCell step={step} side="a" taskId={ids.a} /> },
    { label: "B", cell: (step) => <StepCell step={step} side="b" taskId={ids.b} /> },
  ];
  const choice = (
    <Toggle value={differing} onChange={(differing) => setParams({ differing }, { replace: true })}>
      {t`Only the differences`}
    </Toggle>
  );
  return (
    <Section title={t`Steps`} aside={choice}>
      <dl class="tiles">
        <Tile label={t`First step that differs`}>
          {onlyAStepCount + onlyBStepCount ? count(sharedStartCount + 1) : t`None`}
        </Tile>
        <Tile label={t`In both`}>{count(sharedStepCount)}</Tile>
        <Tile label={t`Only in A`}>{count(onlyAStepCount)}</Tile>
        <Tile label={t`Only in B`}>{count(onlyBStepCount)}</Tile>
      </dl>
      <Paged pages={pages} empty={differing ? t`The steps are the same` : t`Neither session called a tool`}>
        {(steps) => (
          <div class="compare-steps">
            <FramedTable label={t`Steps`} columns={columns} rows={steps} />
          </div>
        )}
      </Paged>
    </Section>
  );
}

function StepCell({ step, side, taskId }: { step: StepFigures; side: "a" | "b"; taskId: string }) {
  const call = step[side];
  if (!call) return null;
  return (
    <div class={step.presence === "BOTH" ? undefined : `only-${side}`}>
      <a class="line" href={recordHref({ taskId }, call.id)} style={{ paddingLeft: 16 * step.depth }}>
        <span class="figure muted">{side === "a" ? step.numberA : step.numberB}</span>
        <Badge>{step.toolName}</Badge>
        {call.state === "ERROR" && <Badge tone="failure">{t`failed`}</Badge>}
        <span class="clip" title={oneLine(call.argsPreview)}>
          {oneLine(listed(step.subjects))} <span class="muted">{oneLine(call.argsPreview)}</span>
        </span>
      </a>
    </div>
  );
}
