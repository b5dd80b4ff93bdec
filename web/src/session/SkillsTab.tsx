import { t } from "#macro";
import { useOperation } from "../api/client";
import { Skills } from "../api/generated";
import { WithInspector } from "../inspector/WithInspector";
import { count, listed } from "../lib/format";
import { setParams, useUrl } from "../lib/url";
import { words } from "../lib/words";
import { oneLine } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { Select } from "../ui/Controls";
import { LongName } from "../ui/LongName";
import { TRIGGERS } from "../ui/labels";
import { Empty, Pending } from "../ui/States";
import { type Column, Table } from "../ui/Table";
import { CARRYING_COST, figures, times } from "../ui/totals";
import { Cost, Duration, Tokens, Unknown } from "../ui/Values";
import { useCarryingCertainty } from "./CarryingCost";
import { AgentBadge, selectionHref, subtreeOf, useAgentName, useClock, usePage } from "./page";
import { Sheet } from "./Sheet";
import { SkillOutcome, unloadReason } from "./SkillOutcome";

type Event = NonNullable<Skills["session"]>["skillEvents"][number];

const wide = { from: "medium" } as const;

/** Its call, as the other views number them. An event that belongs to no call has only a turn. */
function placeOf({ turn, toolCall }: Event): string {
  const callNumber = turn.callNumber ?? toolCall?.turn.callNumber;
  return callNumber ? t`Call #${callNumber}` : t`Turn ${turn.turnIndex}`;
}

function useColumns(): Column<Event>[] {
  const [clock, nameOf, certainty] = [useClock(), useAgentName(), useCarryingCertainty()];
  const detail = (event: Event) =>
    event.eventType === "UNLOAD" ? unloadReason(event.trigger) : oneLine(event.arguments);
  const cause = ({ trigger }: Event) => trigger && TRIGGERS[trigger];
  return [
    {
      label: t`Skill`,
      main: true,
      value: (event) => event.skillName,
      also: [
        { label: t`Details`, value: detail },
        { label: t`inherited`, value: (event) => event.inherited },
      ],
      cell: (event) => (
        <span class="line subject">
          <LongName name={event.skillName} />
          {event.inherited && <Badge outline>{t`inherited`}</Badge>}
          <span class="clip muted">{detail(event)}</span>
        </span>
      ),
    },
    {
      label: t`Event`,
      value: ({ eventType }) => words(eventType),
      cell: ({ eventType }) => (
        <Badge tone="skill" outline={eventType !== "LOAD"}>
          {words(eventType)}
        </Badge>
      ),
    },
    {
      label: t`Outcome`,
      value: ({ success, eventType }) =>
        success === null || eventType === "UNLOAD" ? null : success ? t`worked` : t`failed`,
      cell: SkillOutcome,
    },
    { label: t`Caused by`, ...wide, value: cause, cell: (event) => cause(event) ?? <Unknown terse /> },
    {
      ...times(t`Time`, (event) => event.occurredAt),
      cell: ({ occurredAt }) => (occurredAt ? clock(occurredAt) : <Unknown terse />),
    },
    {
      label: t`Agent`,
      value: ({ execution }) => nameOf(execution.id),
      cell: ({ execution }) => <AgentBadge id={execution.id} />,
    },
    {
      label: t`Version`,
      ...wide,
      value: ({ version }) => version,
      cell: ({ version }) => version ?? <Unknown terse />,
    },
    { label: t`At`, ...wide, numeric: true, value: placeOf, cell: placeOf },
    figures(t`Duration`, (event) => event.durationMs, Duration, wide),
    figures(t`Body tokens`, (event) => event.tokenCount, Tokens, wide),
    figures(t`Carrying cost`, (event) => event.carryingCost, Cost, { ...wide, hint: CARRYING_COST, certainty }),
  ];
}

const recordOf = ({ eventType, toolCall, turn }: Event) => (eventType === "INVOKE" && toolCall?.id) || turn.id;

function UnusedSkills({ names }: { names: string[] }) {
  if (!names.length) return null;
  return (
    <section class="stack unused-skills">
      <h2>{t`Offered and never used (${count(names.length)})`}</h2>
      <p class="muted">{listed(names)}</p>
    </section>
  );
}

export function SkillsTab() {
  const { place, agent } = usePage();
  const params = useUrl().searchParams;
  const query = useOperation(Skills, { taskId: place.taskId }, { session: place.taskId });
  const columns = useColumns();
  if (!query.data) return <Pending query={query} />;
  const here = new Set(subtreeOf(agent).map(({ id }) => id));
  const events = (query.data.session?.skillEvents ?? [])
    .filter(({ execution }) => here.has(execution.id))
    .sort((a, b) => (a.occurredAt ?? "").localeCompare(b.occurredAt ?? ""));
  const unused = <UnusedSkills names={query.data.session?.unusedSkills ?? []} />;
  if (!events.length) {
    return (
      <Sheet tab="skills" class="">
        <Empty title={t`No skills`}>{t`None was asked for or loaded.`}</Empty>
        {unused}
      </Sheet>
    );
  }
  const chosen = params.get("skill");
  const names = [...new Set(events.map(({ skillName }) => skillName))].sort();
  return (
    <>
      <div class="toolbar">
        <Select
          label={t`Skill`}
          options={names.map((name) => [name, name])}
          value={chosen}
          onChange={(skill) => setParams({ skill })}
        />
      </div>
      <WithInspector>
        <Sheet tab="skills" class="">
          <Table
            label={t`Skill events`}
            columns={columns}
            rows={events.filter(({ skillName }) => !chosen || skillName === chosen)}
            href={(event) => selectionHref(recordOf(event))}
            selected={(event) => recordOf(event) === params.get("record")}
          />
          {unused}
        </Sheet>
      </WithInspector>
    </>
  );
}
