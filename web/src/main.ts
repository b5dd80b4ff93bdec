import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/parts.css";
import { language, speak } from "./i18n/language";

// The messages come first, since modules put them in constants.
import(`../compiled/${language}.json`).then(({ messages }) => {
  speak(messages);
  return import("./app/start");
});
