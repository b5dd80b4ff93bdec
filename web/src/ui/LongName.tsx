import { oneLine } from "../text/ansi";

/** A path, or a name such as `plugin:skill`. Where there is no room, it is cut in the middle, so that its end shows. */
export function LongName({ name, titled = true }: { name: string; titled?: boolean }) {
  const [, start, end] = /^(.{2,}[\\/:](?=.))?(.*)$/s.exec(oneLine(name)) ?? [];
  return (
    <span class="long-name" title={titled ? name : undefined}>
      {start && <span class="clip">{start}</span>}
      <span class="clip">{end}</span>
    </span>
  );
}
