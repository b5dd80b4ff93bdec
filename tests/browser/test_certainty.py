"""The page marks what is not exact, and keeps a fork's own work apart."""

from playwright.async_api import expect

from tests.builders.claude_code import SessionLog, tool, usage
from tests.support.processes import run, serving


async def test_a_fork_with_gaps_shows_floors_and_only_its_own_work(open_page, store, tmp_path):
    log = SessionLog()
    log.prompt("Build it.")
    log.call("Building.", tool("Bash", "It broke.", error=True, command="make"))
    log.call("It fails.")
    fork = log.fork("fork")
    fork.prompt("Explain.")
    fork.call("Thinking.", model="unlisted-model")
    fork.prompt("More.")
    fork.call("word " * 600, usage=usage(input=5000, output=1), stop=None)
    assert run(store, "import", log.write(tmp_path / "logs"), fork.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(f"{server.url}/sessions/{fork.id}/overview")
        await expect(page.locator(".tiles")).to_contain_text("≥$")
        await expect(page.get_by_text("By the size of the answers, output is about")).to_be_visible()
        await expect(page.get_by_text("Largest calls")).to_be_visible()
        await expect(page.get_by_text("None failed.")).to_be_visible()
        await page.get_by_role("link", name="Original").click()
        await expect(page.locator(f'dd a[href$="{fork.id}"]')).to_be_visible()
        await page.goto(f"{server.url}/sessions/{fork.id}/timeline")
        lanes = page.locator(".lane-labels span")
        await expect(lanes).to_have_text(["prompt", "model"])
        await page.get_by_text("Show inherited work").click()
        await expect(lanes).to_have_text(["prompt", "model", "tool"])
