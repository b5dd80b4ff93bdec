import type { TurnDetail } from "../api/generated";
import { exactTime, words } from "../lib/format";
import { recordHref } from "../lib/routes";
import { agentName, usePage } from "../session/page";
import { SkillOutcome, unloadReason } from "../session/SkillOutcome";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Facts, Section } from "../ui/Layout";
import { isGone, TRIGGERS } from "../ui/labels";
import { Tokens, Unknown } from "../ui/Values";
import { Arrivals } from "./Arrivals";
import { Body, carriedFacts } from "./Body";

export function HistoryNotes({ turn: { inherited, inheritedFrom, undone } }: { turn: TurnDetail }) {
  return (
    <>
      {inherited && (
        <Note>
          Inherited from{" "}
          {inheritedFrom ? (
            <a class="link" href={recordHref(inheritedFrom.session, inheritedFrom.id)}>
              {oneLine(inheritedFrom.session.label)}
            </a>
          ) : (
            "another session"
          )}
          . It is part of this context, and is counted there.
        </Note>
      )}
      {undone && <Note>The person took this back. What it cost still counts.</Note>}
    </>
  );
}

export function SkillEvents({ events }: { events: TurnDetail["skillEvents"] }) {
  if (!events.length) return null;
  return (
    <Section title="Skills">
      {events.map((event, index) => (
        <p key={index} class="line wrap">
          <Badge tone="skill">{words(event.eventType)}</Badge>
          <strong>{event.skillName}</strong>
          <SkillOutcome {...event} />
          <span class="muted grow">
            {event.eventType === "UNLOAD"
              ? unloadReason(event.trigger)
              : event.trigger && `asked by ${TRIGGERS[event.trigger]}`}
          </span>
          {event.tokenCount !== null && <Tokens value={event.tokenCount} />}
        </p>
      ))}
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
        ? `The agent ${agentName(parent)}`
        : "The person"
      : "The agent's own code";
  return (
    <>
      <HistoryNotes turn={turn} />
      {isGone(turn.message.contentState) && turn.contentSummary && <p class="prose">{oneLine(turn.contentSummary)}</p>}
      <Body title="Text" message={turn.message} startsRaw={turn.kind === "PROMPT"} />
      <SkillEvents events={turn.skillEvents} />
      <Arrivals title="Arrived with it" arrivals={turn.message.arrivals} />
      <Section title="Where it came from">
        <Facts
          of={{
            From: author,
            Kind: turn.message.label,
            Typed: turn.typedText && oneLine(turn.typedText),
            Logged: turn.createdAt ? exactTime(turn.createdAt) : <Unknown />,
            ...carriedFacts(turn.message),
            Turn: turn.turnIndex,
            Record: <code>{turn.logId}</code>,
          }}
        />
      </Section>
    </>
  );
}
