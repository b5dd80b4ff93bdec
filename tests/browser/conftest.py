import os
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

import turnlens
from tests.browser import logs
from tests.browser.chromium import MISSING, find_chromium
from tests.support.lens import EXAMPLES
from tests.support.needs import missing
from tests.support.processes import run, serving
from turnlens.settings import Settings

FIREFOX = os.environ.get("FIREFOX")  # The path of a Firefox to use in place of Chromium.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
async def open_page():
    """Opens an address in a fresh profile. The test fails if the page throws, or if its CSP had to block anything."""
    if not Path(turnlens.__file__).with_name("static").is_dir():
        missing("The web client is not built: run `npm ci && npm run build` in web/")
    faults = []
    async with AsyncExitStack() as stack:
        playwright = await stack.enter_async_context(async_playwright())
        if FIREFOX:
            browser = await playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        else:
            browser = await playwright.chromium.launch(executable_path=find_chromium(playwright) or missing(MISSING))
        stack.push_async_callback(browser.close)

        async def open_at(url, *, width=1440, locale="en-US", timezone_id="UTC", **options):
            viewport = {"width": width, "height": 900}
            if FIREFOX:  # It cannot be told to pretend these.
                options |= dict.fromkeys(("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null")
            page = await browser.new_page(viewport=viewport, locale=locale, timezone_id=timezone_id, **options)
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            await page.goto(url)
            return page

        yield open_at
    assert faults == []


@pytest.fixture
def store(tmp_path):
    """The settings of an empty store."""
    return Settings(tmp_path / "data", None)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The address of a server that holds the examples and `logs`. Tests that share it only read."""
    written = (logs.profiled(), logs.long(), logs.captured(), *logs.with_gaps())
    with serving_logs(tmp_path_factory.mktemp("site"), written, EXAMPLES) as url:
        yield url


@contextmanager
def serving_logs(folder, written, *paths):
    settings = Settings(folder / "data", None)
    for log in written:
        log.write(folder / "logs")
    with pytest.MonkeyPatch.context() as patch:
        for name in set(os.environ) - {"PATH"}:
            patch.delenv(name)
        patch.setenv("HOME", str(folder))
        imported = run(settings, "import", "--all", folder / "logs", *paths)
        assert imported.status == 0, imported.err
        with serving(settings) as server:
            patch.undo()
            yield server.url
