import { Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { ExchangeTime, type TurnDetail } from "../api/generated";
import { exactTime } from "../lib/format";
import { recordHref } from "../lib/routes";
import { words } from "../lib/words";
import { agentName, usePage } from "../session/page";
import { SkillOutcome, unloadReason } from "../session/SkillOutcome";
import { activeShares } from "../session/time";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Facts, Section } from "../ui/Layout";
import { isGone, TRIGGERS } from "../ui/labels";
import { Shares } from "../ui/Shares";
import { Duration, Tokens, Unknown } from "../ui/Values";
import { labelName } from "../wording/names";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";

export function HistoryNotes({ turn: { inherited, inheritedFrom, undone } }: { turn: TurnDetail }) {
  const source = inheritedFrom ? (
    <a class="link" href={recordHref(inheritedFrom.session, inheritedFrom.id)}>
      {oneLine(inheritedFrom.session.label)}
    </a>
  ) : (
    t`another session`
  );
  return (
    <>
      {inherited && (
        <Note>
          <Trans>Inherited from {source}. It is part of this context, and is counted there.</Trans>
        </Note>
      )}
      {undone && <Note>{t`The person took this back. What it cost still counts.`}</Note>}
    </>
  );
}

export function SkillEvents({ events }: { events: TurnDetail["skillEvents"] }) {
  if (!events.length) return null;
  return (
    <Section title={t`Skills`}>
      {events.map((event, index) => (
        <p key={index} class="line wrap">
          <Badge tone="skill">{words(event.eventType)}</Badge>
          <strong>{event.skillName}</strong>
          <SkillOutcome {...event} />
          <span class="muted grow">
            {event.eventType === "UNLOAD"
              ? unloadReason(event.trigger)
              : event.trigger && t`asked by ${TRIGGERS[event.trigger]}`}
          </span>
          {event.tokenCount !== null && <Tokens value={event.tokenCount} />}
        </p>
      ))}
    </Section>
  );
}

function Exchange({ id }: { id: string }) {
  const time = useOperation(ExchangeTime, { id }, { session: usePage().place.taskId }).data?.turn?.exchangeTime;
  const split = time && activeShares(time);
  if (!split?.whole) return null;
  return (
    <Section title={t`Time of its exchange`} aside={<Duration value={split.whole} />}>
      <Shares {...split} />
    </Section>
  );
}

/** A prompt, injected context, a compaction, or anything else that is no model call. */
export function TurnView({ turn }: { turn: TurnDetail }) {
  const { agents } = usePage();
  const parent = agents.get(agents.get(turn.execution.id)?.parent?.id ?? "");
  const author =
    turn.kind === "PROMPT" || turn.kind === "INTERRUPTION"
      ? parent
        ? t`The agent ${agentName(parent)}`
        : t`The person`
      : t`The agent's own code`;
  return (
    <>
      <HistoryNotes turn={turn} />
      {isGone(turn.message.contentState) && turn.contentSummary && <p class="prose">{oneLine(turn.contentSummary)}</p>}
      <Body title={t`Text`} message={turn.message} startsRaw={turn.kind === "PROMPT"} />
      {turn.kind === "PROMPT" && <Exchange id={turn.id} />}
      <SkillEvents events={turn.skillEvents} />
      <Arrivals title={t`Arrived with it`} arrivals={turn.message.arrivals} />
      <Section title={t`Where it came from`}>
        <Facts
          of={{
            [t({ message: "From", context: "who wrote it" })]: author,
            [t`Kind`]: turn.message.label && labelName(turn.message),
            [t`Typed`]: turn.typedText && oneLine(turn.typedText),
            [t({ message: "Logged", context: "when it was logged" })]: turn.createdAt ? (
              exactTime(turn.createdAt)
            ) : (
              <Unknown />
            ),
            ...carriedFacts(turn.message),
            [t`Turn`]: turn.turnIndex,
            [t`Record`]: <code>{turn.logId}</code>,
          }}
        />
      </Section>
    </>
  );
}
