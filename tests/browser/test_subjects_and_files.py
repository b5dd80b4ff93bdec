"""A session's chart leads to its calls, and its files to their diffs."""

from playwright.async_api import expect

from tests.browser.views import address, inspector
from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import run, serving


async def test_the_keyboard_zooms_to_a_file_and_the_files_tab_shows_its_diff(open_page, store, tmp_path):
    log = SessionLog()
    log.prompt("Fix it.")
    log.call("", tool("Read", "total = 1\n" * 3000, file_path="/srv/shop/cart.py"))
    log.call("", tool("Edit", "Done.", file_path="/srv/shop/cart.py", old_string="total = 1", new_string="total = 2"))
    log.call("Done.")
    log.write(tmp_path / "logs")
    assert run(store, "import", tmp_path / "logs").status == 0
    with serving(store) as server:
        page = await open_page(server.url)
        await page.get_by_role("link", name="Fix it.").click()
        await page.get_by_role("link", name="Context", exact=True).click()
        await page.get_by_role("treeitem", name="Files").press("Enter")
        await expect(page.get_by_role("treeitem", name="cart.py")).to_be_focused()
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("table", name="What made").get_by_role("link")).to_contain_text(["Read", "Edit"])

        await page.get_by_role("link", name="Files", exact=True).click()
        await page.get_by_role("table", name="Files").get_by_role("link", name="cart.py").click()
        await expect(page.locator(".diff-line")).to_have_text(["total = 1", "total = 2"])


async def test_the_files_tab_says_what_a_metadata_only_session_lacks(open_page, store, tmp_path):
    log = SessionLog("bare")
    log.prompt("Write it.")
    log.call("", tool("Write", "Created.", file_path="/srv/shop/cart.py", content="total = 1"))
    log.call("", tool("Read", "Hello", file_path="/srv/shop/README.md"))
    log.call("Done.")
    log.write(tmp_path / "logs")
    assert run(store, "import", "--metadata-only", tmp_path / "logs").status == 0
    with serving(store) as server:
        page = await open_page(server.url)
        await page.locator("a[data-row]").click()
        await page.get_by_role("link", name="Files", exact=True).click()
        await expect(page.get_by_text("so it has no diffs")).to_be_visible()
        await page.get_by_role("table", name="Files").get_by_role("link").click()
        await expect(page.get_by_text("The text of this change is not in the store.")).to_be_visible()


async def test_an_overwrite_shows_its_patch_and_a_refusal_is_no_failure(open_page, store, tmp_path):
    log, patch = SessionLog("patched"), {"structuredPatch": [{"newStart": 7, "lines": ["-old", "-older", "+new"]}]}
    log.prompt("Rewrite it.")
    log.call("", tool("Write", "The user doesn't want to proceed.", error=True, file_path="/srv/shop/cart.py"))
    log.call("", tool("Write", outcome=patch, file_path="/srv/shop/cart.py", content="kept\nnew"))
    assert run(store, "import", log.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(address(server.url, log, "/files"))
        await page.get_by_role("table", name="Files").get_by_role("link", name="cart.py").click()
        await expect(page.locator(".diff-line")).to_have_text(["old", "older", "new"])
        await expect(page.get_by_text("From line 7, +1 −2")).to_be_visible()
        await expect(page.get_by_text("refused", exact=True)).to_be_visible()
        await page.get_by_text("Open the call").last.click()
        await expect(inspector(page).locator(".diff-line")).to_have_text(["old", "older", "new"])
