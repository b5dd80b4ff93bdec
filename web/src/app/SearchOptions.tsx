import type { SearchRole } from "../api/generated";
import { keysOf, oneOf } from "../lib/url";
import { useFacets } from "../sessions/filters";
import { Filters, Segments, Select } from "../ui/Controls";
import type { SearchForm } from "./searchForm";

const ORDERS: Record<SearchForm["order"], string> = { BEST_MATCH: "Best match", NEWEST: "Newest" };
const ROLES: Record<SearchRole, string> = {
  USER: "User",
  ASSISTANT: "Assistant",
  TOOL: "Tool results",
  CONTEXT: "Other context",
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
      <Segments label="Order" options={ORDERS} value={form.order} onChange={(order) => onChange({ order })} />
      <Filters active={filterCount(form)}>
        <Select
          label="Repository"
          options={repositories.map(({ path, name }) => [path, name])}
          value={form.repository ?? null}
          onChange={(repository) => onChange({ repository: repository ?? undefined })}
        />
        <Select
          label="Role"
          options={Object.entries(ROLES)}
          value={form.role ?? null}
          onChange={(role) => onChange({ role: oneOf(role, keysOf(ROLES)) })}
        />
        <span class="line">
          {day("from", "From")}
          <span class="muted">–</span>
          {day("to", "To")}
        </span>
      </Filters>
    </div>
  );
}
