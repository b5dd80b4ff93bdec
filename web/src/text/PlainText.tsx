import Anser from "anser";
import { useMemo } from "preact/hooks";
import { withColoursOnly } from "./ansi";

const BLOCK_LENGTH = 16_000;

interface Run {
  text: string;
  style: string;
}

function runsOf(text: string): Run[] {
  if (!text.includes("\x1b")) return [{ text, style: "" }];
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(({ content, fg, decorations }) => ({
    text: content,
    style: [fg?.replace("-bright", ""), ...decorations.map((each) => `ansi-${each}`)].join(" ").trim(),
  }));
}

/** Blocks that end at line ends where there are any, so that the browser lays out only those in view. */
function blocksOf(runs: Run[]): Run[][] {
  const blocks: Run[][] = [];
  let block: Run[] = [];
  let room = BLOCK_LENGTH;
  for (let { text, style } of runs) {
    while (text.length > room) {
      const lineEnd = text.indexOf("\n", Math.max(room, 0)) + 1;
      const fits = lineEnd > 0 && lineEnd < room + BLOCK_LENGTH;
      if (!fits && text.length <= room + BLOCK_LENGTH) break;
      let end = fits ? lineEnd : room + BLOCK_LENGTH;
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end += 1;
      blocks.push([...block, { text: text.slice(0, end), style }]);
      [block, room, text] = [[], BLOCK_LENGTH, text.slice(end)];
    }
    block.push({ text, style });
    room -= text.length;
  }
  return [...blocks, block];
}

/** Text exactly as it is, at any length. */
export function PlainText({ text }: { text: string }) {
  return useMemo(
    () => (
      <pre class="plain">
        {blocksOf(runsOf(withColoursOnly(text))).map((block, index) => (
          <span key={index} class={index ? "plain-block" : undefined}>
            {block.map((run, at) =>
              run.style ? (
                <span key={at} class={run.style}>
                  {run.text}
                </span>
              ) : (
                run.text
              ),
            )}
          </span>
        ))}
      </pre>
    ),
    [text],
  );
}
