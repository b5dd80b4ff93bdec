// Compiles the messages in the source into compiled/, and fails if one has no sound Chinese translation.
// With --update it first brings each folder's zh.po up to date. Folder names limit the update to those folders.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { parseArgs } from "node:util";
import { createCompiledCatalog, getCatalogs } from "@lingui/cli/api";
import { getConfig } from "@lingui/conf";
import { codesWithoutMeaning } from "./wording.js";

const { values: options, positionals: only } = parseArgs({
  options: { update: { type: "boolean" } },
  allowPositionals: true,
});

const english = {};
const chinese = {};
const faults = codesWithoutMeaning().map((code) => `src/wording/codes.ts: no meaning: ${code}`);

/** The placeholders and tags of a message. A word in a plural's branch, such as "one {call}", is none. */
function slots(message) {
  const names = message.replace(/\b(one|other) \{/g, "").match(/\{\w+(?=[,}])|<\/?\d+\/?>/g);
  return [...new Set(names)].sort().join(" ");
}

function faultOf(id, message, translation) {
  if (!translation) return "no translation";
  if (slots(translation) !== slots(message)) return "other placeholders than the English";
  if (id in chinese && chinese[id] !== translation) return `also translated as "${chinese[id]}"`;
}

function compile(language, messages) {
  const { source, errors } = createCompiledCatalog(language, messages, { namespace: "json" });
  faults.push(...errors.map(({ source, error }) => `${source}: ${error.message}`));
  mkdirSync("compiled", { recursive: true });
  writeFileSync(`compiled/${language}.json`, source);
}

const catalogues = await getCatalogs(getConfig());
const stored = await Promise.all(catalogues.map(async (catalogue) => (await catalogue.read("zh")) ?? {}));
const translated = (id) => stored.find((entries) => entries[id]?.translation)?.[id].translation ?? "";

for (const [index, catalogue] of catalogues.entries()) {
  if (only.length && !only.includes(basename(dirname(catalogue.path)))) continue;
  const found = await catalogue.collect();
  if (!found) process.exit(1); // Lingui has named the file that it could not read.
  const entries = Object.entries(found).sort(([, a], [, b]) => a.message.localeCompare(b.message, "en"));
  for (const [id, entry] of entries) {
    entry.translation = stored[index][id]?.translation || (options.update ? translated(id) : "");
    const fault = faultOf(id, entry.message, entry.translation);
    if (fault) faults.push(`${relative(".", catalogue.getFilename("zh"))}: ${fault}: ${entry.message}`);
    english[id] = entry.message;
    chinese[id] ??= entry.translation;
  }
  if (options.update && entries.length) await catalogue.write("zh", Object.fromEntries(entries));
}

if (!options.update) {
  compile("en", english);
  compile("zh", chinese);
}
if (faults.length) {
  console.error([...faults, "Run `npm run messages`, then write each msgstr named above."].join("\n"));
  process.exit(1);
}
