import { t } from "#macro";
import { type Copied, CopyButton, Segments } from "../ui/Controls";

interface Props {
  /** What Copy copies. Without it, there is no such button. */
  text: Copied | undefined;
  raw: boolean;
  onRaw(raw: boolean): void;
}

/** The choice between rendered and raw text, and a way to copy it. */
export function TextControls({ text, raw, onRaw }: Props) {
  return (
    <span class="line grow text-controls">
      <Segments
        label={t`Form of the text`}
        options={{ rendered: t`Rendered`, raw: t`Raw` }}
        value={raw ? "raw" : "rendered"}
        onChange={(form) => onRaw(form === "raw")}
      />
      {text && <CopyButton text={text} />}
    </span>
  );
}
