import { lazy } from "../lib/lazy";

export const PromptChart = lazy(
  () => import("./PromptChart").then((module) => module.PromptChart),
  ({ height }) => <div style={{ height: height + 25 }} />,
);
