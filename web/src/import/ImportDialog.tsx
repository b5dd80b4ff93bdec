import { useEffect, useState } from "preact/hooks";
import { t } from "#macro";
import { run } from "../api/client";
import {
  ImportFiles,
  ImportLogPlace,
  type Listing,
  LogPlaceSessions,
  PreviewUpload,
  type Receipt,
} from "../api/generated";
import { importProgress, refreshAll } from "../api/live";
import { bytes, count } from "../lib/format";
import { useStore } from "../lib/store";
import { Note } from "../ui/Badge";
import { Dialog } from "../ui/Dialog";
import { Choose, DEFAULT_OPTIONS, OptionFields } from "./Choose";
import { type Chosen, dropped } from "./files";
import { lastReceipt } from "./opening";
import { Picker } from "./Picker";
import { ReceiptView } from "./ReceiptView";
import { upload } from "./upload";
import "./import.css";

type Origin = { files: Chosen[] } | { placeId: string };

interface Working {
  name: "working";
  doing: "reading" | "importing";
  sent?: [done: number, total: number];
}

type Step =
  | { name: "choose"; error?: Error }
  | { name: "pick"; origin: Origin; sessions: Listing[]; warnings: Receipt["warnings"] }
  | Working
  | { name: "receipt"; receipt: Receipt };

const TITLES = {
  choose: t`Import logs`,
  pick: t`Choose sessions`,
  working: t`Import logs`,
  receipt: t`Import finished`,
};

const DOINGS = { reading: t({ message: "Reading", context: "logs, before an import" }), importing: t`Importing` };

function ProgressView({ doing, sent }: Working) {
  const progress = useStore(importProgress);
  const label = DOINGS[doing];
  let [text, value] = [`${label}…`, undefined as number | undefined];
  if (sent && sent[0] < sent[1]) {
    [text, value] = [t`Uploading ${bytes(sent[0])} of ${bytes(sent[1])}`, sent[0] / sent[1]];
  } else if (progress && doing === "importing") {
    text = t`Importing: ${count(progress.doneSessionCount)} of ${count(progress.sessionCount)} sessions done`;
    value = progress.doneByteCount / (progress.byteCount || 1);
  }
  return (
    <div class="dialog-body stack">
      <p class="figure" role="status">
        {text}
      </p>
      {value === undefined ? <progress key="busy" aria-label={label} /> : <progress aria-label={label} value={value} />}
    </div>
  );
}

export function ImportDialog({ onClose }: { onClose(): void }) {
  const [step, setStep] = useState<Step>(() => {
    const receipt = lastReceipt.get();
    return receipt ? { name: "receipt", receipt } : { name: "choose" };
  });
  const [options, setOptions] = useState(DEFAULT_OPTIONS);
  const [closing] = useState(() => new AbortController());
  useEffect(() => () => closing.abort(), [closing]);

  const { signal } = closing;
  const fail = (error: Error) => setStep({ name: "choose", error });
  const begin = (doing: Working["doing"]) => {
    setStep({ name: "working", doing });
    return { signal, onProgress: (...sent: [number, number]) => setStep({ name: "working", doing, sent }) };
  };

  async function importFrom(origin: Origin, sessionIds: string[] | null) {
    const watch = begin("importing");
    const variables = { ...options, user: options.user.trim() || null, sessionIds };
    const { receipt } = await ("files" in origin
      ? upload(ImportFiles, variables, origin.files, watch)
      : run(ImportLogPlace, { ...variables, id: origin.placeId }));
    lastReceipt.set(receipt);
    setStep({ name: "receipt", receipt });
    refreshAll();
  }

  async function readFiles(found: Chosen[] | Promise<Chosen[]>, { sawOptions }: { sawOptions: boolean }) {
    const watch = begin("reading");
    const files = await found;
    if (!files.length) throw new Error(t`That folder has no files in it.`);
    const { sessions, warnings } = (await upload(PreviewUpload, {}, files, watch)).previewUpload;
    const nothingToAsk = sawOptions && !warnings.length && sessions.length === 1 && !sessions[0]?.wasDeleted;
    if (nothingToAsk) await importFrom({ files }, null);
    else setStep({ name: "pick", origin: { files }, sessions, warnings });
  }

  async function readPlace(placeId: string) {
    begin("reading");
    const { logPlaces } = await run(LogPlaceSessions, {}, signal);
    const sessions = logPlaces.find(({ id }) => id === placeId)?.sessions ?? [];
    setStep({ name: "pick", origin: { placeId }, sessions, warnings: [] });
  }

  const drop = useStore(dropped);
  useEffect(() => {
    if (!drop || step.name === "working") return;
    dropped.set(null);
    readFiles(drop, { sawOptions: false }).catch(fail);
  }, [drop, step.name]);

  const restart = () => setStep({ name: "choose" });
  const optionFields = <OptionFields options={options} onChange={setOptions} />;
  return (
    <Dialog
      title={TITLES[step.name]}
      width={step.name === "pick" ? 900 : 600}
      holdsWork={step.name !== "choose"}
      onClose={onClose}
    >
      {step.name === "choose" && (
        <div class="dialog-body stack">
          {step.error && (
            <div role="alert">
              <Note tone="failure">{step.error.message}</Note>
            </div>
          )}
          <Choose
            onFiles={(files) => readFiles(files, { sawOptions: true }).catch(fail)}
            onPlace={(id) => readPlace(id).catch(fail)}
          />
          {optionFields}
        </div>
      )}
      {step.name === "working" && <ProgressView {...step} />}
      {step.name === "pick" && (
        <Picker
          sessions={step.sessions}
          warnings={step.warnings}
          options={optionFields}
          onBack={restart}
          onImport={(ids) => importFrom(step.origin, ids).catch(fail)}
        />
      )}
      {step.name === "receipt" && <ReceiptView receipt={step.receipt} onMore={restart} onDone={onClose} />}
    </Dialog>
  );
}
