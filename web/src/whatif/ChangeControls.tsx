import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "#macro";
import { useOperation } from "../api/client";
import { type Changes, ReplayChoices, type SubjectChangeInput } from "../api/generated";
import { setParams, useUrl } from "../lib/url";
import { useFacets } from "../sessions/filters";
import { Button, IconButton, Segments, Select } from "../ui/Controls";
import { LongName } from "../ui/LongName";
import type { Selection } from "../usage/selection";
import { subjectName } from "../wording/names";
import { ALL_SUBAGENTS, isAnyChange, paramsOf, subjectParams, tokensIn } from "./changes";

const LIFETIMES = { BILLED: t`As it was`, FIVE_MINUTES: t`Five minutes`, ONE_HOUR: t`An hour` };
const CAPPED_KINDS = ["COMMAND", "TOOL", "MCP_SERVER"];

interface Props {
  selection: Selection;
  changes: Changes;
  smallerModels: string[];
}

export function ChangeControls({ selection, changes, smallerModels }: Props) {
  const params = useUrl().searchParams;
  const choices = useOperation(ReplayChoices, { ...selection }, { keepPrevious: true }).data;
  const subjects = choices?.profile.subjects.nodes ?? [];
  const models = useFacets()?.sessionFacets.models ?? [];
  const types = choices?.breakdown.flatMap(({ key }) => key ?? []) ?? [];
  const capped = subjects.filter(({ kind }) => CAPPED_KINDS.includes(kind)).map(({ name }) => name);
  return (
    <div class="what-if-controls">
      <Control label={t`Cache lifetime`}>
        <Segments
          label={t`Cache lifetime`}
          options={LIFETIMES}
          value={changes.cacheLifetime ?? "BILLED"}
          onChange={(lifetime) => setParams({ cache: lifetime !== "BILLED" && lifetime })}
        />
      </Control>
      <Control label={t`Compact at`}>
        <Field param="compact" label={t`Compact at`} isSize />
      </Control>
      <Control label={t`Another model`}>
        <Field param="on" label={t`Another model`} among={[...smallerModels, ...models]} />
        <select
          class="field"
          aria-label={t`For which calls`}
          value={params.get("whose") ?? ""}
          onChange={({ currentTarget }) => setParams({ whose: currentTarget.value })}
        >
          <option value="">{t`for all calls`}</option>
          <option value={ALL_SUBAGENTS}>{t`for subagents`}</option>
          {types.map((type) => (
            <option key={type} value={type}>{t`for ${type}`}</option>
          ))}
        </select>
        <Field param="only" label={t`In place of`} among={models} placeholder={t`in place of any model`} />
      </Control>
      <Control label={t`Cut each result to`}>
        <Field param="cap" label={t`Cut each result to`} isSize />
        <Field param="capped" label={t`Whose results`} among={capped} placeholder={t`of any tool or command`} />
      </Control>
      <Control label={t`Resize a subject`}>
        <Resized changed={changes.subjects ?? []} subjects={subjects} />
        {isAnyChange(changes) && <Button onClick={() => setParams(paramsOf({}))}>{t`Clear the changes`}</Button>}
      </Control>
    </div>
  );
}

function Control({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <>
      <span class="muted">{label}</span>
      <div class="line wrap">{children}</div>
    </>
  );
}

type FieldProps = JSX.IntrinsicElements["input"] & { param: string; label: string; among?: string[]; isSize?: boolean };

/** It is taken on Enter or on leaving it, since a replay is too slow for every key. */
function Field({ param, label, among, isSize, ...input }: FieldProps) {
  const value = useUrl().searchParams.get(param) ?? "";
  const element = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (element.current) element.current.value = value;
  }, [value]);
  const isWrong = isSize && value !== "" && tokensIn(value) === undefined;
  const take = ({ value: typed }: HTMLInputElement) => setParams({ [param]: typed.trim() });
  return (
    <>
      <input
        ref={element}
        class={value ? "field active" : "field"}
        aria-label={label}
        list={among && `what-if-${param}`}
        spellcheck={false}
        size={isSize ? 9 : undefined}
        placeholder={isSize ? t`tokens` : undefined}
        aria-invalid={isWrong}
        onChange={({ currentTarget }) => take(currentTarget)}
        onKeyDown={({ key, isComposing, currentTarget }) => key === "Enter" && !isComposing && take(currentTarget)}
        {...input}
      />
      {isWrong && <span class="failed" role="alert">{t`Give a number of tokens, such as 120k.`}</span>}
      {among && (
        <datalist id={`what-if-${param}`}>
          {[...new Set(among)].map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </>
  );
}

type Listed = ReplayChoices["profile"]["subjects"]["nodes"][number];

function Resized({ changed, subjects }: { changed: SubjectChangeInput[]; subjects: Listed[] }) {
  const change = (to: SubjectChangeInput[]) => setParams(subjectParams(to));
  const isSame = (a: Listed, b: SubjectChangeInput) => a.kind === b.kind && a.name === b.name;
  const unchanged = subjects.filter((subject) => !changed.some((each) => isSame(subject, each)));
  const add = (id: string | null) => {
    const { kind, name, repository } = unchanged.find((each) => each.id === id) ?? {};
    if (kind && name !== undefined) change([...changed, { kind, name, repository, scale: 0 }]);
  };
  return (
    <>
      {changed.map((subject, index) => {
        const name = subjectName(subjects.find((each) => isSame(each, subject)) ?? { ...subject, ownName: null });
        return (
          <span key={`${subject.kind}:${subject.name}:${subject.scale}`} class="line what-if-subject">
            <LongName name={name} />
            <input
              type="number"
              class="field active"
              aria-label={t`Size of ${name}, in percent`}
              min={0}
              step={10}
              defaultValue={Math.round(subject.scale * 1000) / 10}
              onChange={({ currentTarget: { valueAsNumber: percent } }) =>
                percent >= 0 && change(changed.with(index, { ...subject, scale: percent / 100 }))
              }
            />
            %
            <IconButton
              icon="close"
              label={t`Leave ${name} as it was`}
              onClick={() => change(changed.toSpliced(index, 1))}
            />
          </span>
        );
      })}
      <Select
        label={t`Subject`}
        options={unchanged.map((each) => [each.id, subjectName(each)])}
        value={null}
        onChange={add}
      />
    </>
  );
}
