import { useState } from "preact/hooks";
import { t } from "#macro";
import { run } from "../api/client";
import { DownloadAtif } from "../api/generated";
import { saveFile } from "../lib/save";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";

/** Saves the whole session as an ATIF file. */
export function Download({ taskId }: { taskId: string }) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const download = async () => {
    setBusy(true);
    try {
      const { session } = await run(DownloadAtif, { taskId });
      if (session)
        saveFile(`${taskId.replace(/[^\w-]/g, "_").slice(0, 100)}.atif.json`, session.atif, "application/json");
      else setFailure(t`This session is no longer in the store.`);
    } catch (error) {
      setFailure(error instanceof Error ? error.message : String(error));
    }
    setBusy(false);
  };
  return (
    <>
      <Button kind="quiet" disabled={busy} title={t`Save the whole session as an ATIF file`} onClick={download}>
        {t`Download ATIF`}
      </Button>
      {failure && (
        <Dialog title={t`The download failed`} width={480} onClose={() => setFailure(null)}>
          <div class="dialog-body">
            <Note tone="tool">{failure}</Note>
          </div>
        </Dialog>
      )}
    </>
  );
}
