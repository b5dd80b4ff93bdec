"""Log text stays text. The client must manage that by itself, so these tests also run with the CSP off."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.async_api import expect

from tests.browser.views import address, button, inspector, records, rows, section, tab
from tests.builders.claude_code import SessionLog, agent, skill, tool
from tests.support.processes import run, serving

_FOREIGN = "script, iframe, object, embed, style, form, img, video, base, meta, link, [onerror], [onload], [href^=java]"
_OVERFLOW = "element => element.scrollWidth - element.clientWidth"


@pytest.fixture
def bystander():
    """Another origin, which notes every request that reaches it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def markup(url):
    return f"""<img src="{url}/img" onerror="window.ran = 1"> <script>window.ran = 1</script>

<iframe src="{url}/frame"></iframe><style>@import "{url}/style"; body {{ display: none }}</style>
<svg onload="window.ran = 1"><image href="{url}/svg"/></svg><meta http-equiv="refresh" content="0;url={url}">

![pixel]({url}/markdown) [click me](javascript:window.ran=1) [quoted]({url}/"onmouseover="window.ran=1)

```"><img src={url}/fence>
</code></pre><img src="{url}/code">
```

**Still bold.**"""


@pytest.fixture
def serve(store, tmp_path):
    with serving(store) as server:

        def add(log):
            assert run(store, "import", log.write(tmp_path / "logs")).status == 0
            return server.url

        yield add


@pytest.mark.parametrize("bypass_csp", [False, True], ids=["with the CSP", "without it"])
async def test_markup_in_a_log_runs_nothing_and_fetches_nothing(serve, open_page, bystander, bypass_csp):
    text = markup(bystander.url)
    log = SessionLog("hostile")
    log.prompt(text)
    log.call(text, tool("Bash", text, error=True, command=text), skill(text[:70], text), thinking=text)
    log.call("Asking.", agent(text, lambda helper: helper.call(text), description=text, type=text[:70]))
    log.call(text)
    page = await open_page(serve(log), bypass_csp=bypass_csp)

    async def shows_it_as_text(part):
        await expect(part).to_contain_text('<img src="http')
        await expect(page.locator("main").locator(_FOREIGN)).to_have_count(0)

    await shows_it_as_text(rows(page, "Sessions"))
    await rows(page, "Sessions").get_by_role("link").click()
    for name in ("Overview", "Context", "Timeline", "Subagents", "Skills", "Interactions"):
        await tab(page, name).click()
        await shows_it_as_text(page.locator("main .scroll"))
    await page.get_by_role("article").get_by_role("button").click()
    await expect(section(page, "Returned").locator("strong", has_text="Still bold.")).to_be_visible()
    await shows_it_as_text(section(page, "Returned"))

    await tab(page, "Turns").click()
    for kind in ("PROMPT", "TOOL", "DISPATCH", "MODEL_CALL"):
        await page.locator(f"[data-kind={kind}]").first.click()
        await expect(inspector(page)).to_contain_text("<script>window.ran = 1</script>")
        await shows_it_as_text(inspector(page))
    await button(page, "Chat").click()
    await section(page, "Conversation").locator(".dead-link", has_text="click me").first.click()
    await section(page, "Conversation").get_by_role("link", name="quoted").first.hover()
    await shows_it_as_text(section(page, "Conversation"))

    assert await page.evaluate("window.ran") is None
    assert bystander.requests == []


async def test_awkward_text_is_shown_whole_and_fits(serve, open_page):
    megabyte = "".join(f"line {number} of the build output\n" for number in range(36_000)) + "the last line"
    coloured = "\x1b[2K\x1b]0;title\x07\x1b[31mFAILED\x1b[0m tests/test_cart.py\x1b[?25h"
    log = SessionLog("awkward")
    log.prompt("修复购物车的舍入错误 🛒👩‍💻")
    log.call("x" * 5000, tool("Bash", coloured, command="pytest"), tool("Bash", megabyte, command="make"))
    log.call("> " * 20_000 + "deep")
    page = await open_page(address(serve(log), log, "/turns"))
    await expect(page.get_by_role("heading", level=1)).to_have_text("修复购物车的舍入错误 🛒👩‍💻")

    await expect(records(page, "pytest")).to_contain_text("→ FAILED tests/test_cart.py")
    await records(page, "pytest").click()
    await expect(section(page, "Result").locator("pre")).to_have_text("FAILED tests/test_cart.py")
    await expect(section(page, "Result").locator(".ansi-red")).to_have_text("FAILED")

    await records(page, "make").click()
    await expect(section(page, "Result")).to_contain_text("the last line")
    assert await section(page, "Result").locator("pre").text_content() == megabyte

    await records(page, "xxxx").click()
    await inspector(page).get_by_role("button", name="Output").click()
    await expect(inspector(page).locator(".markdown p")).to_have_text("x" * 5000)
    assert await inspector(page).locator(".scroll").evaluate(_OVERFLOW) == 0
    await button(page, "Chat").click()
    await expect(section(page, "Conversation")).to_contain_text("x" * 5000)
    await section(page, "Conversation").get_by_role("button", name="Read all").click()
    await expect(section(page, "Conversation")).to_contain_text("deep")
    assert await section(page, "Conversation").evaluate(_OVERFLOW) == 0
