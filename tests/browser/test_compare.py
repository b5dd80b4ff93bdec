from playwright.async_api import expect

from tests.browser.views import button, rows, section
from tests.cli.test_compare import NEW, OLD
from tests.support.processes import run, serving


async def test_two_ticked_sessions_and_two_periods_are_compared(store, tmp_path, open_page):
    run(store, "import", *(log.write(tmp_path / "logs") for log in (OLD, NEW)))
    with serving(store) as server:
        page = await open_page(server.url)
        for index in range(2):
            await rows(page, "Sessions").nth(index).get_by_role("checkbox").check()
        await button(page, "Compare the two").click()
        await expect(page.locator(".diff-removed")).to_have_text("Fix the cart.")
        await expect(section(page, "Prompt size of the main agent").locator("canvas")).to_be_visible()
        await expect(rows(page, "Steps")).to_have_count(2)
        await button(page, "Only the differences").click()
        await expect(rows(page, "Steps").locator("td")).to_contain_text(["", "tax.py"])
        await expect(rows(page, "Steps")).to_have_count(1)

        await page.goto(f"{server.url}/usage")
        await button(page, "7 days").click()
        await button(page, "Against previous").click()
        await expect(rows(page, "Factors").filter(has_text="Calls a session")).to_contain_text("2.03.0")
        await expect(rows(page, "Changes").filter(has_text="tax.py")).to_contain_text("+$")
