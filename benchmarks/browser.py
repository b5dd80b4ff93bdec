"""What the web client takes to open a long session, and to show a new line: `python -m benchmarks.browser`."""

from __future__ import annotations

import gzip
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import made_up
from benchmarks.product import Product, scratch
from tests.browser.chromium import MISSING, find_chromium
from tests.builders.claude_code import SessionLog, lines, tool
from tests.support.postgres import free_port

_RUNS = 7
_MAX_SCRIPT_KB, _MAX_ROWS = 150, 150
_VIEWPORT = {"width": 1440, "height": 900}

# Notes when the first row that has its text is painted, in milliseconds from the start of navigation.
_WATCH_FOR_ROWS = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[role=option] [data-searched]")?.textContent) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.firstRows = performance.now(); }));
}).observe(document, { childList: true, subtree: true });"""

_SCRIPTS_BEFORE_ROWS = """performance.getEntriesByType("resource")
  .filter(({ name, startTime }) => name.endsWith(".js") && startTime < window.firstRows).map(({ name }) => name)"""

# Scrolls by four rows a frame, then leaps through the whole list.
_SCROLL = """async () => {
  const list = document.querySelector("[role=listbox]");
  const frames = [];
  let rows = 0;
  for (let step = 0; step < 340; step++) {
    const began = performance.now();
    list.scrollTop = step < 300 ? step * 88 : ((step - 299) / 40) * list.scrollHeight;
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - began);
    rows = Math.max(rows, list.querySelectorAll("[role=option]").length);
  }
  return [rows, frames.sort((a, b) => a - b)];
}"""


def long_session(name: str, calls: int) -> SessionLog:
    log = SessionLog(name)
    log.prompt("Read everything.")
    made_up.work(log, random.Random(name), calls)
    return log


@contextmanager
def watching(log: SessionLog) -> Iterator[tuple[str, Path]]:
    """The address of the session's trajectory on a server that follows its log, and the log's path."""
    with scratch() as logs, scratch() as home:
        path, product, port = log.write(logs), Product(home), free_port()
        product.run("import", logs)
        with product.started("serve", "--port", port, "--watch", logs) as server:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False)
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/sessions/{log.id}/turns", path


@contextmanager
def opened(browser: Browser, url: str) -> Iterator[Page]:
    """With an empty cache, once its first rows show."""
    page = browser.new_page(viewport=_VIEWPORT)
    page.add_init_script(_WATCH_FOR_ROWS)
    page.goto(url)
    page.wait_for_function("() => window.firstRows")
    yield page
    page.close()


def opening(browser: Browser, url: str) -> None:
    times = []
    for _ in range(_RUNS):
        with opened(browser, url) as page:
            times.append(page.evaluate("window.firstRows"))
    with opened(browser, url) as page:
        size = page.locator(".pager span").first.inner_text()
        scripts = [httpx.get(name, trust_env=False).content for name in page.evaluate(_SCRIPTS_BEFORE_ROWS)]
        rows, frames = page.evaluate(_SCROLL)
    script_kb = sum(len(gzip.compress(each, 6)) for each in scripts) / 1000
    print(f"Script before the first rows: {script_kb:.0f} KB gzipped")
    print(f"First rows of {size}: {median(times):.0f} ms median, {max(times):.0f} ms at worst")
    print(f"Scrolling: at most {rows} rows in the DOM; frames {median(frames):.0f} ms median, {frames[322]:.0f} ms p95")
    if script_kb > _MAX_SCRIPT_KB or rows >= _MAX_ROWS:
        sys.exit(f"The budgets are {_MAX_SCRIPT_KB} KB of script, and fewer than {_MAX_ROWS} rows.")


def following(browser: Browser, url: str, log: SessionLog, path: Path) -> None:
    times = []
    with opened(browser, url) as page:
        size = page.locator(".pager span").first.inner_text()
        page.get_by_role("listbox").evaluate("list => list.scrollTop = list.scrollHeight")
        for number in range(_RUNS):
            time.sleep(max(times, default=0) * 3 + 2)  # Past any rest that the watcher takes after an import.
            written, words = len(log.records), f"New line {number}."
            log.call(words, tool("Bash", command="true"))
            with path.open("ab") as file:
                file.write(lines(log.records[written:]))
            began = time.perf_counter()
            page.wait_for_function(
                "words => document.querySelector('[role=listbox]').innerText.includes(words)", arg=words
            )
            times.append(time.perf_counter() - began)
    megabytes = path.stat().st_size / 10**6
    print(f"A new line after {size} ({megabytes:.1f} MB): {median(times):.2f} s median, {max(times):.2f} s at worst")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright) or sys.exit(MISSING))
        log = long_session("long", 4900)
        with watching(log) as (url, path):
            opening(browser, url)
            following(browser, url, log, path)
        log = long_session("ordinary", 250)
        with watching(log) as (url, path):
            following(browser, url, log, path)


if __name__ == "__main__":
    main()
