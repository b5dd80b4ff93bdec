import { t } from "#macro";
import { count } from "../lib/format";
import { Icon } from "../ui/Icon";

export function NewRecords({ newCount, toEdge }: { newCount: number; toEdge(): void }) {
  if (!newCount) return null;
  return (
    <button type="button" class="button primary new-records" onClick={toEdge}>
      <Icon name="down" />
      {t`${count(newCount)} new`}
    </button>
  );
}
