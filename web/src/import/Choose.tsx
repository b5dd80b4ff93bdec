import { useRef } from "preact/hooks";
import { Trans, t } from "#macro";
import { SETTLED, useOperation } from "../api/client";
import { LogPlaces } from "../api/generated";
import { useViewer } from "../app/viewer";
import { keysOf } from "../lib/url";
import { Button } from "../ui/Controls";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Layout";
import { Loaded } from "../ui/States";
import { useAnySourceName, useSourceName } from "../ui/sources";
import { type Chosen, chosenIn } from "./files";

export const DEFAULT_OPTIONS = {
  user: "",
  metadataOnly: false,
  removeText: false,
  addText: false,
  keepSecrets: false,
  force: false,
};
export type Options = typeof DEFAULT_OPTIONS;

const SWITCHES = {
  metadataOnly: [t`Metadata only`, t`keep usage, timing, sizes and costs, and no text`],
  removeText: [t`Remove text`, t`erase the text that is stored for these sessions. It may be the only copy`],
  addText: [t`Add text`, t`store the text of sessions that are metadata only`],
  keepSecrets: [t`Keep secrets`, t`do not mask keys and tokens`],
  force: [t`Replace`, t`overwrite a stored session, even if that drops turns which the log lacks`],
};

const RULED_OUT: Partial<Record<keyof Options, Partial<Options>>> = {
  metadataOnly: { addText: false },
  removeText: { addText: false },
  addText: { metadataOnly: false, removeText: false },
};

export function Choose({ onFiles, onPlace }: { onFiles(files: Chosen[]): void; onPlace(id: string): void }) {
  const sourceName = useSourceName();
  const agents = useAnySourceName();
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const offersPlaces = useViewer()?.canImportLocalLogs ?? false;
  const places = useOperation(LogPlaces, {}, { session: SETTLED, enabled: offersPlaces });
  const onChange = (event: Event) => onFiles(chosenIn(event.currentTarget as HTMLInputElement));
  return (
    <>
      <div class="drop-zone">
        <Icon name="upload" />
        <strong>{t`Drop files, a folder or a zip`}</strong>
        <p class="muted">{t`${agents} logs: files, exports, a data folder, or a database with its WAL file`}</p>
        <div class="line">
          <Button autofocus onClick={() => files.current?.click()}>
            {t`Choose files`}
          </Button>
          <Button onClick={() => folder.current?.click()}>{t`Choose a folder`}</Button>
        </div>
        <input ref={files} type="file" hidden multiple onChange={onChange} />
        <input ref={folder} type="file" hidden {...{ webkitdirectory: true }} onChange={onChange} />
      </div>
      {offersPlaces && (
        <Section title={t`On this computer`}>
          <Loaded query={places}>
            {({ logPlaces }) =>
              logPlaces.length ? (
                logPlaces.map(({ id, source, path }) => (
                  <button key={id} type="button" class="button place" onClick={() => onPlace(id)}>
                    <strong>{sourceName(source)}</strong>
                    <span class="mono muted clip grow">{path}</span>
                    <Icon name="chevron" />
                  </button>
                ))
              ) : (
                <p class="muted">{t`No agent has left logs in its usual place.`}</p>
              )
            }
          </Loaded>
        </Section>
      )}
    </>
  );
}

export function OptionFields({ options, onChange }: { options: Options; onChange(options: Options): void }) {
  const viewer = useViewer();
  return (
    <Section title={t`Options`}>
      {keysOf(SWITCHES).map((name) => (
        <label key={name} class="line">
          <input
            type="checkbox"
            checked={options[name]}
            onChange={() => onChange({ ...options, ...RULED_OUT[name], [name]: !options[name] })}
          />
          <span>
            <Trans>
              {SWITCHES[name][0]}
              <span class="muted">: {SWITCHES[name][1]}</span>
            </Trans>
          </span>
        </label>
      ))}
      {viewer?.isAdmin && (
        <label class="line">
          {t`File under the user`}
          <input
            class="field"
            placeholder={viewer.name ?? t`optional`}
            value={options.user}
            onInput={(event) => onChange({ ...options, user: event.currentTarget.value })}
          />
        </label>
      )}
    </Section>
  );
}
