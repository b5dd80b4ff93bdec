import { count, plural } from "../lib/format";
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
  return (
    <>
      <FindField
        label="Find text or #call"
        value={text}
        onChange={(typed) => setParams({ find: typed }, { replace: true })}
        onEnter={step}
      />
      {error && <span class="failed">{error.message}</span>}
      {found && (
        <span class="line found-count">
          <span class="figure muted" role="status">
            {position
              ? `${count(position)} of ${plural(found.length, "match", "matches")}`
              : plural(found.length, "match", "matches")}
          </span>
          <IconButton icon="up" label="Previous match" disabled={!found.length} onClick={() => step(true)} />
          <IconButton icon="down" label="Next match" disabled={!found.length} onClick={() => step(false)} />
        </span>
      )}
    </>
  );
}

/** Says what the view leaves out of a find, and offers to show it. Chat leaves out the other agents. */
export function HiddenMatches({ find: { hiddenCall, hiddenCount }, chat }: { find: Find; chat: boolean }) {
  if (!hiddenCall && !hiddenCount) return null;
  const matches = plural(hiddenCount, "match", "matches");
  const aboutText = chat ? `Other agents have ${matches}.` : `The filters hide ${matches}.`;
  const number = hiddenCall?.callNumber;
  const aboutCall = chat ? `Only another agent has a call #${number}.` : `The filters hide call #${number}.`;
  return (
    <p class="line wrap hidden-matches" role="status">
      {hiddenCall ? aboutCall : aboutText}
      <Button onClick={() => setParams({ ...CLEARED, mode: null, record: hiddenCall?.id })}>Show all records</Button>
    </p>
  );
}
