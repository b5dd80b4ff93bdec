import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#macro";
import { usePages } from "../api/client";
import { Search as SearchOperation } from "../api/generated";
import { clamp, useDebounced } from "../lib/hooks";
import { placeHref, recordHref } from "../lib/routes";
import { useStore } from "../lib/store";
import { navigate } from "../lib/url";
import { periodOf } from "../sessions/filters";
import { oneLine, withoutAnsi } from "../text/ansi";
import { Badge } from "../ui/Badge";
import { Toggle } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CategoryBadge } from "../ui/labels";
import { Empty, More, Pending } from "../ui/States";
import { Time } from "../ui/Values";
import { filterCount, SearchOptions } from "./SearchOptions";
import { keepInHistory, type SearchForm, searchForm, searchIsOpen } from "./searchForm";

type Hit = SearchOperation["search"]["nodes"][number];
type NamedSession = SearchOperation["search"]["sessions"][number];

/** More would push the messages out of sight. */
const SESSIONS_SHOWN = 5;
const PAGE_SIZE = 30; // As in the Search operation.

interface Result {
  href: string;
  content: ComponentChildren;
}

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

function messageResult(hit: Hit, find: string): Result {
  const { session, turn, toolCall, message } = hit;
  return {
    href: recordHref(session, (message.role === "TOOL_RESULT" && toolCall?.id) || turn.id, { find }),
    content: (
      <>
        <p class="line muted">
          <CategoryBadge {...message} />
          <span class="clip grow">{oneLine(session.label)}</span>
          <Time value={turn.createdAt} terse />
        </p>
        <Snippet {...hit} />
      </>
    ),
  };
}

function sessionResult({ taskId, label, startTime }: NamedSession): Result {
  return {
    href: placeHref({ taskId }),
    content: (
      <>
        <p class="line muted">
          <Badge tone="system">{t`Session`}</Badge>
          <span class="clip grow">{taskId}</span>
          <Time value={startTime} terse />
        </p>
        <p class="hit-snippet">{oneLine(label)}</p>
      </>
    ),
  };
}

function filterOf({ repository, role, from, to }: SearchForm) {
  const period = periodOf(new URLSearchParams({ from, to }));
  return { ...period, sessions: repository ? { repository } : null, roles: role ? [role] : null };
}

function close(): void {
  keepInHistory(undefined);
  searchIsOpen.set(false);
}

function open({ href }: Result): void {
  keepInHistory(searchForm.get());
  searchIsOpen.set(false);
  navigate(href, { state: { fromSearch: true } });
}

export function Search({ taskId }: { taskId: string | undefined }) {
  const form = useStore(searchForm);
  const [active, setActive] = useState(0);
  const [enterPressed, setEnterPressed] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const here = taskId !== undefined && form.taskId === taskId;
  const text = useDebounced(form.text.trim(), 150);
  const variables = { text, taskId: here ? taskId : null, orderBy: form.order, filter: filterOf(form) };
  const hits = usePages(SearchOperation, variables, (result) => result.search, { enabled: !!text, keepPrevious: true });
  const { sessions = [], ranking } = hits.firstResult?.search ?? {};
  const shown =
    text && hits.data
      ? [...sessions.slice(0, SESSIONS_SHOWN).map(sessionResult), ...hits.data.map((hit) => messageResult(hit, text))]
      : undefined;

  useLayoutEffect(() => field.current?.select(), []);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [active]);
  // The server ends a page early after many near misses, as for "C++".
  const isShort = Boolean(shown && hits.more && !hits.isStale && !hits.error) && (hits.data?.length ?? 0) < PAGE_SIZE;
  useLayoutEffect(() => {
    if (isShort && !hits.isFetching) hits.more?.();
  }, [isShort, hits.isFetching, hits.data]);
  // Enter waits for the results of what was typed.
  useLayoutEffect(() => {
    if (!enterPressed || !shown || hits.isStale || (isShort && !shown.length) || text !== form.text.trim()) return;
    setEnterPressed(false);
    if (shown[active]) open(shown[active]);
  });

  const change = (changed: Partial<SearchForm>) => {
    searchForm.set({ ...searchForm.get(), ...changed });
    setActive(0);
    setEnterPressed(false);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!by && event.key !== "Enter")) return;
    event.preventDefault();
    if (!by) setEnterPressed(true);
    if (!by || !shown) return;
    setActive(clamp(active + by, 0, shown.length - 1));
    if (active + by >= shown.length - 1 && !hits.isFetching) hits.more?.();
  };

  const header = (
    <>
      <Icon name="search" />
      <input
        ref={field}
        class="grow search-field"
        role="combobox"
        aria-label={t`Search text`}
        aria-expanded={Boolean(shown?.length)}
        aria-controls="hits"
        aria-activedescendant={shown?.length ? `hit-${active}` : undefined}
        placeholder={here ? t`Search this session` : t`Search all sessions`}
        spellcheck={false}
        value={form.text}
        onInput={(event) => change({ text: event.currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      {taskId && (
        <Toggle value={here} onChange={(on) => change({ taskId: on ? taskId : undefined })}>
          {t`This session`}
        </Toggle>
      )}
    </>
  );
  return (
    <Dialog title={t`Search`} width={760} header={header} onClose={close}>
      <SearchOptions form={form} onChange={change} />
      <div ref={list} class="hits">
        {!text && (
          <p class="state">
            {t`Search prompts, answers, tool calls, skills, and the titles and ids of sessions. Put a phrase in quotation marks.`}
          </p>
        )}
        {text && !shown && <Pending query={hits} />}
        {shown && ranking && !ranking.isComplete && (
          <p class="hits-note muted">
            {t`Older messages are not ranked by whether the words are side by side. Search for a phrase to find those.`}
          </p>
        )}
        {shown && sessions.length > SESSIONS_SHOWN && (
          <p class="hits-note muted">
            {t`More sessions have a matching title. Add a word, or filter the list of sessions.`}
          </p>
        )}
        {shown?.length === 0 && !hits.more && (
          <Empty title={t`Nothing found`}>
            {filterCount(form)
              ? t`Nothing matches with these filters.`
              : t`Every word must occur, and matches from its start.`}
          </Empty>
        )}
        <div id="hits" role="listbox" aria-label={t`Results`}>
          {shown?.map((result, index) => (
            <a
              key={index}
              id={`hit-${index}`}
              class="hit"
              role="option"
              aria-selected={index === active}
              href={result.href}
              onClick={(event) => {
                if (event.ctrlKey || event.metaKey) return;
                event.preventDefault();
                open(result);
              }}
            >
              {result.content}
            </a>
          ))}
        </div>
        {isShort ? <p class="state" role="status">{t`Still searching…`}</p> : shown && <More pages={hits} />}
      </div>
    </Dialog>
  );
}
