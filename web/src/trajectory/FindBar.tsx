import { plural, t } from "#macro";
import { count } from "../lib/format";
import { useKeys } from "../lib/hooks";
import { setParams } from "../lib/url";
import { Button, FindField, IconButton } from "../ui/Controls";
import type { Entry } from "./entry";
import { CLEARED } from "./filters";
import type { Find } from "./useFind";

export function FindBar({ text, find, selected }: { text: string; find: Find; selected: Entry | undefined }) {
  const { found, error, step } = find;
  useKeys({ n: () => step(false), N: () => step(true) });
  const position = selected && found ? found.indexOf(selected) + 1 : 0;
  const matches = plural(found?.length ?? 0, { one: "# match", other: "# matches" });
  return (
    <>
      <FindField
        label={t`Find text or #call`}
        value={text}
        onChange={(typed) => setParams({ find: typed }, { replace: true })}
        onEnter={step}
      />
      {error && <span class="failed">{error.message}</span>}
      {found && (
        <span class="line found-count">
          <span class="figure muted" role="status">
            {position ? t`${count(position)} of ${matches}` : matches}
          </span>
          <IconButton icon="up" label={t`Previous match`} disabled={!found.length} onClick={() => step(true)} />
          <IconButton icon="down" label={t`Next match`} disabled={!found.length} onClick={() => step(false)} />
        </span>
      )}
    </>
  );
}

/** Says what the view leaves out of a find, and offers to show it. Chat leaves out the other agents. */
export function HiddenMatches({ find: { hiddenCall, hiddenCount }, chat }: { find: Find; chat: boolean }) {
  if (!hiddenCall && !hiddenCount) return null;
  const matches = plural(hiddenCount, { one: "# match", other: "# matches" });
  const aboutText = chat ? t`Other agents have ${matches}.` : t`The filters hide ${matches}.`;
  const number = hiddenCall?.callNumber ?? "";
  const aboutCall = chat ? t`Only another agent has a call #${number}.` : t`The filters hide call #${number}.`;
  return (
    <p class="line wrap hidden-matches" role="status">
      {hiddenCall ? aboutCall : aboutText}
      <Button
        onClick={() => setParams({ ...CLEARED, mode: null, record: hiddenCall?.id })}
      >{t`Show all records`}</Button>
    </p>
  );
}
