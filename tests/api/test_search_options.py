"""Phrases, titles and ids, orders and filters of a search."""

import base64
import random
import re
from datetime import timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, tool
from turnlens.store.read.search import candidates, checking, messages, ranking
from turnlens.store.read.search.query import case_folded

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
@pytest.mark.parametrize("common_share", [0, 100], ids=["scanning all sessions", "scanning only the first"])
async def test_newest_orders_messages_across_sessions_that_overlap(lens, monkeypatch, most_candidates, common_share):
    monkeypatch.setattr(candidates, "_FIRST_DATED", 1)
    monkeypatch.setattr(candidates, "_TURNS_IN_A_SCAN", 3)
    monkeypatch.setattr(candidates, "_COMMON_SHARE", common_share)
    monkeypatch.setattr(messages, "MAX_CANDIDATES", most_candidates)
    for hours in ((3, 5, 7), (2, 4, 6), (-1, 1)):
        start = START + timedelta(hours=hours[0])
        await add_prompts(lens, *(f"needle {hour}" for hour in hours), name=str(hours), start=start, after=7200)
    assert await snippets(lens, "needle", order="NEWEST") == [f"needle {hour}" for hour in (7, 6, 5, 4, 3, 2, 1, -1)]
    assert await snippets(lens, "needle") == [f"needle {hour}" for hour in (1, -1, 6, 4, 2, 7, 5, 3)]


async def test_best_match_puts_the_phrase_first_unless_it_is_old_and_the_index_knows_no_order(lens, monkeypatch):
    best_first = ["the tax rate", "tax rates", "rate of tax", "taxes rated"]
    await add_prompts(lens, *best_first)
    assert await snippets(lens, "tax rate", order="BEST_MATCH") == best_first

    monkeypatch.setattr(ranking, "MAX_RANKED_CANDIDATES", 2)
    async with lens.store.read() as db:
        knows_order = not db.is_postgres
    assert (await first_page(lens, "tax rate", order="BEST_MATCH"))["ranking"]["isComplete"] == knows_order
    without_phrases = ["rate of tax", "the tax rate", "taxes rated", "tax rates"]
    assert await snippets(lens, "tax rate", order="BEST_MATCH") == (best_first if knows_order else without_phrases)


@pytest.mark.parametrize("most_candidates", [1, 5000])
async def test_best_match_reaches_every_hit_once(lens, monkeypatch, most_candidates):
    monkeypatch.setattr(ranking, "MAX_RANKED_CANDIDATES", 3)
    monkeypatch.setattr(messages, "MAX_CANDIDATES", most_candidates)
    chance = random.Random(2)
    words = ["C++", "c", "tax", "taxes", "a.tax", '"tax', 'c"', "总价", "问题", "école", "->"]
    prompts = [f"{' '.join(chance.choices(words, k=5))} #{no}" for no in range(30)]
    await add_prompts(lens, *prompts, *(f"plan c, number {no}" for no in range(9)))
    for text in ("C++", "tax", "c++ tax", "a.tax c", '"tax c"', "总价 问题", "éco tax", "-> tax"):
        every_hit = await snippets(lens, text)
        assert every_hit, text
        assert sorted(await snippets(lens, text, order="BEST_MATCH")) == sorted(every_hit), text


def closeness(query, text):
    has_whole_words = all(re.search(rf"\b{word}\b", text) for word in query.split())
    if re.search(rf"\b{query}", text):
        return 2 + bool(re.search(rf"\b{query}\b", text))
    return int(has_whole_words)


async def test_best_match_gives_the_order_that_reading_every_text_would(lens):
    chance, log, texts = random.Random(1), SessionLog(), []
    for no in range(60):
        words = chance.choices(["tax", "taxes", "rate", "rated", "tax-rate", "é1", "of"], k=4)
        text, is_conversation = f"{' '.join(words)} #{no}", chance.random() < 0.5
        if is_conversation:
            log.prompt(text)
        else:
            log.call("", tool("Read", text, file_path="a"))
        texts.append((text, is_conversation, no))
    await lens.add(log)

    for query in ("tax", "rat", "tax rate", "rate tax", "of rat", "tax-rate of", "tax é1 rate"):
        ranked = [
            (
                closeness(query, text),
                is_conversation,
                no,
                text,
            )
            for text, is_conversation, no in texts
            if all(re.search(rf"\b{word}", text) for word in query.split())
        ]
        expected = [text for *_, text in sorted(ranked, reverse=True)]
        assert len(expected) > 2
        assert await snippets(lens, query, order="BEST_MATCH") == expected, query


async def test_best_match_reads_no_text_that_could_not_reach_the_page(lens, monkeypatch):
    await add_prompts(lens, "tax 1", "tax 2", "tax 3", *(f"taxes {no}" for no in range(20)))
    read, read_bodies = [], checking.read_bodies
    monkeypatch.setattr(checking, "read_bodies", lambda db, rows: read.extend(rows) or read_bodies(db, rows))
    page = await first_page(lens, "tax", order="BEST_MATCH", first=2)
    assert [hit["snippet"] for hit in page["nodes"]] == ["tax 3", "tax 2"]
    assert (page["ranking"]["candidateCount"], len(read)) == (3, 3)


@pytest.mark.parametrize("text", ["", "Plain", "1→ Import 总价", "ÉCOLE → A", "Straße", "\u212a İ ﬁ ΣΑΣ"])
def test_the_quick_case_folding_is_pythons(text):
    assert case_folded(text) == text.casefold()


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
