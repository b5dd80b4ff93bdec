from playwright.async_api import expect

from tests.browser.views import rows
from tests.builders.claude_code import SessionLog
from tests.support.processes import run, serving


async def test_the_page_says_how_to_give_a_price_and_takes_one_while_open(store, tmp_path, open_page):
    log = SessionLog(model="claude-opus-9")
    log.prompt("Price this.")
    log.call("Done.")
    log.line("cost-state", totalCostUSD=2.5, hasUnknownModelCost=True)
    run(store, "import", log.write(tmp_path / "logs"))
    with serving(store) as server:
        page = await open_page(server.url)
        await rows(page, "Sessions").get_by_text("Price this.").click()
        advice = page.get_by_text("turnlens prices --update")
        await expect(advice).to_be_visible()
        await expect(page.get_by_text("The agent's own total is $2.50.")).to_be_visible()

        (store.data_dir / "prices.toml").write_text('[models."claude-opus-9"]\nsame_as = "claude-opus-5-6"')
        run(store, "prices")
        await expect(advice).to_have_count(0)
        await expect(page.get_by_text("The agent's own total is $2.50, against")).to_be_visible()
