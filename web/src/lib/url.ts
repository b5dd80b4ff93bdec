// The address holds the view, the selection and the filters, so any state can be linked to and gone back to.
import { createStore, useStore } from "./store";
import { currentVisit, newVisit, visitInHistory } from "./visit";

export type Params = Record<string, string | string[] | number | boolean | null | undefined>;

// Browsers drop changes of address that come too fast, as they do while a key is held. The page does not wait for them.
const REPLACE_EVERY_MS = 120;

const address = createStore(new URL(location.href));
let resting: ReturnType<typeof setTimeout> | undefined;
addEventListener("popstate", () => {
  // In one listener, so that no render sees the new visit with the old address.
  currentVisit.set(visitInHistory());
  address.set(new URL(location.href));
});

export const currentUrl = address.get;

export function useUrl(): URL {
  return useStore(address);
}

function catchUp(): void {
  clearTimeout(resting);
  resting = undefined;
  if (address.get().href === location.href) return;
  history.replaceState(history.state, "", address.get());
  resting = setTimeout(catchUp, REPLACE_EVERY_MS);
}

interface Navigation {
  replace?: boolean;
  /** Go on where the reader left the view, and not to the record that the address selects. */
  resume?: boolean;
  state?: object;
}

export function navigate(href: string, { replace = false, resume = false, state }: Navigation = {}): void {
  const url = new URL(href, location.href);
  const visit = currentVisit.get();
  if (url.href === address.get().href) {
    if (!replace && !resume) currentVisit.set({ ...visit, repeats: visit.repeats + 1 });
    return;
  }
  if (!replace) {
    catchUp();
    currentVisit.set(newVisit(resume));
    history.pushState({ ...state, visit: currentVisit.get() }, "", url);
  } else if (resume) {
    currentVisit.set({ ...visit, resumes: true });
  }
  address.set(url);
  if (resting === undefined) catchUp();
}

/** `href` with these parameters changed. Null, false and "" remove one; undefined leaves it. */
export function withParams(href: string, params: Params): string {
  const url = new URL(href, location.href);
  for (const [name, value] of Object.entries(params)) {
    if (Array.isArray(value)) {
      url.searchParams.delete(name);
      for (const each of value) url.searchParams.append(name, each);
    } else if (value === null || value === false || value === "") url.searchParams.delete(name);
    else if (value !== undefined) url.searchParams.set(name, value === true ? "1" : String(value));
  }
  return url.pathname + url.search;
}

export function setParams(params: Params, options?: Navigation): void {
  navigate(withParams(address.get().href, params), options);
}

/** A parameter's value if it is one of those allowed, since anyone can edit an address. */
export function oneOf<Value extends string>(value: string | null | undefined, allowed: readonly Value[]) {
  return allowed.find((each) => each === value);
}

export function keysOf<Key extends string>(record: Record<Key, unknown>): Key[] {
  return Object.keys(record) as Key[];
}

/** Lets plain links move between views without a page load. A link with a target is left to the browser. */
export function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const modified = event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || link.target || link.origin !== location.origin || modified || event.defaultPrevented) return;
  event.preventDefault();
  navigate(link.href, { resume: link.hasAttribute("data-resume") });
}
