import { disconnected, importProgress } from "../api/live";
import logo from "../icon.svg";
import { openImport } from "../import/opening";
import { count } from "../lib/format";
import { recall } from "../lib/memory";
import type { Route } from "../lib/routes";
import { useStore } from "../lib/store";
import { switchScheme, useScheme } from "../lib/theme";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Controls";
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
  if (useStore(disconnected)) return <Badge tone="failure">Reconnecting…</Badge>;
  // A followed log is imported again at each new line, which is no news.
  if (!progress || progress.sessionCount < 2) return null;
  return (
    <span class="line muted figure importing">
      <span class="from-medium">
        Importing {count(progress.doneSessionCount)} of {count(progress.sessionCount)}
      </span>
      <progress aria-label="Import" value={progress.doneByteCount} max={progress.byteCount} />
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
        <img src={logo} width={16} height={16} alt="All sessions" />
        <strong class="from-medium">turnlens</strong>
      </a>
      <nav class="line" aria-label="Pages">
        <a href="/usage" aria-current={page === "usage" ? "page" : undefined}>
          Usage
        </a>
        <a href={listAsLeft ?? "/"} aria-current={page === "sessions" || page === "session" ? "page" : undefined}>
          Sessions
        </a>
        <a href="/graphql" target="_blank" class="from-medium" rel="noopener">
          GraphiQL
        </a>
      </nav>
      <span class="grow" />
      <span role="status">
        <StoreStatus />
      </span>
      <Button aria-label="Search" onClick={onSearch}>
        <Icon name="search" />
        <span class="from-medium muted search-hint">Search</span>
        <kbd class="from-medium">Ctrl K</kbd>
      </Button>
      <Button aria-label="Import" onClick={openImport}>
        <Icon name="upload" />
        <span class="from-medium">Import</span>
      </Button>
      <IconButton icon="scheme" label={scheme === "dark" ? "Light theme" : "Dark theme"} onClick={switchScheme} />
      <span class="from-medium line">
        <IconButton icon="help" label="Keyboard shortcuts" onClick={onHelp} />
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
