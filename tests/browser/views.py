"""The parts of the page, found as a reader would find them."""


def address(site, log, rest=""):
    return f"{site}/sessions/{log.id}{rest}"


def tab(page, name):
    return page.get_by_role("navigation", name="Views of the session").get_by_role("link", name=name)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def rows(page, table):
    return page.get_by_role("table", name=table, exact=True).locator("tbody tr")


def ledger(page):
    return page.get_by_role("listbox", name="Records")


def records(page, text=None):
    return ledger(page).get_by_role("option").filter(has_text=text)


def selected(page):
    return ledger(page).get_by_role("option", selected=True)


def inspector(page):
    return page.get_by_role("complementary", name="Inspector")


async def scroll_top(element):
    return await element.evaluate("element => element.scrollTop")


async def marked_text(page):
    """What a search has highlighted, once it has."""
    await page.wait_for_function("() => CSS.highlights.get('found')?.size")
    return set(await page.evaluate("[...CSS.highlights.get('found')].map(String)"))
