import { Dialog } from "../ui/Dialog";
import { Section } from "../ui/Layout";

const KEYS: Record<string, [keys: string[], does: string][]> = {
  Anywhere: [
    [["Ctrl K"], "Search all sessions"],
    [["/"], "Find in this view"],
    [["j", "k"], "Next and previous row"],
    [["Enter"], "Open the row"],
    [["Esc"], "Close the inspector or a dialog"],
    [["?"], "This help"],
  ],
  "In a session": [
    [["1", "…", "8"], "Go to a tab"],
    [["n", "N"], "Next and previous match"],
    [["←", "→"], "Fold and unfold a row; move along a chart or the timeline"],
    [["Home", "End"], "First and last record"],
    [["+", "-", "0"], "Zoom the timeline in, out and to fit"],
  ],
  "On the strip and the timeline": [
    [["Drag"], "Mark a range; on the timeline, zoom to it"],
    [["Wheel"], "Zoom; on the timeline, with Ctrl"],
    [["Right-drag"], "Pan"],
    [["Right-click"], "Clear the range and the zoom"],
  ],
};

export function Help({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" width={500} onClose={onClose}>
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
