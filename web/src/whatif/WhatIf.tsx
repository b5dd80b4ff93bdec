// A bill replayed: the controls, the chosen changes' result, and the standard changes.
import { t } from "#macro";
import { useOperation } from "../api/client";
import { type Changes, type Replay, StandardReplays } from "../api/generated";
import { percent } from "../lib/format";
import { useShownOnArrival } from "../lib/scroll";
import { useUrl } from "../lib/url";
import { Section } from "../ui/Layout";
import { Empty, Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures, Rate } from "../ui/totals";
import { Cost } from "../ui/Values";
import { hrefWith, type Selection } from "../usage/selection";
import { ByCompactionPoint } from "./ByCompactionPoint";
import { ChangeControls } from "./ChangeControls";
import { changesOf, isAnyChange, paramsOf } from "./changes";
import { Difference, nameOf, Result, rangeOf, ShareOfBill, shareOf } from "./Result";
import "./whatif.css";

export function WhatIf({ selection }: { selection: Selection }) {
  const changes = changesOf(useUrl().searchParams);
  const standard = useOperation(StandardReplays, { selection }, { keepPrevious: true });
  const models = standard.data?.standardWhatIfs.flatMap((each) => (each.changes as Changes).models ?? []);
  const result = useShownOnArrival("replay", JSON.stringify(changes));
  return (
    <div class="stack what-if">
      <p class="muted">
        {t`The same work, priced under the changes that you choose. No log shows whether a change would have made the work worse.`}
      </p>
      <ChangeControls {...{ selection, changes }} smallerModels={models?.map(({ to }) => to) ?? []} />
      {isAnyChange(changes) && (
        <div>
          <div ref={result} class="what-if-anchor" />
          <Result {...{ selection, changes }} />
        </div>
      )}
      <Section title={t`Standard changes`} aside={<span class="muted">{t`Each by itself. They do not add up.`}</span>}>
        <Loaded query={standard}>
          {({ standardWhatIfs: replays }) =>
            replays.length ? (
              <Standard key={JSON.stringify(changes)} replays={replays} />
            ) : (
              <Empty title={t`None would have moved this bill`} />
            )
          }
        </Loaded>
      </Section>
      <ByCompactionPoint {...{ selection, changes }} />
    </div>
  );
}

function Standard({ replays }: { replays: Replay[] }) {
  const columns: Column<Replay>[] = [
    {
      label: t({ message: "Change", context: "to replay" }),
      main: true,
      value: nameOf,
      also: [
        { label: t`Billed`, unit: "USD", value: ({ billed }) => billed, certainty: ({ certainty }) => certainty },
        { label: t`Replayed`, unit: "USD", value: ({ cost }) => cost },
      ],
      cell: (replay) => <span class="wraps">{nameOf(replay)}</span>,
    },
    figures(t`Difference`, ({ difference }: Replay) => difference, Difference),
    figures(t`Of the bill`, shareOf, ShareOfBill, { from: "medium" }),
    {
      label: t`Range`,
      numeric: true,
      from: "medium",
      width: "230px",
      value: null,
      also: [
        { label: t`Least cost`, unit: Cost.unit, value: ({ low }) => low },
        { label: t`Greatest cost`, unit: Cost.unit, value: ({ high }) => high },
      ],
      cell: (replay) => <span class="figure muted">{rangeOf(replay)}</span>,
    },
    {
      ...figures(t`Not replayed`, (replay: Replay) => replay.notReplayedShare, Rate, { from: "medium" }),
      cell: ({ notReplayedShare: share }) =>
        Boolean(share) && <span class="figure">{percent(100 * (share ?? 0))}</span>,
    },
  ];
  return (
    <FramedTable
      label={t`Standard changes`}
      rows={replays}
      columns={columns}
      href={({ changes }) => hrefWith(paramsOf(changes as Changes))}
    />
  );
}
