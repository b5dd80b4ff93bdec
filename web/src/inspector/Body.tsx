import { useState } from "preact/hooks";
import { SETTLED, useOperation } from "../api/client";
import { type Message, MessageParts } from "../api/generated";
import { plural } from "../lib/format";
import { useUrl } from "../lib/url";
import { CarryingCost } from "../session/CarryingCost";
import { selectionHref } from "../session/page";
import { Images } from "../text/Images";
import { Markdown, PlainText } from "../text/Text";
import { Badge } from "../ui/Badge";
import { CopyButton, Segments } from "../ui/Controls";
import { Fold, Section } from "../ui/Layout";
import { ContentNote, isGone } from "../ui/labels";
import { Pending } from "../ui/States";
import { Tokens } from "../ui/Values";
import { parsed, Value } from "./Value";

type Part = NonNullable<MessageParts["inputMessage"]>["parts"][number];

function useParts({ id, contentState }: Message) {
  // A message's id names its content, so what is fetched under it stays right.
  const query = useOperation(
    MessageParts,
    { id },
    { session: SETTLED, enabled: !isGone(contentState), keepPrevious: true },
  );
  return { query, parts: isGone(contentState) ? [] : query.data && (query.data.inputMessage?.parts ?? []) };
}

function PartView({ part: { kind, name, text, imageUrl }, raw }: { part: Part; raw: boolean }) {
  const find = useUrl().searchParams.get("find")?.toLowerCase();
  const Prose = raw ? PlainText : Markdown;
  if (kind === "TEXT") return text ? <Prose text={text} /> : null;
  if (kind === "IMAGE")
    return imageUrl ? <Images urls={[imageUrl]} /> : <p class="muted">An image that the log does not hold.</p>;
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
  if (!text) return <p class="muted">The model reasoned here, and the log does not hold what it thought.</p>;
  return (
    <Fold head={<span class="muted">Reasoning</span>} startsOpen={Boolean(find && text.toLowerCase().includes(find))}>
      <div class="reasoning">
        <Prose text={text} />
      </div>
    </Fold>
  );
}

interface Props {
  message: Message;
  raw?: boolean;
  /** Leaves out the tool calls, where they are listed by themselves. */
  proseOnly?: boolean;
}

/** A message's whole text, fetched when this is shown. */
export function Body({ message, raw = false, proseOnly }: Props) {
  const { query, parts } = useParts(message);
  if (!parts) return <Pending query={query} />;
  const isEmpty = !isGone(message.contentState) && parts.every(({ kind, text }) => kind === "TEXT" && !text);
  return (
    <div class="stack" data-searched>
      <ContentNote state={message.contentState} />
      {parts.map(
        (part, index) => !(proseOnly && part.kind === "TOOL_USE") && <PartView key={index} part={part} raw={raw} />,
      )}
      {isEmpty && <p class="muted">Empty.</p>}
    </div>
  );
}

/** A body under a heading, with the choice of rendered or raw text. */
export function BodySection({
  title,
  message,
  startsRaw = false,
}: {
  title: string;
  message: Message;
  startsRaw?: boolean;
}) {
  const [raw, setRaw] = useState(startsRaw);
  const text = useParts(message)
    .parts?.map((part) => part.text)
    .join("\n");
  const controls = text && (
    <span class="line grow section-controls">
      <Segments
        label="Form of the text"
        options={{ rendered: "Rendered", raw: "Raw" }}
        value={raw ? "raw" : "rendered"}
        onChange={(form) => setRaw(form === "raw")}
      />
      <CopyButton text={text} />
    </span>
  );
  return (
    <Section title={title} aside={controls}>
      <Body message={message} raw={raw} />
    </Section>
  );
}

/** For `Facts`: what a message took up in later prompts, and what that cost. */
export function carriedFacts(message: Message & { firstCall: { id: string; callNumber: number | null } | null }) {
  const { tokenCount, tokenCountIsMeasured, callCount, carryingCost, firstCall } = message;
  return {
    Size: (
      <>
        <Tokens value={tokenCount} /> tokens, {tokenCountIsMeasured ? "measured" : "estimated"}
      </>
    ),
    "Carried by": firstCall ? (
      <>
        {plural(callCount, "call")}, from{" "}
        <a class="link" href={selectionHref(firstCall.id)}>
          #{firstCall.callNumber}
        </a>
      </>
    ) : (
      "no call"
    ),
    "Carrying cost": callCount > 0 && <CarryingCost value={carryingCost} />,
  };
}
