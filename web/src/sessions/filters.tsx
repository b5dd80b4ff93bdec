// The session filters that the list and the Usage page share, as they stand in the address.
import { useLayoutEffect } from "preact/hooks";
import { t } from "#macro";
import { useOperation } from "../api/client";
import { Facets, type Period, type SessionFilter, SOURCE_VALUES } from "../api/generated";
import { exactTime, folderName } from "../lib/format";
import { oneOf, type Params, setParams, useUrl } from "../lib/url";
import { midnight, OWN_ZONE, zoneInForce } from "../lib/zone";
import { type Option, Select, Toggle } from "../ui/Controls";
import { Icon } from "../ui/Icon";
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

/** An end of a period is a whole day, or an exact time where a link has set one. */
const exactEnd = (end: string | null) => (end?.includes("T") ? new Date(end).toJSON() : null);

export function periodOf(params: URLSearchParams): Period {
  const [from, to] = [params.get("from"), params.get("to")];
  const zone = zoneInForce(params);
  return { since: exactEnd(from) ?? midnight(from, zone), until: exactEnd(to) ?? midnight(to, zone, 1) };
}

/** The day of the period's first or last moment. */
export function dayOfEnd(params: URLSearchParams, name: "from" | "to"): string | null {
  const exact = exactEnd(params.get(name));
  return exact
    ? new Date(Date.parse(exact) - Number(name === "to")).toLocaleDateString("sv", { timeZone: zoneInForce(params) })
    : params.get(name);
}

export function facetFilterOf(params: URLSearchParams): SessionFilter {
  const source = oneOf(params.get("source"), SOURCE_VALUES);
  const [repository, branch] = [params.get("repository"), params.get("branch")];
  const pullRequests = params.has("pull") ? params.getAll("pull") : null;
  const [project, user] = [params.get("project"), params.get("user")];
  const [skills, withoutSkills] = [skillsOf(params, "skill"), skillsOf(params, "without")];
  const hasUser = params.has("unnamed") ? false : null;
  return { source, repository, branch, pullRequests, project, user, hasUser, skills, withoutSkills };
}

/** A version whose body holds live output is logged under many names. An address has one on each line. */
export const skillsParam = (filters: string[]) => filters.join("\n");
export const skillsOf = (params: URLSearchParams, name: string) => params.get(name)?.split("\n") ?? null;

/** `https://github.com/team/shop/pull/12` is `team/shop#12`. */
export const pullRequestName = (url: string) => url.replace(/^https:\/\/[^/]+\/(.+?)(?:\/-)?\/[\w-]+\/(\d+)$/, "$1#$2");

export function ParamSelect({ name, label, options }: { name: string; label: string; options: Option[] }) {
  const value = useUrl().searchParams.get(name);
  if (!options.length && !value) return null;
  // A zoom names a place in one repository.
  const zoom = name === "repository" ? null : undefined;
  return <Select {...{ label, options, value }} onChange={(chosen) => narrow({ [name]: chosen, zoom })} />;
}

export function FacetFilters() {
  const sourceName = useSourceName();
  const {
    repositories = [],
    sources = [],
    users = [],
    models = [],
    pullRequests = [],
    skills = [],
  } = useFacets()?.sessionFacets ?? {};
  const isOfNoUser = useUrl().searchParams.has("unnamed");
  const skillOptions = skills.map((skill): Option => [skill, skill]);
  return (
    <>
      <ParamSelect
        name="repository"
        label={t`Repository`}
        options={repositories.map(({ path, name }) => [path, name])}
      />
      <ParamSelect
        name="pull"
        label={t`Pull request`}
        options={pullRequests.map((url) => [url, pullRequestName(url)])}
      />
      {/* These two show only once a link has set them. */}
      <ParamSelect name="project" label={t`Project`} options={[]} />
      <ParamSelect name="branch" label={t`Branch`} options={[]} />
      <ParamSelect name="model" label={t`Model`} options={models.map((model) => [model, model])} />
      <ParamSelect name="source" label={t`Source`} options={sources.map((source) => [source, sourceName(source)])} />
      <ParamSelect name="user" label={t`User`} options={users.map((user) => [user, user])} />
      {isOfNoUser && (
        <Toggle value onChange={() => narrow({ unnamed: null })}>
          {t`With no user`} <Icon name="close" />
        </Toggle>
      )}
      <ParamSelect name="skill" label={t`Skill`} options={skillOptions} />
      <ParamSelect name="without" label={t`Without skill`} options={skillOptions} />
    </>
  );
}

export function DateFilters() {
  const params = useUrl().searchParams;
  const zone = zoneInForce(params);
  const wantedZone = params.has("from") || params.has("to") ? zone : null;
  useLayoutEffect(() => {
    if (params.get("tz") !== wantedZone) setParams({ tz: wantedZone }, { replace: true });
  }, [params]);
  const field = (name: "from" | "to", label: string) => (
    <input
      type="date"
      class={params.has(name) ? "field active" : "field muted"}
      aria-label={label}
      title={exactEnd(params.get(name)) ? exactTime(params.get(name) ?? "") : label}
      value={dayOfEnd(params, name) ?? ""}
      onChange={(event) => narrow({ [name]: event.currentTarget.value }, { replace: params.has(name) })}
    />
  );
  return (
    <span class="line wrap">
      {field("from", t`From`)}
      <span class="muted">{t({ message: "to", context: "between two dates" })}</span>
      {field("to", t`To`)}
      {zone !== OWN_ZONE && (
        <Toggle value title={t`Count the days in your own time zone`} onChange={() => narrow({ tz: null })}>
          {t`Days in ${zone}`} <Icon name="close" />
        </Toggle>
      )}
    </span>
  );
}
