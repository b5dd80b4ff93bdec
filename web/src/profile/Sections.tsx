import { t } from "#macro";
import { useOperation } from "../api/client";
import { SubjectSections } from "../api/generated";
import { oneLine } from "../text/ansi";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import type { Selection } from "../usage/selection";
import { amountColumns, measureOf } from "./Measure";

type Part = NonNullable<SubjectSections["profile"]["subject"]>["sections"][number];

function headingOf({ heading }: Part): string {
  return heading === null ? t`(its text is not kept)` : oneLine(heading) || t`(before the first heading)`;
}

/** An instruction file's cost by heading. */
export function Sections({ selection, id }: { selection: Selection; id: string }) {
  const heading: Column<Part> = { label: t`Heading`, main: true, value: headingOf, cell: headingOf };
  return (
    <Section title={t`By heading`} aside={<span class="muted">{t`Divided by estimated size`}</span>}>
      <Loaded query={useOperation(SubjectSections, { ...selection, id })}>
        {({ profile: { totals, subject } }) => (
          <FramedTable
            label={t`By heading`}
            rows={subject?.sections ?? []}
            columns={[heading, ...amountColumns(measureOf(totals, "prompts"), (part: Part) => part)]}
          />
        )}
      </Loaded>
    </Section>
  );
}
