// Which language the page is in: the one that was chosen, or else the browser's.
import type { Messages } from "@lingui/core";
import { activate, type Language } from "./runtime";

// In the address only where the browser stores nothing, as some do for a report opened from a file.
const KEY = "turnlens-language";

const isLanguage = (value: unknown): value is Language => value === "en" || value === "zh";

function chosen(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

const preferred = navigator.languages.map((tag) => tag.split("-")[0]);

export const language: Language =
  [new URLSearchParams(location.search).get(KEY), chosen(), ...preferred].find(isLanguage) ?? "en";

export function speak(messages: Messages): void {
  activate(language, messages);
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
}

export function switchLanguage(): void {
  const other = language === "zh" ? "en" : "zh";
  const url = new URL(location.href);
  if (url.searchParams.has(KEY)) url.searchParams.delete(KEY);
  try {
    localStorage.setItem(KEY, other);
  } catch {
    url.searchParams.set(KEY, other);
  }
  if (url.href === location.href) location.reload();
  else location.replace(url);
}
