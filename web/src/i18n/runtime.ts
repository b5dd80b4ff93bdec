// What Lingui's macros call. A language is activated before any other module loads, so constants can hold messages.
import { type MessageDescriptor, type Messages, setupI18n } from "@lingui/core";

export type Language = "en" | "zh";

const lingui = setupI18n();

export function activate(language: Language, messages: Messages): void {
  lingui.loadAndActivate({ locale: language, messages });
}

export const activeLanguage = () => lingui.locale as Language;

/** Lingui decodes escapes in the finished text, which would change a path such as C:\xbar. */
const escaped = (value: unknown) => (typeof value === "string" ? value.replaceAll("\\", "\\u005c") : value);

export const i18n = {
  _({ values = {}, ...message }: MessageDescriptor): string {
    const entries = Object.entries(values).map(([name, value]) => [name, escaped(value)]);
    return lingui._({ ...message, values: Object.fromEntries(entries) });
  },
};
