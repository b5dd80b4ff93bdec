import { recall, remember } from "./memory";
import { createStore, useStore } from "./store";

type Scheme = "light" | "dark";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemScheme = (): Scheme => (system.matches ? "dark" : "light");
const scheme = createStore<Scheme>("light");
const colours = new Map<string, string>();

function apply(): void {
  const chosen = recall<Scheme>("app", "scheme") ?? systemScheme();
  document.documentElement.style.colorScheme = chosen;
  document.documentElement.dataset.scheme = chosen;
  colours.clear();
  scheme.set(chosen);
}
system.addEventListener("change", apply);
apply();

export const useScheme = () => useStore(scheme);

/** Switching back to the system's scheme follows the system again. */
export function switchScheme(): void {
  const other = scheme.get() === "dark" ? "light" : "dark";
  remember("app", "scheme", other === systemScheme() ? undefined : other);
  apply();
}

/** One of the stylesheet's colours, for a canvas. */
export function colour(name: string): string {
  let value = colours.get(name);
  if (!value) {
    value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
    colours.set(name, value);
  }
  return value;
}

export const CANVAS_FONT = '11px "Inter", system-ui, sans-serif';
