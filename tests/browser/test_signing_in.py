import secrets

import pytest
from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import address, button, records, rows
from tests.support.processes import run, serving

TOKEN = secrets.token_hex(24)


@pytest.fixture
def team_site(store, tmp_path):
    assert run(store, "import", logs.captured().write(tmp_path / "logs")).status == 0
    with serving(store, ACCESS_TOKENS=f"reviewer:{TOKEN}") as server:
        yield server.url


async def sign_in(page, token):
    await page.get_by_label("Access token").fill(token)
    await button(page, "Sign in").click()


async def test_signing_in_leads_on_to_the_address_that_was_asked_for(team_site, open_page):
    page = await open_page(address(team_site, logs.captured(), "/turns"))
    await sign_in(page, "not-the-token")
    await expect(page.get_by_role("alert")).to_have_text("This server does not know that token.")

    await sign_in(page, TOKEN)

    await expect(records(page).first).to_contain_text("Check the invoice.")
    await expect(page.get_by_role("banner")).to_contain_text("reviewer")
    assert TOKEN not in await page.evaluate("document.cookie + JSON.stringify(localStorage) + location")

    await button(page, "Sign out").click()
    await expect(page.get_by_label("Access token")).to_be_visible()


async def test_a_team_server_offers_neither_its_own_logs_nor_deleting_those_of_others(team_site, open_page):
    page = await open_page(team_site)
    await sign_in(page, TOKEN)
    await expect(page.get_by_role("banner")).to_contain_text("reviewer")
    await expect(rows(page, "Sessions")).to_have_count(1)
    await expect(button(page, "Delete session")).to_have_count(0)

    await button(page, "Import").click()

    await expect(button(page, "Choose files")).to_be_visible()
    await expect(page.get_by_text("On this computer")).to_have_count(0)


async def test_graphiql_asks_for_the_login_too(team_site, open_page):
    page = await open_page(f"{team_site}/graphql")
    await sign_in(page, TOKEN)

    await expect(page.get_by_label("Query Editor")).to_contain_text("query Sessions")
    await page.get_by_role("button", name="Execute query").click()

    await expect(page.get_by_label("Result Window")).to_contain_text("Check the invoice.")


async def test_a_failed_sign_out_says_so_and_one_that_works_reaches_other_tabs(team_site, open_page):
    page = await open_page(team_site)
    await sign_in(page, TOKEN)
    await expect(rows(page, "Sessions")).to_have_count(1)
    async with page.expect_popup() as opened:
        await page.evaluate("void window.open('/')")
    other = await opened.value
    await expect(rows(other, "Sessions")).to_have_count(1)

    await page.route("**/logout", lambda route: route.fulfill(status=502), times=1)
    await button(page, "Sign out").click()
    await expect(page.get_by_role("dialog", name="You are still signed in")).to_contain_text("status 502")

    await button(page, "Try again").click()
    await expect(other.get_by_label("Access token")).to_be_visible()


async def test_other_tabs_follow_a_new_login_and_graphiql_forgets_its_results(store, open_page):
    second = secrets.token_hex(24)
    with serving(store, ACCESS_TOKENS=f"reviewer:{TOKEN},auditor:{second}") as server:
        page = await open_page(server.url)
        async with page.expect_popup() as opened:
            await page.evaluate("void window.open('/')")
        other = await opened.value
        await expect(other.get_by_label("Access token")).to_be_visible()
        await sign_in(page, TOKEN)
        await expect(other.get_by_role("banner")).to_contain_text("reviewer")

        await other.goto(f"{server.url}/graphql")
        await expect(other.get_by_label("Query Editor")).to_contain_text("query Sessions")
        await other.get_by_role("button", name="Execute query").click()
        await expect(other.get_by_label("Result Window")).to_contain_text("sessions")
        await button(page, "Sign out").click()
        await expect(other.get_by_label("Access token")).to_be_visible()

        await other.goto(server.url)
        await expect(other.get_by_label("Access token")).to_be_visible()
        await sign_in(page, second)
        await expect(other.get_by_role("banner")).to_contain_text("auditor")
