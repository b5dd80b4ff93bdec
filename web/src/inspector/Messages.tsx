import { useState } from "preact/hooks";
import type { MessageOpening } from "../api/generated";
import { count, plural } from "../lib/format";
import { selectionHref } from "../session/page";
import { withoutAnsi } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import { CategoryBadge, ContentNote } from "../ui/labels";
import { More, type Pages, Pending } from "../ui/States";
import { Size } from "../ui/Values";
import { Body } from "./Body";

const OPENING_LENGTH = 200; // As in the MessageOpening fragment.

function MessageView({ message, number }: { message: MessageOpening; number?: number }) {
  const [open, setOpen] = useState(false);
  const { opening, textLength, imageCount, role, toolCall, turn } = message;
  const isCut = textLength > OPENING_LENGTH;
  const origin = (role === "TOOL_RESULT" && toolCall) || turn;
  return (
    <li class="message stack">
      <p class="line">
        {number && <span class="figure muted">{number}</span>}
        <CategoryBadge {...message} />
        {message.duplicateOf && (
          <Badge outline tone="failure" title="The same content was already in this context.">
            repeat
          </Badge>
        )}
        <span class="grow" />
        {origin && (
          <a class="link message-origin" href={selectionHref(origin.id)}>
            Go to it
          </a>
        )}
        <Size value={message.tokenCount} measured={message.tokenCountIsMeasured} />
      </p>
      {open ? (
        <Body message={message} raw />
      ) : (
        <>
          <ContentNote state={message.contentState} />
          {opening && (
            <p class="message-opening">
              {withoutAnsi(opening).trim()}
              {isCut && "…"}
            </p>
          )}
        </>
      )}
      {(isCut || imageCount > 0) && (
        <button type="button" class="line link message-fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="chevron" />
          {open
            ? "Fold"
            : [isCut && `All ${count(textLength)} characters`, imageCount && plural(imageCount, "image")]
                .filter(Boolean)
                .join(", ")}
        </button>
      )}
    </li>
  );
}

export function Messages({
  label,
  pages,
  numbered,
}: {
  label: string;
  pages: Pages<MessageOpening>;
  numbered?: boolean;
}) {
  if (!pages.data) return <Pending query={pages} />;
  return (
    <>
      <ol class="messages" aria-label={label}>
        {pages.data.map((message, index) => (
          <MessageView key={index} message={message} number={numbered ? index + 1 : undefined} />
        ))}
      </ol>
      <More pages={pages} />
    </>
  );
}
