import shutil

from playwright.async_api import expect

from tests.browser.views import rows
from tests.builders.claude_code import SessionLog
from tests.support.processes import started


async def test_the_page_says_so_while_the_watched_folder_is_gone(store, tmp_path, open_page):
    folder, log = tmp_path / "<b>logs", SessionLog()
    log.prompt("Keep going.")
    log.write(folder)
    with started(store, "serve", "--port", "0", "--watch", folder) as server:
        page = await open_page(server.url)
        await expect(rows(page, "Sessions")).to_contain_text("Keep going.")

        shutil.rmtree(folder)
        await expect(page.get_by_role("alert")).to_contain_text(f"Cannot watch {folder}")
        await page.reload()
        await expect(page.get_by_role("alert")).to_contain_text("New activity may be missing.")

        log.write(folder)
        await expect(page.get_by_role("alert")).to_have_count(0)
