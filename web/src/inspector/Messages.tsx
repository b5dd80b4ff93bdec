import { plural, t } from "#macro";
import type { MessageOpening } from "../api/generated";
import { clauses, count } from "../lib/format";
import { useVisitState } from "../lib/visit";
import { selectionHref } from "../session/page";
import { withoutAnsi } from "../text/ansi";
import { CopyButton } from "../ui/Controls";
import { Icon } from "../ui/Icon";
import { CategoryBadge, ContentNote } from "../ui/labels";
import { More, type Pages, Pending } from "../ui/States";
import { Size } from "../ui/Values";
import { Body, type Part } from "./Body";
import { RedundancyBadge } from "./redundancy";

const OPENING_LENGTH = 200; // As in the MessageOpening fragment.

/** A message that comes with its parts starts open. */
type Listed = MessageOpening & { parts?: Part[] };

function MessageView({ message, number }: { message: Listed; number?: number }) {
  const isWhole = Boolean(message.parts);
  const [open, setOpen] = useVisitState(`message:${message.id}:${number}:${isWhole}`, isWhole);
  const { opening, textLength, imageCount, role, toolCall, turn } = message;
  const isCut = textLength > OPENING_LENGTH;
  const origin = (role === "TOOL_RESULT" && toolCall) || turn;
  return (
    <li class="message stack">
      <p class="line">
        {number && <span class="figure muted">{number}</span>}
        <CategoryBadge {...message} />
        {message.redundancy && <RedundancyBadge reason={message.redundancy.reason} />}
        <span class="grow" />
        {!open && !isCut && opening && <CopyButton text={opening} />}
        {origin && (
          <a class="link message-origin" href={selectionHref(origin.id)}>
            {t`Go to it`}
          </a>
        )}
        <Size value={message.tokenCount} measured={message.tokenCountIsMeasured} />
      </p>
      {open ? (
        <Body message={message} parts={message.parts} startsRaw />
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
            ? t`Fold`
            : clauses([
                isCut && t`All ${count(textLength)} characters`,
                imageCount && plural(imageCount, { one: "# image", other: "# images" }),
              ])}
        </button>
      )}
    </li>
  );
}

export function Messages({ label, pages, numbered }: { label: string; pages: Pages<Listed>; numbered?: boolean }) {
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
