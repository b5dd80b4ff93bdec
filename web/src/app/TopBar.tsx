import { t } from "#macro";
import { disconnected, importProgress } from "../api/live";
import { LanguageSwitch } from "../i18n/LanguageSwitch";
import logo from "../icon.svg";
import { openImport } from "../import/jobs";
import { count } from "../lib/format";
import { recall } from "../lib/memory";
import type { Route } from "../lib/routes";
import { useStore } from "../lib/store";
import { switchScheme, useScheme } from "../lib/theme";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Controls";
import { CurrencySwitch } from "../ui/CurrencySwitch";
import { Icon } from "../ui/Icon";
import { SignOut } from "./SignOut";
import { useViewer } from "./viewer";

interface Props {
  page: Route["page"];
  onSearch(): void;
  onHelp(): void;
}

function StoreStatus() {
  const progress = useStore(importProgress);
  if (useStore(disconnected)) return <Badge tone="failure">{t`Reconnecting…`}</Badge>;
  // A followed log is imported again at each new line, which is no news.
  if (!progress || progress.sessionCount < 2) return null;
  return (
    <span class="line muted figure importing">
      <span class="from-medium">
        {t`Importing ${count(progress.doneSessionCount)} of ${count(progress.sessionCount)}`}
      </span>
      <progress aria-label={t`Import`} value={progress.doneByteCount} max={progress.byteCount} />
    </span>
  );
}

export function TopBar({ page, onSearch, onHelp }: Props) {
  const viewer = useViewer();
  const scheme = useScheme();
  const listAsLeft = page === "session" ? recall<string>("app", "sessionList") : undefined;
  return (
    <header class="top-bar">
      <a class="line brand" href="/">
        <img src={logo} width={16} height={16} alt={t`All sessions`} />
        <strong class="from-medium">turnlens</strong>
      </a>
      <nav class="line" aria-label={t`Pages`}>
        <a href="/usage" aria-current={page === "usage" ? "page" : undefined}>
          {t`Usage`}
        </a>
        <a href={listAsLeft ?? "/"} aria-current={page === "sessions" || page === "session" ? "page" : undefined}>
          {t`Sessions`}
        </a>
        <a href="/graphql" target="_blank" class="from-medium" rel="noopener">
          GraphiQL
        </a>
      </nav>
      <span class="grow" />
      <span role="status">
        <StoreStatus />
      </span>
      <Button aria-label={t`Search`} onClick={onSearch}>
        <Icon name="search" />
        <span class="from-medium muted search-hint">{t`Search`}</span>
        <kbd class="from-medium">Ctrl K</kbd>
      </Button>
      <Button aria-label={t`Import`} onClick={openImport}>
        <Icon name="upload" />
        <span class="from-medium">{t`Import`}</span>
      </Button>
      <CurrencySwitch />
      <LanguageSwitch />
      <IconButton icon="scheme" label={scheme === "dark" ? t`Light theme` : t`Dark theme`} onClick={switchScheme} />
      <span class="from-medium line">
        <IconButton icon="help" label={t`Keyboard shortcuts`} onClick={onHelp} />
      </span>
      {viewer?.name && (
        <>
          <span class="from-medium clip">{viewer.name}</span>
          <SignOut />
        </>
      )}
    </header>
  );
}
