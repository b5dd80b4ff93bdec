import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { queries } from "../api/client";
import { followLink } from "../lib/url";
import { App } from "./App";

addEventListener("click", followLink);

render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
  document.getElementById("app") as HTMLElement,
);
