// One thing that was said in a conversation: a prompt, an answer, a compaction or an interruption.
import { t } from "#macro";
import { run, useOperation } from "../api/client";
import { type ChatRecords, WholeText } from "../api/generated";
import { count } from "../lib/format";
import { words } from "../lib/words";
import { selectionHref, useClock, usePage } from "../session/page";
import { oneLine, withoutAnsi } from "../text/ansi";
import { Images } from "../text/Images";
import { holdsMatch } from "../text/marks";
import { markdownPreview } from "../text/preview";
import { Markdown, PlainText } from "../text/Text";
import { TextControls } from "../text/TextControls";
import { Badge, Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Fold } from "../ui/Layout";
import { ContentNote } from "../ui/labels";
import { Failure } from "../ui/States";
import { Cost, Duration } from "../ui/Values";
import type { Entry } from "./entry";
import { KINDS } from "./kinds";
import { entryName } from "./outline";

const SHOWN_LENGTH = 20_000; // As in the ChatRecords operation.
const TYPED_LENGTH = 2000; // Where the server cuts `typedText`.

type Turn = NonNullable<NonNullable<ChatRecords["records"][number]>["turn"]>;

/** What the reader chose for one row. The list keeps it, since a row leaves the page when it is out of view. */
export interface Choices {
  open?: boolean;
  whole?: boolean;
  raw?: boolean;
}

interface Props {
  entry: Entry;
  turn: Turn | null | undefined;
  /** The find whose match is in this record and must not be hidden, or "". */
  find: string;
  choices: Choices;
  onChoose(choices: Choices): void;
}

/** A turn's text and reasoning: their start, or all of them once that is wanted. */
function useTexts(id: string, turn: Turn | null | undefined, wantsWhole: boolean) {
  const content = turn?.content;
  const longText = (content?.textLength ?? 0) > SHOWN_LENGTH;
  const longReasoning = [...(content?.reasoning ?? "")].length >= SHOWN_LENGTH;
  const enabled = wantsWhole && (longText || longReasoning);
  const query = useOperation(WholeText, { id }, { session: usePage().place.taskId, enabled });
  const whole = query.data?.turn?.content;
  const { text = "", reasoning } = whole ?? content ?? {};
  return { text, reasoning, textIsCut: longText && !whole, reasoningIsCut: longReasoning && !whole, query };
}

export function Said({ entry, turn, find, choices, onChoose }: Props) {
  const { title, label, tone } = KINDS[entry.kind];
  const clock = useClock();
  const isAnswer = entry.kind === "MODEL_CALL" || entry.kind === "ANSWER";
  const isEvent = !isAnswer && entry.kind !== "PROMPT";
  const wantsWhole = !isEvent && Boolean(choices.whole || find);
  const { text, reasoning, textIsCut, reasoningIsCut, query } = useTexts(entry.id, turn, wantsWhole);
  const typed = turn?.typedText && turn.typedText.length < TYPED_LENGTH ? turn.typedText : undefined;
  const shown = typed ?? (text || turn?.contentSummary || "");
  const Prose = isAnswer && !choices.raw ? Markdown : PlainText;
  const wholeText = async () => (await run(WholeText, { id: entry.id })).turn?.content.text ?? text;
  const readAll = (buttonText: string) => (
    <p class="line wrap muted">
      {t`Only the first ${count(SHOWN_LENGTH)} characters are shown.`}
      <Button onClick={() => onChoose({ whole: true })}>{buttonText}</Button>
    </p>
  );
  return (
    <article class="stack said" data-kind={entry.kind}>
      <header class="line">
        <a class="figures" href={selectionHref(entry.id)}>
          <Badge tone={tone}>{isEvent ? title : label}</Badge>
          {isAnswer && <span>{entryName(entry)}</span>}
          {entry.start !== null && <span>{clock(entry.start)}</span>}
          {entry.duration !== null && <Duration value={entry.duration} />}
          {entry.cost !== null && <Cost value={entry.cost} certainty={entry.costCertainty} />}
          {entry.inherited && <Badge outline>{t`inherited`}</Badge>}
          {turn?.undone && <Badge outline>{t`undone`}</Badge>}
          {isEvent && turn && turn.content.state !== "AVAILABLE" && <Badge outline>{words(turn.content.state)}</Badge>}
          {isEvent && (
            <span class="clip grow">
              {entry.kind === "COMPACTION" ? markdownPreview(turn?.contentSummary) : oneLine(turn?.contentSummary)}
            </span>
          )}
        </a>
        {isAnswer && text && (
          <TextControls
            text={textIsCut ? wholeText : text}
            raw={Boolean(choices.raw)}
            onRaw={(raw) => onChoose({ raw })}
          />
        )}
      </header>
      {!turn && !isEvent && <div class="said-pending" />}
      {turn && !isEvent && (
        <div class="stack" data-searched>
          {reasoning && (
            <Fold
              head={<span class="muted">{t`Reasoning`}</span>}
              open={choices.open ?? holdsMatch(reasoning, find)}
              onToggle={(open) => onChoose({ open })}
            >
              <div class="reasoning">
                <Prose text={reasoning} />
              </div>
              {reasoningIsCut && readAll(t`Read all of the reasoning`)}
            </Fold>
          )}
          {shown && shown.trim() !== turn.error?.trim() && <Prose text={shown} />}
          {textIsCut && !typed && readAll(t`Read all ${count(turn.content.textLength)} characters`)}
          {query.error && <Failure error={query.error} retry={query.refetch} />}
          <Images parts={turn.content.parts} />
          {turn.error && <Note tone="failure">{withoutAnsi(turn.error)}</Note>}
          <ContentNote state={turn.content.state} />
        </div>
      )}
    </article>
  );
}
