import { t } from "#macro";
import type { FileEdit } from "../api/generated";
import { count, listed } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Diff } from "../text/Text";
import { Fold } from "../ui/Layout";

const LONGEST_OPEN_EDIT = 4000; // Characters.

function nameOf({ before, line, deletesFile }: FileEdit): string {
  if (deletesFile) return t`File deleted`;
  if (before === null) return t`Whole file`;
  return line === null ? t({ message: "Change", context: "an edit to a file" }) : t`From line ${count(line)}`;
}

/** A tool call's changes as diffs. */
export function Edits({ callId, edits, wereMade }: { callId: string; edits: FileEdit[]; wereMade: boolean }) {
  const hasSeveralFiles = edits.some(({ path }) => path !== edits[0]?.path);
  return edits.map((edit, index) => {
    const { path, after, addedLines, removedLines } = edit;
    const size = addedLines !== null && removedLines !== null ? `+${count(addedLines)} −${count(removedLines)}` : "";
    const before = edit.before ?? "";
    return (
      <Fold
        key={index}
        name={`${callId}:edit:${index}`}
        head={listed([hasSeveralFiles ? oneLine(path) : "", nameOf(edit), size].filter(Boolean))}
        startsOpen={wereMade && before.length + after.length <= LONGEST_OPEN_EDIT}
      >
        {before || after ? (
          <Diff before={before} after={after} />
        ) : (
          <p class="muted">{t`The log holds no text to compare.`}</p>
        )}
      </Fold>
    );
  });
}
