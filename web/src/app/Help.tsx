import { t } from "#macro";
import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/Layout";

const KEYS: Record<string, [keys: string[], does: string][]> = {
  [t`Anywhere`]: [
    [["Ctrl K"], t`Search all sessions`],
    [["/"], t`Find in this view`],
    [["j", "k"], t`Next and previous row`],
    [["Enter"], t`Open the row`],
    [["Esc"], t`Close the inspector or a dialog`],
    [["?"], t`This help`],
  ],
  [t`In a session`]: [
    [["1", "…", "9"], t`Go to a tab`],
    [["n", "N"], t`Next and previous match`],
    [["←", "→"], t`Fold and unfold a row; move along a chart or the timeline`],
    [["Home", "End"], t`First and last record`],
    [["+", "-", "0"], t`Zoom the timeline in, out and to fit`],
  ],
  [t`On the strip and the timeline`]: [
    [[t`Drag`], t`Mark a range; on the timeline, zoom to it`],
    [[t`Wheel`], t`Zoom; on the timeline, with Ctrl`],
    [[t`Right-drag`], t`Pan`],
    [[t`Right-click`], t`Clear the range and the zoom`],
  ],
};

export function Help({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t`Keyboard shortcuts`} width={500} onClose={onClose}>
      <div class="dialog-body stack">
        {Object.entries(KEYS).map(([title, shortcuts]) => (
          <Section key={title} title={title}>
            {shortcuts.map(([keys, does]) => (
              <p key={does} class="line">
                <span class="line keys">{keys.map((key) => (key === "…" ? key : <kbd key={key}>{key}</kbd>))}</span>
                {does}
              </p>
            ))}
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
