import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import button, rows
from tests.support.processes import run, serving
from tests.support.team import SECRETS, TOKENS

# What a laptop without Wi-Fi tells its pages. Its own server is still within reach.
LOSE_WIFI = """() => {
  Object.defineProperty(navigator, "onLine", { value: false });
  dispatchEvent(new Event("offline"));
}"""


@pytest.fixture
async def page(store, tmp_path, open_page):
    assert run(store, "import", logs.captured().write(tmp_path / "logs")).status == 0
    with serving(store) as server:
        page = await open_page(server.url)
        await expect(rows(page, "Sessions")).to_have_count(1)
        yield page


async def test_a_delete_that_could_not_be_sent_is_never_sent_later(store, page, tmp_path):
    deletes = []
    page.on("request", lambda request: "DeleteSession" in (request.post_data or "") and deletes.append(request))
    await page.context.set_offline(True)
    await button(page, "Delete session").click()
    await button(page, "Delete").click()
    await expect(page.get_by_role("alert")).to_contain_text("The server did not answer.")
    await button(page, "Dismiss").click()

    await page.context.set_offline(False)
    assert run(store, "import", logs.profiled().write(tmp_path / "logs")).status == 0

    await expect(rows(page, "Sessions")).to_have_count(2)
    assert len(deletes) == 1


async def test_a_refresh_that_cannot_reach_the_server_leaves_the_list(store, page, tmp_path):
    async def drop_the_list(route):
        await (route.abort() if "SessionList" in route.request.post_data else route.continue_())

    await page.route("**/graphql", drop_the_list)
    for log in (logs.profiled(), logs.long()):  # By the second failure, the page has dealt with the first.
        async with page.expect_event("requestfailed"):
            assert run(store, "import", log.write(tmp_path / "logs")).status == 0

    await expect(rows(page, "Sessions")).to_have_count(1)


async def test_without_wifi_the_page_still_deletes_reads_and_follows(store, page, tmp_path):
    await page.evaluate(LOSE_WIFI)

    await button(page, "Delete session").click()
    await button(page, "Delete").click()
    await expect(page.get_by_text("No sessions yet")).to_be_visible()

    assert run(store, "import", logs.profiled().write(tmp_path / "logs")).status == 0
    await expect(rows(page, "Sessions")).to_have_count(1)


async def test_without_wifi_signing_in_works(store, open_page):
    with serving(store, ACCESS_TOKENS=TOKENS) as server:
        page = await open_page(server.url)
        await page.get_by_label("Access token").fill(SECRETS["laptop"])
        await page.evaluate(LOSE_WIFI)

        await button(page, "Sign in").click()

        await expect(page.get_by_role("banner")).to_contain_text("laptop")
