// The session filters that the list and the Usage page share, as they stand in the address.
import { t } from "#macro";
import { useOperation } from "../api/client";
import { Facets, type Period, type SessionFilter, SOURCE_VALUES } from "../api/generated";
import { folderName } from "../lib/format";
import { oneOf, type Params, setParams, useUrl } from "../lib/url";
import { type Option, Select } from "../ui/Controls";
import { useSourceName } from "../ui/sources";

export const useFacets = () => useOperation(Facets, {}).data;

/** Gives a repository's short name, which no other in the store has. */
export function useRepositoryName(): (path: string) => string {
  const repositories = useFacets()?.sessionFacets.repositories;
  return (path) => repositories?.find((each) => each.path === path)?.name ?? folderName(path);
}

export function narrow(params: Params, options?: { replace: boolean }): void {
  setParams({ ...params, after: null, before: null }, options);
}

/** The start of a local day, or of the day so many later. */
function midnight(day: string | null, daysLater = 0): string | null {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return Number.isNaN(date.getTime()) ? null : date.toISOString();
}

export function periodOf(params: URLSearchParams): Period {
  return { since: midnight(params.get("from")), until: midnight(params.get("to"), 1) };
}

export function facetFilterOf(params: URLSearchParams): SessionFilter {
  const source = oneOf(params.get("source"), SOURCE_VALUES);
  const [repository, branch] = [params.get("repository"), params.get("branch")];
  return { source, repository, branch, project: params.get("project"), user: params.get("user") };
}

export function ParamSelect({ name, label, options }: { name: string; label: string; options: Option[] }) {
  const value = useUrl().searchParams.get(name);
  if (!options.length && !value) return null;
  return <Select {...{ label, options, value }} onChange={(chosen) => narrow({ [name]: chosen })} />;
}

export function FacetFilters() {
  const sourceName = useSourceName();
  const { repositories = [], sources = [], users = [], models = [] } = useFacets()?.sessionFacets ?? {};
  return (
    <>
      <ParamSelect
        name="repository"
        label={t`Repository`}
        options={repositories.map(({ path, name }) => [path, name])}
      />
      {/* These two show only once a link has set them. */}
      <ParamSelect name="project" label={t`Project`} options={[]} />
      <ParamSelect name="branch" label={t`Branch`} options={[]} />
      <ParamSelect name="model" label={t`Model`} options={models.map((model) => [model, model])} />
      <ParamSelect name="source" label={t`Source`} options={sources.map((source) => [source, sourceName(source)])} />
      <ParamSelect name="user" label={t`User`} options={users.map((user) => [user, user])} />
    </>
  );
}

export function DateFilters() {
  const params = useUrl().searchParams;
  const field = (name: string, label: string) => (
    <input
      type="date"
      class={params.has(name) ? "field active" : "field muted"}
      aria-label={label}
      title={label}
      value={params.get(name) ?? ""}
      onChange={(event) => narrow({ [name]: event.currentTarget.value }, { replace: params.has(name) })}
    />
  );
  return (
    <span class="line">
      {field("from", t`From`)}
      <span class="muted">{t({ message: "to", context: "between two dates" })}</span>
      {field("to", t`To`)}
    </span>
  );
}
