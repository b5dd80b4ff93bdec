import { useState } from "preact/hooks";
import { t } from "#macro";
import { withParams } from "../lib/url";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Facts } from "../ui/Layout";
import type { Selection } from "./selection";

/** Every call of the selection. The server streams the file, so the page never holds it. */
export function CallsDownload({ selection }: { selection: Selection }) {
  const [open, setOpen] = useState(false);
  const [withText, setWithText] = useState(false);
  const params = { selection: JSON.stringify(selection), withText: String(withText) };
  const links = (name: string) => (
    <span class="line">
      {Object.entries({ csv: "CSV", jsonl: "JSON Lines" }).map(([ending, format]) => (
        <a key={ending} class="button" href={withParams(`/export/${name}.${ending}`, params)} target="_self" download>
          {format}
        </a>
      ))}
    </span>
  );
  return (
    <>
      <Button kind="quiet" onClick={() => setOpen(true)}>{t`Download calls`}</Button>
      {open && (
        <Dialog title={t`Download calls`} width={480} onClose={() => setOpen(false)}>
          <div class="dialog-body stack">
            <p>{t`One row for each call under these filters. Costs are in US dollars, and times in UTC.`}</p>
            <Facts of={{ [t`Model calls`]: links("calls"), [t`Tool calls`]: links("tool-calls") }} />
            <label class="line">
              <input type="checkbox" checked={withText} onChange={() => setWithText(!withText)} />
              {t`Include the start of each call's text`}
            </label>
          </div>
        </Dialog>
      )}
    </>
  );
}
