import { useState } from "preact/hooks";
import { plural, t } from "#macro";
import { listed } from "../lib/format";
import { useStore } from "../lib/store";
import { Note } from "../ui/Badge";
import { Dialog } from "../ui/Dialog";
import { Fold } from "../ui/Layout";
import { Choose, DEFAULT_OPTIONS, OptionFields } from "./Choose";
import { dismiss, type Job, jobs, update } from "./jobs";
import { Picker } from "./Picker";
import { ReceiptView } from "./ReceiptView";
import { isAtWork, Work } from "./status";
import { importPicked, readFiles, readPlace } from "./steps";
import "./import.css";

/** A view of one job, or without one the way to start it. Closing it changes nothing about the job. */
export function ImportDialog({ jobId, onClose }: { jobId: string | null; onClose(): void }) {
  const job = useStore(jobs).find(({ id }) => id === jobId);
  const [options, setOptions] = useState(DEFAULT_OPTIONS);
  const drop = () => job && dismiss(job.id);
  const choice = job?.step === "picking" ? job.choice : undefined;
  const hasNothing = !job || (job.step === "ended" && !job.receipt);
  const leave = () => {
    drop();
    onClose();
  };
  return (
    <Dialog
      title={job?.receipt ? t`Import finished` : choice ? t`Choose sessions` : t`Import logs`}
      width={choice ? 960 : 600}
      holdsWork={Boolean(job)}
      onClose={onClose}
    >
      {job && !isAtWork(job) && <Notes job={job} />}
      {hasNothing && (
        <div class="dialog-body stack">
          <Choose
            onFiles={(files) => {
              drop();
              readFiles(files, options);
            }}
            onPlace={(id) => {
              drop();
              readPlace(id, options);
            }}
          />
          <OptionFields options={options} onChange={setOptions} />
        </div>
      )}
      {job && isAtWork(job) && (
        <div class="dialog-body stack import-work">
          <Work job={job} />
          <p class="muted">{t`It goes on if you close this.`}</p>
        </div>
      )}
      {job && choice && (
        <Picker
          key={job.id}
          choice={choice}
          onChange={(change) => update(job.id, { choice: { ...choice, ...change } })}
          onBack={drop}
          onImport={() => importPicked(job.id)}
        />
      )}
      {job?.receipt && <ReceiptView id={job.id} receipt={job.receipt} onMore={drop} onDone={leave} />}
    </Dialog>
  );
}

/** What went wrong, and which files were left out. */
function Notes({ job: { id, error, leftOut } }: { job: Job }) {
  const { credentials = [], failures = [], unused = [] } = leftOut ?? {};
  const faults = [...failures, ...(error ? [error] : [])];
  if (!faults.length && !credentials.length && !unused.length) return null;
  return (
    <div class="stack picker-warnings">
      {faults.length > 0 && (
        <div class="stack" role="alert">
          {faults.map((fault) => (
            <Note key={fault} tone="failure">
              {fault}
            </Note>
          ))}
        </div>
      )}
      {credentials.length > 0 && (
        <Note>{t`Left out and not uploaded, because they can hold credentials: ${listed(credentials)}`}</Note>
      )}
      {unused.length > 0 && (
        <Fold
          name={`${id}:unused`}
          head={t`${plural(unused.length, { one: "# other file", other: "# other files" })} left out`}
        >
          {unused.map(({ name, why }) => (
            <p key={name}>
              <code>{name}</code> <span class="muted">{why}</span>
            </p>
          ))}
        </Fold>
      )}
    </div>
  );
}
