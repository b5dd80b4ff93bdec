import httpx
from graphql import parse
from playwright.async_api import expect

from turnlens.settings import bundled

EXAMPLES = (bundled("graphql") / "operations/examples.graphql").read_text("utf-8")
NAMES = [operation.name.value for operation in parse(EXAMPLES).definitions]


async def test_graphiql_opens_on_examples_and_runs_them_with_no_outside_request(site, open_page):
    page = await open_page("about:blank")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    await page.goto(f"{site}/graphql")
    await expect(page.get_by_role("tab")).to_contain_text(NAMES)

    await expect(page.get_by_label("Query Editor")).to_contain_text("query Sessions")
    await page.get_by_role("button", name="Execute query").click()

    await expect(page.get_by_label("Result Window")).to_contain_text("totalCount")
    await page.get_by_role("button", name="Show Documentation Explorer").click()
    await expect(page.get_by_role("link", name="Query", exact=True)).to_be_visible()
    assert {url for url in requested if not url.startswith((f"{site}/", "data:"))} == set()


def test_every_example_runs_as_it_is_and_finds_something(site):
    for name in NAMES:
        answer = httpx.post(f"{site}/graphql", json={"query": EXAMPLES, "operationName": name}).json()
        assert "errors" not in answer, name
        for found in answer["data"].values():
            assert found.get("nodes", found) if isinstance(found, dict) else found, name
