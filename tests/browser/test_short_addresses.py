"""A page's address may hold only the start of a session's id."""

from playwright.async_api import expect

from tests.browser import logs
from tests.browser.views import records


async def test_the_start_of_an_id_leads_to_the_whole_address(site, open_page):
    task_id = logs.long().id
    page = await open_page(f"{site}/sessions/{task_id[:8]}/turns?kept=1")
    await expect(page).to_have_url(f"{site}/sessions/{task_id}/turns?kept=1")
    await expect(records(page).first).to_be_visible()
