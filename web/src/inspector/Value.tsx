import { Fragment } from "preact";
import { t } from "#macro";
import { withoutAnsi } from "../text/ansi";
import { Code, Diff, Markdown, PlainText } from "../text/Text";

type Fields = Record<string, unknown>;

const MAX_DEPTH = 4;
const MAX_ITEMS = 200;

/** What the agents' edit tools call the text before and after. */
const EDIT_FIELDS = [
  ["old_string", "new_string"],
  ["oldString", "newString"],
  ["oldText", "newText"],
  ["old_text", "new_text"],
  ["old_str", "new_str"],
] as const;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isBlock = (value: unknown) => (isFields(value) ? !isShortList(value) : /\n|.{60}/.test(String(value)));
const isShortList = (value: unknown) => Array.isArray(value) && !value.some(isFields) && value.join().length < 60;

function Text({ name, text, siblings }: { name: string; text: string; siblings: Fields }) {
  if (name === "prompt" || name === "plan") return <Markdown text={text} />;
  if (name === "command") return <Code text={text} language="bash" />;
  if (/^patch/.test(name) || text.startsWith("*** Begin Patch")) return <Code text={text} language="diff" />;
  const path = siblings.file_path ?? siblings.filePath ?? siblings.path;
  return name === "content" ? <Code text={text} language={String(path).split(".").pop()} /> : <PlainText text={text} />;
}

/** The names of an edit's two texts, if a diff of them would show anything. */
function editFields(value: Fields) {
  const visible = (name: string) => withoutAnsi(String(value[name])).replace(/\n$/, "");
  return EDIT_FIELDS.find(
    ([before, after]) =>
      typeof value[before] === "string" && typeof value[after] === "string" && visible(before) !== visible(after),
  );
}

interface Props {
  value: unknown;
  /** A diff leaves out unchanged lines, and those may be why an edit failed. */
  editsAsDiffs?: boolean;
  depth?: number;
}

/** Any JSON value, such as a tool's arguments, laid out to be read. */
export function Value({ value, editsAsDiffs = true, depth = 0 }: Props) {
  if (!isFields(value))
    return isBlock(value) ? <PlainText text={String(value)} /> : <code>{withoutAnsi(String(value))}</code>;
  const entries = Object.entries(value);
  if (!entries.length) return <span class="muted">{t`none`}</span>;
  if (isShortList(value)) return <code>{withoutAnsi(Object.values(value).join(", "))}</code>;
  if (depth > MAX_DEPTH || entries.length > MAX_ITEMS)
    return <Code text={JSON.stringify(value, null, 2)} language="json" />;
  const edit = editsAsDiffs ? editFields(value) : undefined;
  return (
    <>
      <dl class="facts value">
        {entries.map(([name, each]) => {
          if (edit?.some((field) => field === name)) return null;
          const block = isBlock(each) || name === "command";
          return (
            <Fragment key={name}>
              <dt class={block && !Array.isArray(value) ? "whole" : undefined}>
                {Array.isArray(value) ? Number(name) + 1 : name}
              </dt>
              <dd class={block && !Array.isArray(value) ? "whole" : undefined}>
                {block && typeof each === "string" ? (
                  <Text name={name} text={each} siblings={value} />
                ) : (
                  <Value value={each} editsAsDiffs={editsAsDiffs} depth={depth + 1} />
                )}
              </dd>
            </Fragment>
          );
        })}
      </dl>
      {edit && <Diff before={String(value[edit[0]])} after={String(value[edit[1]])} />}
    </>
  );
}

export function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json; // The model broke off before the end of it.
  }
}
