"""The dialog says what a deletion does beyond removing the session."""

from playwright.async_api import expect

from tests.browser.views import button, rows
from tests.builders.claude_code import SessionLog, usage
from tests.cli.test_compare import NEW, OLD
from tests.support.processes import run, serving


async def test_the_dialog_names_the_cost_that_passes_to_a_fork(store, open_page, tmp_path):
    original = SessionLog("original", model="claude-haiku-4-5")
    original.prompt("Add a discount.")
    original.call("Done.", usage=usage(input=150_000))
    fork = original.fork("fork")
    fork.title("In decimals")
    fork.call("Converted.")
    assert run(store, "import", original.write(tmp_path / "logs"), fork.write(tmp_path / "logs")).status == 0

    with serving(store) as server:
        page = await open_page(server.url)
        await button(page.get_by_role("row").filter(has_text="$0.15"), "Delete session").click()

        dialog = page.get_by_role("dialog")
        await expect(dialog).to_contain_text("It stays out of later imports until you choose it by name.")
        await expect(dialog).to_contain_text("The fork In decimals has copies of 1 call")
        await expect(dialog).to_contain_text("Their cost, $0.15, passes to it.")


async def test_deleting_the_only_row_of_the_last_page_shows_the_page_before(store, open_page, tmp_path):
    for number in range(51):
        log = SessionLog(f"errand {number}")
        log.prompt(f"Errand {number}.")
        log.call("Done.")
        log.write(tmp_path / "logs")
    assert run(store, "import", "--all", tmp_path / "logs").status == 0

    with serving(store) as server:
        page = await open_page(server.url)
        await button(page, "Next").click()
        await expect(rows(page, "Sessions")).to_have_count(1)
        await button(page, "Delete session").click()
        await button(page, "Delete").click()

        await expect(rows(page, "Sessions")).to_have_count(50)
        await expect(button(page, "Next")).to_be_disabled()


async def test_a_failed_delete_says_so_and_one_that_works_leaves_no_tick_or_comparison(store, open_page, tmp_path):
    assert run(store, "import", *(log.write(tmp_path / "logs") for log in (OLD, NEW))).status == 0

    async def refuse_deleting(route):
        await (route.abort() if "deleteSession" in route.request.post_data else route.fallback())

    with serving(store) as server:
        page = await open_page(server.url)
        comparison = await open_page(f"{server.url}/compare?a={OLD.id}&b={NEW.id}")
        await expect(rows(comparison, "Totals").first).to_be_visible()
        for index in range(2):
            await rows(page, "Sessions").nth(index).get_by_role("checkbox").check()
        await page.route("**/graphql", refuse_deleting)
        await button(page, "Delete session").first.click()
        await button(page, "Delete").click()
        await page.keyboard.press("Escape")
        await expect(page.get_by_role("alert")).to_contain_text("failed. The server did not answer")

        await page.unroute("**/graphql")
        await button(page, "Try again").click()

        await expect(page.get_by_text("Tick one more to compare.")).to_be_visible()
        await expect(comparison.get_by_role("alert")).to_contain_text("is not in the store")
        await expect(rows(comparison, "Totals")).to_have_count(0)
