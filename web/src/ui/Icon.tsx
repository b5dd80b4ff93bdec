const PATHS = {
  chevron: "m6 3.5 4.5 4.5-4.5 4.5",
  close: "m4 4 8 8m0-8-8 8",
  up: "m3.5 10 4.5-4.5 4.5 4.5",
  down: "m3.5 6 4.5 4.5 4.5-4.5",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0Zm-1.2 3.3 3.2 3.2",
  upload: "M8 10.5v-8m-3 3 3-3 3 3m-8.5 5v3h11v-3",
  trash: "M2.5 4h11M6 4V2.5h4V4M4 4l.6 9.5h6.8L12 4",
  copy: "M5.5 5.5h8v8h-8Zm-3 5v-8h8",
  check: "m3 8.5 3.5 3.5 6.5-8",
  warning: "M8 2 1.5 13.5h13Zm0 4.5v3m0 2v.01",
  scheme: "M13.5 9.5a5.8 5.8 0 1 1-7-7 5 5 0 0 0 7 7Z",
  help: "M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0ZM6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.2m0 2.1v.01",
  filter: "M2 4h12M4.5 8h7M7 12h2",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
