// One call's input against another's.
import { plural, t } from "#macro";
import { useOperation, usePages } from "../api/client";
import { AlteredTexts, CallIds, ChangedMessages, InputChanges, type TurnDetail } from "../api/generated";
import { count } from "../lib/format";
import { setParams, useUrl } from "../lib/url";
import { usePage } from "../session/page";
import { oneLine } from "../text/ansi";
import { Diff, Patch } from "../text/Text";
import { Fold } from "../ui/Layout";
import { CategoryBadge } from "../ui/labels";
import { Loaded, Pending } from "../ui/States";
import { Tokens } from "../ui/Values";
import { Messages } from "./Messages";

interface Pair {
  id: string;
  against: string | undefined;
}

export function Changes({ call }: { call: TurnDetail }) {
  const session = usePage().place.taskId;
  const wanted = Number(useUrl().searchParams.get("against"));
  const calls = useOperation(CallIds, { agentId: call.execution.id }, { session, enabled: Boolean(wanted) });
  const series = calls.data?.execution?.contextSeries;
  const against = wanted ? series?.turnIds[series.callNumbers.indexOf(wanted)] : undefined;
  const control = (
    <label class="line muted">
      {t`Against call #`}
      <input
        type="number"
        class="field call-number"
        min={1}
        defaultValue={wanted || (call.previousCall?.callNumber ?? "")}
        onChange={(event) => setParams({ against: event.currentTarget.value }, { replace: true })}
      />
    </label>
  );
  return (
    <>
      {control}
      {!wanted || against ? (
        <Comparison key={against} id={call.id} against={against} />
      ) : calls.data ? (
        <p class="muted">{t`This agent has no conversation call #${wanted} with a known input.`}</p>
      ) : (
        <Pending query={calls} />
      )}
    </>
  );
}

function Changed({ dropped, ...pair }: Pair & { dropped: boolean }) {
  const pages = usePages(
    ChangedMessages,
    { ...pair, dropped },
    ({ turn }) => turn?.inputDiff?.[dropped ? "dropped" : "added"],
    {
      session: usePage().place.taskId,
    },
  );
  return <Messages label={dropped ? t`Dropped messages` : t`Added messages`} pages={pages} />;
}

function Alteration({ before, after }: { before: string; after: string }) {
  return (
    <Loaded query={useOperation(AlteredTexts, { before, after }, { session: usePage().place.taskId })}>
      {(texts) => <Diff before={texts.before?.text ?? ""} after={texts.after?.text ?? ""} />}
    </Loaded>
  );
}

function Comparison(pair: Pair) {
  const query = useOperation(InputChanges, { ...pair }, { session: usePage().place.taskId });
  const diff = query.data?.turn?.inputDiff;
  if (!diff) return <Pending query={query} />;
  const { added, dropped, altered, keptCount } = diff;
  const patches = {
    [t`The system prompt changed`]: diff.systemPromptDiff,
    [t`The tools changed`]: diff.toolsDiff,
    [t`The options changed`]: diff.optionsDiff,
  };
  return (
    <div>
      <p class="figures" role="status">
        <span>{t`${count(added.totalCount)} added`}</span>
        <span>{t`${count(dropped.totalCount)} dropped`}</span>
        <span>{t`${count(altered.length)} altered`}</span>
        <span>{t`${count(keptCount)} kept`}</span>
      </p>
      {Object.entries(patches).map(
        ([head, patch]) =>
          patch && (
            <Fold key={head} name={`${pair.id}:${head}`} head={head}>
              <Patch text={patch} />
            </Fold>
          ),
      )}
      {dropped.totalCount > 0 && (
        <Fold
          name={`${pair.id}:dropped`}
          head={plural(dropped.totalCount, { one: "# message dropped", other: "# messages dropped" })}
        >
          <Changed {...pair} dropped />
        </Fold>
      )}
      {altered.length > 0 && (
        <Fold
          name={`${pair.id}:altered`}
          head={plural(altered.length, { one: "# message altered", other: "# messages altered" })}
        >
          {altered.map(({ before, after }) => (
            <Fold
              key={after.id}
              name={`${pair.id}:${after.id}`}
              head={
                <>
                  <CategoryBadge {...after} />
                  <span class="clip grow">{oneLine(after.preview)}</span>
                  <Tokens value={before.tokenCount} /> → <Tokens value={after.tokenCount} />
                </>
              }
            >
              <Alteration before={before.id} after={after.id} />
            </Fold>
          ))}
        </Fold>
      )}
      {added.totalCount > 0 && (
        <div class="stack added">
          <Changed {...pair} dropped={false} />
        </div>
      )}
    </div>
  );
}
