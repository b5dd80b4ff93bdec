"""Phrases, titles and ids, orders and filters of a search."""

import base64
from datetime import timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, tool
from turnlens.store.read.search import candidates, messages

SEARCH = """
query($text: String!, $order: SearchOrder! = LAST_ADDED, $filter: SearchFilter, $first: Int, $after: String) {
  search(text: $text, orderBy: $order, filter: $filter, first: $first, after: $after) {
    nodes { snippet matchStart matchEnd } sessions { taskId } ranking { candidateCount isComplete }
    pageInfo { hasNextPage endCursor } } }"""


async def first_page(lens, text, **variables):
    return (await lens.query(SEARCH, text=text, **variables))["search"]


async def snippets(lens, text, after=None, **variables):
    """All hits, read two at a time."""
    page = await first_page(lens, text, first=2, after=after, **variables)
    found = [hit["snippet"] for hit in page["nodes"]]
    if page["pageInfo"]["hasNextPage"]:
        found += await snippets(lens, text, page["pageInfo"]["endCursor"], **variables)
    return found


async def add_prompts(lens, *prompts, name="session", after=5, **options):
    log = SessionLog(name, **options)
    for prompt in prompts:
        log.prompt(prompt, after=after)
    await lens.add(log)
    return log


async def test_a_quoted_phrase_finds_whole_words_side_by_side(lens):
    await add_prompts(lens, "The Tax\n  rate is off", "rate the tax", "tax rates", "syntax rate, tax", "总价 问题")
    for text in ('"tax rate"', "“tax rate”", 'off "TAX  rate"'):
        [hit] = (await first_page(lens, text))["nodes"]
        assert hit["snippet"][hit["matchStart"] : hit["matchEnd"]] == "Tax rate"
    assert await snippets(lens, '"总价 问题"') == ["总价 问题"]
    assert await snippets(lens, '"问题 总价"') == []


async def test_quotation_marks_still_find_what_they_found_as_punctuation(lens):
    prompts = ['{"name": "cart"}', 'print("hello world")', 'say "fixing the cart"', "name cart print hello"]
    await add_prompts(lens, *prompts)
    for text, index in {
        '"name":': 0,
        '"name": "cart"': 0,
        'print("hello': 1,
        '"hello world"': 1,
        '"fix cart"': 2,
    }.items():
        for order in ("LAST_ADDED", "NEWEST", "BEST_MATCH"):
            assert await snippets(lens, text, order=order) == [prompts[index]], text


async def test_a_cursor_of_the_first_release_still_pages(lens):
    await add_prompts(lens, "needle 1", "needle 2", "needle 3")
    released = base64.urlsafe_b64encode(b'["search",0,%d]' % 2**62).decode()
    assert await snippets(lens, "needle", released) == ["needle 3", "needle 2", "needle 1"]


async def test_a_session_is_found_by_its_title_or_id(lens):
    log = SessionLog()
    log.prompt("Hello")
    log.title("Quarterly ledger audit")
    await lens.add(log)
    for text in ("LEDGER quart", '"ledger audit"', log.id, log.id[:8]):
        assert (await first_page(lens, text))["sessions"] == [{"taskId": log.id}], text
    for text in ('"audit ledger"', "edger", "hello", "", "-"):
        assert (await first_page(lens, text))["sessions"] == [], text
    assert (await first_page(lens, "ledger", filter={"sessions": {"project": "/other"}}))["sessions"] == []


@pytest.mark.parametrize("most_candidates", [1, 5000])
async def test_newest_orders_messages_across_sessions_that_overlap(lens, monkeypatch, most_candidates):
    monkeypatch.setattr(candidates, "_FIRST_SESSIONS", 1)
    monkeypatch.setattr(messages, "MAX_CANDIDATES", most_candidates)
    for hours in ((3, 5, 7), (2, 4, 6), (-1, 1)):
        start = START + timedelta(hours=hours[0])
        await add_prompts(lens, *(f"needle {hour}" for hour in hours), name=str(hours), start=start, after=7200)
    assert await snippets(lens, "needle", order="NEWEST") == [f"needle {hour}" for hour in (7, 6, 5, 4, 3, 2, 1, -1)]
    assert await snippets(lens, "needle") == [f"needle {hour}" for hour in (1, -1, 6, 4, 2, 7, 5, 3)]


async def test_best_match_puts_the_phrase_first_and_says_how_many_it_ranked(lens, monkeypatch):
    best_first = ["the tax rate", "tax rates", "rate of tax", "taxes rated"]
    await add_prompts(lens, *best_first)
    assert await snippets(lens, "tax rate", order="BEST_MATCH") == best_first
    assert (await first_page(lens, "tax", order="BEST_MATCH"))["ranking"] == {"candidateCount": 4, "isComplete": True}

    monkeypatch.setattr(messages, "MAX_RANKED_CANDIDATES", 2)
    assert (await first_page(lens, "tax", order="BEST_MATCH"))["ranking"] == {"candidateCount": 2, "isComplete": False}
    async with lens.store.read() as db:
        knows_word_order = not db.is_postgres
    assert ("the tax rate" in await snippets(lens, "tax rate", order="BEST_MATCH")) == knows_word_order


@pytest.mark.parametrize("order", ["LAST_ADDED", "NEWEST", "BEST_MATCH"])
async def test_filters_narrow_by_project_date_and_role(lens, order):
    log = SessionLog(cwd="/srv/shop")
    log.prompt("needle asked")
    log.call("needle answered", tool("Read", "needle read", file_path="a"))
    log.prompt("needle later", after=3 * 86400)
    await add_prompts(lens, "needle before", name="before", cwd="/srv/blog")
    await lens.add(log)
    await add_prompts(lens, "needle after", name="after", cwd="/srv/blog")
    next_day = (START + timedelta(days=1)).isoformat()
    for chosen, expected in [
        ({"sessions": {"project": "/srv/blog"}}, {"before", "after"}),
        ({"sessions": {"project": "/nowhere"}}, set()),
        ({"since": next_day}, {"later"}),
        ({"until": next_day, "roles": ["USER"], "sessions": {"project": "/srv/shop"}}, {"asked"}),
        ({"roles": ["ASSISTANT", "TOOL"]}, {"answered", "read"}),
        ({"roles": []}, set()),
    ]:
        found = await snippets(lens, "needle", order=order, filter=chosen)
        assert {snippet.split()[1] for snippet in found} == expected, chosen
