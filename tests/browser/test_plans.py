"""A plan's windows on the Usage page."""

from playwright.async_api import expect

from tests.browser.views import button, rows
from tests.builders.codex import START_MS
from tests.builders.plans import HOUR_S, PlanRollout
from tests.support.processes import run, serving


async def test_a_row_opens_the_profile_of_just_that_window(store, tmp_path, open_page):
    rollout, reset = PlanRollout(), START_MS // 1000 + 280
    for percent in (94, 96, 98, 100):
        rollout.read(percent, reset)
    rollout.read(1, reset + 5 * HOUR_S)
    assert run(store, "import", rollout.write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(f"{server.url}/usage")
        calls = page.locator(".tiles > div", has_text="Model calls").locator(".tile-value")
        await expect(calls).to_have_text("5")
        await button(page, "Plan windows").click()
        await rows(page, "Plan windows").filter(has_text="100%").click()
        await page.reload()
        await expect(calls).to_have_text("4")
        await expect(rows(page, "Sessions in this window")).to_contain_text(["~6.0"])

        await button(page, "All time").click()
        await expect(rows(page, "Sessions in this window")).to_have_count(0)
        await button(page, "Hour").click()
        await expect(rows(page, "Usage by Hour")).to_contain_text(["2026-11-30 09:00"])


async def test_a_window_leaves_out_other_users_and_the_filters_in_force(store, tmp_path, open_page):
    own = PlanRollout()
    other = PlanRollout(clock=own.clock)
    for percent in (94, 100):
        own.read(percent, START_MS // 1000 + 280)
    other.read(5, START_MS // 1000 + 280)
    assert run(store, "import", own.write(tmp_path / "own")).status == 0
    assert run(store, "import", "--user", "ann", other.write(tmp_path / "other")).status == 0
    with serving(store) as server:
        page = await open_page(f"{server.url}/usage?plans=1&without=review")
        calls = page.locator(".tiles > div", has_text="Model calls").locator(".tile-value")
        await expect(page.get_by_role("combobox", name="User")).to_be_visible()
        await rows(page, "Plan windows").filter(has_text="100%").click()
        await expect(calls).to_have_text("2")
        assert "without" not in page.url
        await button(page, "With no user").click()
        await expect(calls).to_have_text("3")
