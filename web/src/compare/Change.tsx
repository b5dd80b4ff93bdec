import { t } from "#macro";
import type { Certainty, Difference } from "../api/generated";
import { compact, dollars } from "../lib/format";
import type { Column } from "../ui/Table";
import { markOf, Unknown } from "../ui/Values";

interface Props {
  value: number | null;
  write(size: number): string;
  certainty?: Certainty;
}

/** A difference, with its sign. */
export function Change({ value, write, certainty = "EXACT" }: Props) {
  if (value === null) return <Unknown terse text={t`The change is not known`} />;
  const isNone = Math.abs(value) < 1e-9; // Sums of floats leave dust, which is no change.
  const figure = isNone ? write(0) : (value > 0 ? "+" : "−") + write(Math.abs(value));
  return <span class={isNone ? "figure muted" : "figure"}>{`${markOf(certainty)} ${figure}`.trim()}</span>;
}

/** A change in dollars, or in tokens while the change in cost is unknown. */
export function BillChange({ value, of }: { value: number | null; of: Difference }) {
  return of.ranksByTokens ? (
    <Change value={value} write={compact} certainty={of.tokenCertainty} />
  ) : (
    <Change value={value} write={dollars} certainty={of.costCertainty} />
  );
}

export function billChangeColumn<Row>(label: string, value: (row: Row) => number | null, of: Difference): Column<Row> {
  return {
    label,
    value,
    numeric: true,
    unit: of.ranksByTokens ? "tokens" : "USD",
    certainty: () => (of.ranksByTokens ? of.tokenCertainty : of.costCertainty),
    cell: (row) => <BillChange value={value(row)} of={of} />,
  };
}

/** A bar from the middle: to the right for a rise, to the left for a fall. */
export function ChangeBar({ value, among }: { value: number | null; among: (number | null)[] }) {
  const largest = Math.max(...among.map((each) => Math.abs(each ?? 0)));
  const width = value && largest > 1e-9 ? (50 * Math.abs(value)) / largest : 0;
  const rises = (value ?? 0) > 0;
  return (
    <div class="change-bar" aria-hidden="true">
      <div class={rises ? "side-b" : "side-a"} style={{ width: `${width}%`, left: `${rises ? 50 : 50 - width}%` }} />
    </div>
  );
}
