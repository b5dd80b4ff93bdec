import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { t } from "#macro";
import { signInNeeded } from "../api/client";
import { followStore } from "../api/live";
import { useFileDrop } from "../import/files";
import { openImport } from "../import/jobs";
import { useKeys } from "../lib/hooks";
import { lazy } from "../lib/lazy";
import { type Route, routeOf } from "../lib/routes";
import { useStore } from "../lib/store";
import { setParams, useUrl } from "../lib/url";
import { SessionPage } from "../session/SessionPage";
import { SessionsPage } from "../sessions/SessionsPage";
import { Empty, Failure } from "../ui/States";
import { UsagePage } from "../usage/UsagePage";
import { Activity } from "./Activity";
import { Help } from "./Help";
import { Search } from "./Search";
import { SignIn } from "./SignIn";
import { searchIsOpen } from "./searchForm";
import { TopBar } from "./TopBar";
import { WatchBanner } from "./WatchBanner";
import "./app.css";

const ComparePage = lazy(() => import("../compare/ComparePage").then((module) => module.ComparePage));
const ImportDialog = lazy(() => import("../import/ImportDialog").then((module) => module.ImportDialog));

export function App() {
  return useStore(signInNeeded) ? <SignIn /> : <Shell />;
}

/** Moves the focus through the rows of whichever tables are on the page. */
function focusRow(by: number): boolean {
  const rows = [...document.querySelectorAll<HTMLElement>("main [data-row]")];
  const current = rows.indexOf(document.activeElement as HTMLElement);
  rows[current < 0 ? 0 : current + by]?.focus();
  return rows.length > 0;
}

function Shell() {
  const url = useUrl();
  const route = routeOf(url.pathname);
  const [helping, setHelping] = useState(false);
  const searching = useStore(searchIsOpen);
  const openSearch = () => {
    setHelping(false);
    searchIsOpen.set(true);
  };
  useLayoutEffect(followStore, []);
  const dragging = useFileDrop((files) =>
    import("../import/steps").then(({ readFiles }) => readFiles(files), openImport),
  );
  useKeys({
    "Ctrl+k": openSearch,
    "?": () => setHelping(true),
    "/"() {
      const field = document.querySelector<HTMLInputElement>("[data-find]");
      if (field) field.select();
      else openSearch();
    },
    j: () => focusRow(1),
    k: () => focusRow(-1),
  });

  return (
    <div class={dragging ? "shell dragging" : "shell"} data-invitation={t`Drop logs to import them`}>
      <TopBar page={route.page} onSearch={openSearch} onHelp={() => setHelping(true)} />
      <WatchBanner />
      <Activity />
      <main class="view">
        <Boundary key={route.page === "session" ? route.taskId : route.page}>{pageOf(route)}</Boundary>
      </main>
      {searching && <Search taskId={route.page === "session" ? route.taskId : undefined} />}
      {helping && <Help onClose={() => setHelping(false)} />}
      {url.searchParams.has("import") && (
        <ImportDialog
          jobId={url.searchParams.get("import")}
          onClose={() => setParams({ import: null }, { replace: true })}
        />
      )}
    </div>
  );
}

function pageOf(route: Route) {
  if (route.page === "session") return <SessionPage {...route} />;
  if (route.page === "sessions") return <SessionsPage />;
  if (route.page === "compare") return <ComparePage />;
  if (route.page === "usage") return <UsagePage />;
  return (
    <Empty title={t`There is no such page`}>
      <a class="link" href="/">
        {t`Go to the sessions`}
      </a>
    </Empty>
  );
}

function Boundary({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary(reportError);
  return error ? <Failure error={new Error(t`This view could not be shown: ${error}`)} retry={reset} /> : children;
}
