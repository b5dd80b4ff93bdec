"""axe-core finds no serious or critical fault on any view."""

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.browser import logs
from tests.support.processes import run

SESSION = "/sessions/3e39fcdb-4985-4ce2-af9c-a0e724f2d622"  # An example with subagents.
TABS = ("overview", "turns", "context", "timeline", "subagents", "interactions", "skills", "files", "what-if")
VIEWS = (
    "/",
    "/?import=true",
    "/usage",
    *(f"/usage?by={view}" for view in ("unused", "startup", "rebuild", "model", "tool", "command", "hook")),
    *(f"/usage?{view}" for view in ("measure=TIME", "by=failure", "by=failure&row=scan", "by=runs&row=stocktake")),
    "/compare?skill=stocktake",
    "/usage?by=what-if&cache=ONE_HOUR&compact=50000&scale=0.5:CONVERSATION::answers",
    "/usage?by=size&row=0-50k",
    "/usage?by=previous&from=2026-01-01&to=2026-12-31",
    *(f"{SESSION}/{tab}" for tab in TABS),
    f"{SESSION}/turns?mode=chat",
    "/compare?a=3e39fcdb&b=ba9ed86c",
)

# Between them, these two have each language, scheme and width.
each_look = pytest.mark.parametrize(
    "look",
    [
        pytest.param({"locale": "en-US", "color_scheme": "light", "width": 1440}, id="english-light-wide"),
        pytest.param({"locale": "zh-CN", "color_scheme": "dark", "width": 400}, id="chinese-dark-narrow"),
    ],
)


async def serious_faults(page):
    await expect(page.locator("h1").first).to_be_attached()
    await expect(page.locator(".loading")).to_have_count(0)
    results = await Axe().run(page)
    return [
        f"{fault['id']} at {page.url}: {node['html']}"
        for fault in results.response["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@each_look
async def test_each_view(open_page, site, look):
    page = await open_page("about:blank", **look)
    faults = []
    for view in VIEWS:
        await page.goto(site + view)
        faults += await serious_faults(page)
    assert faults == []


@each_look
async def test_the_inspector_and_search(open_page, site, look):
    page = await open_page("about:blank", **look)
    faults = []
    for record in (".record[data-kind=MODEL_CALL]", ".record.tool"):
        await page.goto(f"{site}{SESSION}/turns")
        await page.locator(record).first.click()
        await expect(page.locator(".inspector")).to_be_visible()
        faults += await serious_faults(page)
    await page.keyboard.press("Control+k")
    await page.locator(".search-field").fill("test")
    await expect(page.locator(".hit").first).to_be_visible()
    assert faults + await serious_faults(page) == []


@each_look
async def test_the_report(open_page, store, tmp_path, look):
    report = tmp_path / "report.html"
    for arguments in (("import", logs.profiled().write(tmp_path / "logs")), ("export", "last", "-o", report)):
        assert run(store, *arguments).status == 0
    assert await serious_faults(await open_page(report.as_uri(), **look)) == []
