// Terminal output as a page can show it: colours are kept, and every other control sequence is removed.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are what these patterns are for

const COLOUR = /\x1b\[[0-9;]*m/g;
const COMMANDS = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\x1b\[[0-?]*[ -/]*(?:[@-ln-~]|$)|\x1b[()].|\x1b[^[]/g;
// All but tab, newline and escape; and the overrides that would reverse the text after them.
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f\u202a-\u202e\u2066-\u2069]/g;

export function withColoursOnly(text: string): string {
  return text
    .replace(COMMANDS, "")
    .replace(/\r+\n?/g, "\n")
    .replace(CONTROLS, "");
}

export const withoutAnsi = (text: string) => withColoursOnly(text).replace(COLOUR, "").replaceAll("\x1b", "");

export const oneLine = (text: string | null | undefined) =>
  withoutAnsi(text ?? "")
    .replace(/\s+/g, " ")
    .trim();
