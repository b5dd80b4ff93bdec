import { t } from "#macro";
import type { SearchRole } from "../api/generated";
import { keysOf, oneOf } from "../lib/url";
import { useFacets } from "../sessions/filters";
import { Filters, Segments, Select } from "../ui/Controls";
import type { SearchForm } from "./searchForm";

const ORDERS: Record<SearchForm["order"], string> = { BEST_MATCH: t`Best match`, NEWEST: t`Newest` };
const ROLES: Record<SearchRole, string> = {
  USER: t`User`,
  ASSISTANT: t`Assistant`,
  TOOL: t`Tool results`,
  CONTEXT: t`Other context`,
};

export const filterCount = ({ repository, role, from, to }: SearchForm) =>
  [repository, role, from, to].filter(Boolean).length;

/** The order and the filters of a search. */
export function SearchOptions({ form, onChange }: { form: SearchForm; onChange(change: Partial<SearchForm>): void }) {
  const repositories = useFacets()?.sessionFacets.repositories ?? [];
  const day = (name: "from" | "to", label: string) => (
    <input
      type="date"
      class={form[name] ? "field active" : "field muted"}
      aria-label={label}
      title={label}
      value={form[name]}
      onChange={(event) => onChange({ [name]: event.currentTarget.value })}
    />
  );
  return (
    <div class="toolbar">
      <Segments label={t`Order`} options={ORDERS} value={form.order} onChange={(order) => onChange({ order })} />
      <Filters active={filterCount(form)}>
        <Select
          label={t`Repository`}
          options={repositories.map(({ path, name }) => [path, name])}
          value={form.repository ?? null}
          onChange={(repository) => onChange({ repository: repository ?? undefined })}
        />
        <Select
          label={t`Role`}
          options={Object.entries(ROLES)}
          value={form.role ?? null}
          onChange={(role) => onChange({ role: oneOf(role, keysOf(ROLES)) })}
        />
        <span class="line">
          {day("from", t`From`)}
          <span class="muted">–</span>
          {day("to", t`To`)}
        </span>
      </Filters>
    </div>
  );
}
