// The ways to show log text. The parsers behind them are fetched when first needed.
import { lazy } from "../lib/lazy";
import { withoutAnsi } from "./ansi";
import { PlainText } from "./PlainText";
import "./text.css";

export { PlainText };

export const Markdown = lazy(
  () => import("./Rendered").then((module) => module.Markdown),
  ({ text }) => <div class="markdown prose">{withoutAnsi(text.slice(0, 5000))}</div>,
);

export const Code = lazy(
  () => import("./Rendered").then((module) => module.Code),
  ({ text }) => <PlainText text={text} />,
);

export const Diff = lazy(() => import("./Diff").then((module) => module.Diff));
export const Patch = lazy(() => import("./Diff").then((module) => module.Patch));
