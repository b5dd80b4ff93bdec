import { diffWordsWithSpace, parsePatch, type StructuredPatchHunk, structuredPatch } from "diff";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { plural, t } from "#macro";
import { withoutAnsi } from "./ansi";
import { PlainText } from "./PlainText";

const LIMITS = { context: 3, timeout: 500 };
const STYLES: Record<string, string> = { "+": "diff-added", "-": "diff-removed" };

/** A line, with the words that differ marked if it is the only one replaced. */
function lineText(lines: string[], at: number): ComponentChildren {
  const sign = (index: number) => lines[index]?.[0];
  const first = sign(at) === "-" ? at : at - 1;
  const isPair = sign(first) === "-" && sign(first + 1) === "+" && sign(first - 1) !== "-" && sign(first + 2) !== "+";
  const [before = "", after = ""] = lines.slice(first, first + 2).map((line) => withoutAnsi(line.slice(1)));
  const changes = isPair && diffWordsWithSpace(before, after, { timeout: 20 });
  if (!changes) return withoutAnsi(lines[at]?.slice(1) ?? "");
  return changes
    .filter((change) => !(at === first ? change.added : change.removed))
    .map((change, index) => (change.added || change.removed ? <mark key={index}>{change.value}</mark> : change.value));
}

function hunksOf(before: string, after: string) {
  const whole = (text: string) => withoutAnsi(text).replace(/[^\n]$/, "$&\n");
  return structuredPatch("", "", whole(before), whole(after), "", "", LIMITS)?.hunks;
}

function Hunks({ hunks }: { hunks: StructuredPatchHunk[] }) {
  if (!hunks.length) return <p class="muted">{t`The text is the same.`}</p>;
  return (
    <div class="diff">
      {hunks.map(({ oldStart, lines }, index) => {
        const previous = hunks[index - 1];
        const skipped = oldStart - (previous ? previous.oldStart + previous.oldLines : 1);
        return (
          <div key={oldStart}>
            {skipped > 0 && (
              <div class="diff-gap">{plural(skipped, { one: "# unchanged line", other: "# unchanged lines" })}</div>
            )}
            {lines.map((line, at) => (
              <div key={at} class={`diff-line ${STYLES[line.charAt(0)] ?? ""}`} data-sign={line.charAt(0)}>
                {lineText(lines, at)}
              </div>
            ))}
          </div>
        );
      })}
    </div>
  );
}

export function Diff({ before, after }: { before: string; after: string }) {
  return useMemo(() => {
    const hunks = hunksOf(before, after);
    if (hunks) return <Hunks hunks={hunks} />;
    return (
      <>
        <p class="muted">{t`Too different to compare line by line. Before, then after:`}</p>
        <PlainText text={before} />
        <PlainText text={after} />
      </>
    );
  }, [before, after]);
}

/** A unified diff that the server made. */
export function Patch({ text }: { text: string }) {
  return useMemo(() => <Hunks hunks={parsePatch(text)[0]?.hunks ?? []} />, [text]);
}
