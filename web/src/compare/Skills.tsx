import { t } from "#macro";
import { useUrl } from "../lib/url";
import { DateFilters, FacetFilters, skillsOf } from "../sessions/filters";
import { Filters } from "../ui/Controls";
import { Facts } from "../ui/Layout";
import { Scroll } from "../ui/Scroll";
import { filterCount, selectionOf } from "../usage/selection";
import { Bills } from "./Bills";

/** The sessions with a skill or a version, against those without it, or those with another. None is on both sides. */
export function Skills() {
  const params = useUrl().searchParams;
  const selection = selectionOf(params);
  const [first, second] = [skillsOf(params, "against"), skillsOf(params, "skill")];
  const side = (skills: string[] | null, others: string[] | null) => ({
    ...selection,
    filter: { ...selection.filter, skills, withoutSkills: [...(others ?? []), ...(skillsOf(params, "without") ?? [])] },
  });
  const sessionsWith = (skill = "") => t`Sessions with ${skill}`;
  const sessionsWithout = (skill = "") => t`Sessions without ${skill}`;
  return (
    <>
      <h1 class="unseen">{t`Compare`}</h1>
      <div class="toolbar">
        <Filters active={filterCount(selection)}>
          <DateFilters />
          <FacetFilters />
        </Filters>
      </div>
      <Scroll name="compare" class="scroll sheet">
        <Facts
          of={{ A: first ? sessionsWith(first[0]) : sessionsWithout(second?.[0]), B: sessionsWith(second?.[0]) }}
        />
        <p class="muted">{t`These are whole sessions, which differ in more than the skill.`}</p>
        <Bills a={side(first, second)} b={side(second, first)} names={{ a: "A", b: "B" }} />
      </Scroll>
    </>
  );
}
