// What one set of changes would have cost, what that assumes, and where the difference lies.
import { plural, t } from "#macro";
import { usePages } from "../api/client";
import { type Changes, ChosenReplay, type Replay, type ReplayedSession, type Sentence } from "../api/generated";
import { dollars, percent } from "../lib/format";
import { placeHref } from "../lib/routes";
import { sessionColumn } from "../profile/ShareTables";
import { Curves } from "../ui/Curves";
import { Section, Tile } from "../ui/Layout";
import { Loaded, More } from "../ui/States";
import { useSourceName } from "../ui/sources";
import { type Column, FramedTable } from "../ui/Table";
import { figures } from "../ui/totals";
import { Cost, Count } from "../ui/Values";
import type { Selection } from "../usage/selection";
import { TEMPLATES } from "../wording/generated";
import { problemText } from "../wording/problems";
import { paramsOf } from "./changes";

const signed = (usd: number) => (usd > 0 ? "+" : "") + dollars(usd);

export function Difference({ value }: { value: number | null | undefined }) {
  return value == null ? <Cost value={value} /> : <span class="figure">{signed(value)}</span>;
}
Difference.unit = Cost.unit;

export const shareOf = ({ difference, billed }: Replay) => (billed && difference !== null ? difference / billed : null);

export function ShareOfBill({ value }: { value: number | null | undefined }) {
  if (!value) return null;
  const size = percent(100 * Math.abs(value));
  return <span class="figure">{size.startsWith("<") ? size : (value > 0 ? "+" : "-") + size}</span>;
}
ShareOfBill.unit = "%" as const;

/** A subject that turnlens named comes with the key of that name. */
function withOwnName(change: Sentence): Sentence {
  const values = change.parameters as { nameKey?: string };
  const name = TEMPLATES[values.nameKey ?? ""]?.({} as never);
  return name ? { ...change, parameters: { ...values, name } } : change;
}

export const nameOf = ({ description }: Replay) => description.map(withOwnName).map(problemText).join(" · ");

/** Of the difference. It is empty where the rules leave no doubt. */
export function rangeOf({ billed, low, high }: Replay): string {
  if (billed === null || low === null || high === null) return "";
  const [least, most] = [signed(low - billed), signed(high - billed)];
  return least === most ? "" : t`${least} to ${most}`;
}

const SESSION_COLUMNS: Column<ReplayedSession>[] = [
  sessionColumn,
  figures(t`Billed`, ({ billed }) => billed, Cost, { from: "medium" }),
  figures(t`Replayed`, ({ cost }) => cost, Cost, { from: "medium" }),
  figures(t`Difference`, ({ difference }) => difference, Difference),
];

export function Result({ selection, changes }: { selection: Selection; changes: Changes }) {
  const pages = usePages(ChosenReplay, { selection, changes }, ({ whatIf }) => whatIf.sessions);
  return (
    <Loaded query={{ ...pages, data: pages.firstResult?.whatIf }}>
      {(replay) => (
        <Section title={nameOf(replay)}>
          <Figures replay={replay} />
          <Assumptions replay={replay} />
          {replay.prompts ? (
            <Curves
              label={t`Prompt tokens of each call, as it was and replayed`}
              names={[t`As it was`, t({ message: "Replayed", context: "a curve of tokens" })]}
              a={[replay.prompts.callNumbers, replay.prompts.real]}
              b={[replay.prompts.callNumbers, replay.prompts.replayed]}
            />
          ) : (
            Boolean(pages.totalCount) && (
              <>
                <FramedTable
                  label={t`Sessions that move most`}
                  columns={SESSION_COLUMNS}
                  rows={pages.data ?? []}
                  href={({ session }) => placeHref(session, "what-if", paramsOf(changes))}
                />
                <More pages={pages} />
              </>
            )
          )}
        </Section>
      )}
    </Loaded>
  );
}

interface Props {
  replay: ChosenReplay["whatIf"];
}

function Figures({ replay }: Props) {
  const { billed, difference, addedCompactionCount } = replay;
  return (
    <dl class="tiles">
      <Tile label={t`Billed`}>
        <Cost value={billed} certainty={replay.certainty} />
      </Tile>
      <Tile label={t`Replayed`} note={<ShareOfBill value={shareOf(replay)} />}>
        <Cost value={replay.cost} certainty={difference ? "ESTIMATED" : replay.certainty} />
      </Tile>
      <Tile label={t`Difference`} note={rangeOf(replay)}>
        <Difference value={difference} />
      </Tile>
      {addedCompactionCount > 0 && (
        <Tile label={t`Compactions added`}>
          <Count value={addedCompactionCount} />
        </Tile>
      )}
    </dl>
  );
}

function Assumptions({ replay: { settings, assumptions, notReplayed } }: Props) {
  const sourceName = useSourceName();
  return (
    <>
      {settings.map(({ source, setting }) => (
        <p key={source + setting} class="line wrap">
          <span class="muted">{t`In ${sourceName(source)}`}</span>
          <code>{setting}</code>
        </p>
      ))}
      <ul class="muted what-if-assumptions" aria-label={t`Assumptions`}>
        {assumptions.map(problemText).map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
        {notReplayed.map(({ reason, callCount, cost }) => {
          const calls = plural(callCount, { one: "# call", other: "# calls" });
          return (
            <li key={reason.template}>
              {cost === null ? t`Not replayed: ${calls}.` : t`Not replayed: ${calls}, billed ${dollars(cost)}.`}{" "}
              {problemText(reason)}
            </li>
          );
        })}
      </ul>
    </>
  );
}
