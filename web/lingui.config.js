import { readdirSync } from "node:fs";
import { formatter } from "@lingui/format-po";

const folders = readdirSync(new URL("src", import.meta.url), { withFileTypes: true }).filter((each) =>
  each.isDirectory(),
);

export default {
  sourceLocale: "en",
  locales: ["en", "zh"],
  // A catalogue beside each folder's code, with no line numbers, so that changes to different views do not conflict.
  catalogs: folders.map(({ name }) => ({
    path: `<rootDir>/src/${name}/{locale}`,
    include: [`<rootDir>/src/${name}`],
    exclude: ["**/*.test.*", "**/*.d.ts", "**/api/generated.ts", "**/i18n/Trans.ts", "**/i18n/runtime.ts"],
  })),
  format: formatter({ origins: false, printPlaceholdersInComments: true }),
  macro: { corePackage: ["#macro"], jsxPackage: ["#macro"] },
  runtimeConfigModule: { i18n: ["/src/i18n/runtime.ts", "i18n"], Trans: ["/src/i18n/Trans.ts", "Trans"] },
};
