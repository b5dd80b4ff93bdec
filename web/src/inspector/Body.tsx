import { plural, Trans, t } from "#macro";
import { SETTLED, useOperation } from "../api/client";
import { type Message, MessageParts } from "../api/generated";
import { useUrl } from "../lib/url";
import { useVisitState } from "../lib/visit";
import { CarryingCost } from "../session/CarryingCost";
import { selectionHref } from "../session/page";
import { Images } from "../text/Images";
import { holdsMatch } from "../text/marks";
import { Markdown, PlainText } from "../text/Text";
import { TextControls } from "../text/TextControls";
import { Badge } from "../ui/Badge";
import { Fold, Section } from "../ui/Layout";
import { ContentNote, isGone } from "../ui/labels";
import { Pending } from "../ui/States";
import { Tokens } from "../ui/Values";
import { parsed, Value } from "./Value";

export type Part = NonNullable<MessageParts["inputMessage"]>["parts"][number];

function useParts({ id, contentState }: Message, given?: Part[]) {
  // A message's id names its content, so what is fetched under it stays right.
  const query = useOperation(
    MessageParts,
    { id },
    { session: SETTLED, enabled: !given && !isGone(contentState), keepPrevious: true },
  );
  return {
    query,
    parts: isGone(contentState) ? [] : (given ?? (query.data && (query.data.inputMessage?.parts ?? []))),
  };
}

function PartView({
  part: { kind, name, text, imageUrl },
  raw,
  partKey,
}: {
  part: Part;
  raw: boolean;
  partKey: string;
}) {
  const find = useUrl().searchParams.get("find") ?? "";
  const [open, setOpen] = useVisitState<boolean | null>(`reasoning:${partKey}`, null);
  const Prose = raw ? PlainText : Markdown;
  if (kind === "TEXT") return text ? <Prose text={text} /> : null;
  if (kind === "IMAGE") return <Images parts={[{ kind, imageUrl }]} />;
  if (kind === "ENCRYPTED") return null; // The note on the message says so.
  if (kind !== "REASONING") {
    return (
      <div class="stack">
        <p>
          <Badge tone="tool">{name}</Badge>
        </p>
        <Value value={parsed(text)} />
      </div>
    );
  }
  if (!text) return <p class="muted">{t`The model reasoned here, and the log does not hold what it thought.`}</p>;
  return (
    <Fold head={<span class="muted">{t`Reasoning`}</span>} open={open ?? holdsMatch(text, find)} onToggle={setOpen}>
      <div class="reasoning">
        <Prose text={text} />
      </div>
    </Fold>
  );
}

interface Props {
  message: Message;
  /** Its parts, if they have been fetched already. */
  parts?: Part[];
  /** With a title, it is a section of its own. */
  title?: string;
  startsRaw?: boolean;
  /** For an answer, whose tool calls are listed by themselves. Copy then takes the answer without its reasoning. */
  proseOnly?: boolean;
}

/** A message's whole text, fetched when this is shown. It can be read rendered or raw, and copied. */
export function Body({ message, parts: given, title, startsRaw = false, proseOnly }: Props) {
  const [raw, setRaw] = useVisitState(`raw:${message.id}:${startsRaw}`, startsRaw);
  const { query, parts } = useParts(message, given);
  const shown = parts?.filter(({ kind }) => !(proseOnly && kind === "TOOL_USE"));
  const text = shown
    ?.filter((part) => part.text && !(proseOnly && part.kind === "REASONING"))
    .map((part) => part.text)
    .join("\n");
  const controls = shown?.some((part) => part.text) && <TextControls text={text} raw={raw} onRaw={setRaw} />;
  const isEmpty = !isGone(message.contentState) && parts?.every((part) => part.kind === "TEXT" && !part.text);
  const body = shown ? (
    <div class="stack" data-searched>
      <ContentNote state={message.contentState} />
      {shown.map((part, index) => (
        <PartView key={index} partKey={`${message.id}:${index}`} part={part} raw={raw} />
      ))}
      {isEmpty && <p class="muted">{t`Empty.`}</p>}
    </div>
  ) : (
    <Pending query={query} />
  );
  return title ? (
    <Section title={title} aside={controls}>
      {body}
    </Section>
  ) : (
    <>
      {controls}
      {body}
    </>
  );
}

/** For `Facts`: what a message took up in later prompts, and what that cost. */
export function carriedFacts(message: Message & { firstCall: { id: string; callNumber: number | null } | null }) {
  const { tokenCount, tokenCountIsMeasured, callCount, carryingCost, firstCall } = message;
  const calls = plural(callCount, { one: "# call", other: "# calls" });
  return {
    [t`Size`]: tokenCountIsMeasured ? (
      <Trans>
        <Tokens value={tokenCount} /> tokens, measured
      </Trans>
    ) : (
      <Trans>
        <Tokens value={tokenCount} /> tokens, estimated
      </Trans>
    ),
    [t`Carried by`]: firstCall ? (
      <Trans>
        {calls}, from{" "}
        <a class="link" href={selectionHref(firstCall.id)}>
          #{firstCall.callNumber}
        </a>
      </Trans>
    ) : (
      t`no call`
    ),
    [t`Carrying cost`]: callCount > 0 && <CarryingCost value={carryingCost} />,
  };
}
