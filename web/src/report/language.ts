// A report loads nothing, so it holds every language.
import type { Messages } from "@lingui/core";
import { language, speak } from "../i18n/language";

const catalogues = import.meta.glob<Messages>("../../compiled/*.json", { eager: true, import: "messages" });

speak(catalogues[`../../compiled/${language}.json`] as Messages);
