import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { usePages } from "../api/client";
import { Search as SearchOperation } from "../api/generated";
import { clamp, useDebounced } from "../lib/hooks";
import { recordHref } from "../lib/routes";
import { navigate } from "../lib/url";
import { oneLine, withoutAnsi } from "../text/ansi";
import { Toggle } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CategoryBadge } from "../ui/labels";
import { Empty, More, Pending } from "../ui/States";
import { Time } from "../ui/Values";

type Hit = SearchOperation["search"]["nodes"][number];

function Snippet({ snippet, matchStart, matchEnd }: Hit) {
  const characters = [...snippet];
  const part = (from: number, to?: number) => withoutAnsi(characters.slice(from, to).join(""));
  return (
    <p class="hit-snippet">
      {part(0, matchStart)}
      <mark>{part(matchStart, matchEnd)}</mark>
      {part(matchEnd)}
    </p>
  );
}

export function Search({ taskId, onClose }: { taskId: string | undefined; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const [here, setHere] = useState(false);
  const [active, setActive] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const text = useDebounced(typed.trim(), 150);
  const variables = { text, taskId: here ? taskId : null };
  const hits = usePages(SearchOperation, variables, (result) => result.search, { enabled: !!text, keepPrevious: true });
  const shown = text ? hits.data : undefined;

  useLayoutEffect(() => setActive(0), [text, here]);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const hrefOf = ({ session, turn, toolCall, message }: Hit) =>
    recordHref(session, (message.role === "TOOL_RESULT" && toolCall?.id) || turn.id, { find: text });
  const open = (hit: Hit) => {
    onClose();
    navigate(hrefOf(hit), { state: { fromSearch: true } });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!shown || event.isComposing || (!by && event.key !== "Enter")) return;
    event.preventDefault();
    if (by) setActive(clamp(active + by, 0, shown.length - 1));
    else if (shown[active] && !hits.isStale && text === typed.trim()) open(shown[active]);
    if (by && active + by >= shown.length - 1 && !hits.isFetching) hits.more?.();
  };

  const header = (
    <>
      <Icon name="search" />
      <input
        class="grow search-field"
        role="combobox"
        aria-label="Search text"
        aria-expanded={Boolean(shown?.length)}
        aria-controls="hits"
        aria-activedescendant={shown?.length ? `hit-${active}` : undefined}
        placeholder={here ? "Search this session" : "Search all sessions"}
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {taskId && (
        <Toggle value={here} onChange={setHere}>
          This session
        </Toggle>
      )}
    </>
  );
  return (
    <Dialog title="Search" width={760} header={header} onClose={onClose}>
      <div ref={list} class="hits">
        {!text && <p class="state">Prompts, answers, tool arguments and results, and skills.</p>}
        {text && !shown && <Pending query={hits} />}
        {shown?.length === 0 && <Empty title="Nothing found">Every word must occur, and matches from its start.</Empty>}
        <div id="hits" role="listbox" aria-label="Results">
          {shown?.map((hit, index) => (
            <a
              key={index}
              id={`hit-${index}`}
              class="hit"
              role="option"
              aria-selected={index === active}
              href={hrefOf(hit)}
              onClick={(event) => {
                if (event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                open(hit);
              }}
            >
              <p class="line muted">
                <CategoryBadge {...hit.message} />
                <span class="clip grow">{oneLine(hit.session.label)}</span>
                <Time value={hit.turn.createdAt} terse />
              </p>
              <Snippet {...hit} />
            </a>
          ))}
        </div>
        {shown && <More pages={hits} />}
      </div>
    </Dialog>
  );
}
