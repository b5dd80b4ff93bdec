import { t } from "#macro";
import { usePages } from "../api/client";
import { type CompareSessions, CompareSteps, type StepFigures } from "../api/generated";
import { count, labelled, listed } from "../lib/format";
import { recordHref } from "../lib/routes";
import { setParams, useUrl } from "../lib/url";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { Toggle } from "../ui/Controls";
import { Section, Tile } from "../ui/Layout";
import { OutcomeBadge } from "../ui/labels";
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
  const columns = (["a", "b"] as const).map((side): Column<StepFigures> => {
    const label = side.toUpperCase();
    return {
      label,
      value: (step) => (side === "a" ? step.numberA : step.numberB),
      also: [
        { label: labelled(label, t`Tool`), value: (step) => step[side] && step.toolName },
        { label: labelled(label, t`Arguments`), value: (step) => step[side]?.argsPreview },
        { label: labelled(label, t`Outcome`), value: (step) => step[side]?.outcome },
      ],
      cell: (step) => <StepCell step={step} side={side} taskId={ids[side]} />,
    };
  });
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
        <OutcomeBadge outcome={call.outcome} />
        <span class="clip" title={oneLine(call.argsPreview)}>
          {oneLine(listed(step.subjects))} <span class="muted">{oneLine(call.argsPreview)}</span>
        </span>
      </a>
    </div>
  );
}
