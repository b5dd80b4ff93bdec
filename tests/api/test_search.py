"""Search finds the same things on either database."""

import pytest

from tests.builders.claude_code import SessionLog, skill, tool
from turnlens.store.encode.terms import query_phrases
from turnlens.store.tables import search_index

LONG_WORD = "a1b2c3d4e5" * 7


@pytest.fixture
async def log(lens):
    log = SessionLog()
    log.prompt("请修复购物车的总价问题 in the École on Hauptstraße 🎉")
    log.call("I suspect the Rounding.", tool("Grep", "     1→src/tax_rates.py: NEAR(a-b)", pattern="first\nsecond"))
    log.call(f"Привет {LONG_WORD}", skill("ledger-review", "Check it."))
    await lens.add(log)
    return log


async def test_every_kind_of_text_is_found_at_its_turn(lens, log):
    for text, turn_index in {
        "总价": 0,
        "车": 0,
        "购物车的总价": 0,
        "éCOLE": 0,
        "HAUPTSTRASSE": 0,
        "🎉": 0,
        "rounding suspect": 1,
        "round": 1,
        "grep": 1,
        "second": 1,
        "src/tax_rates.py": 1,
        "tax_rat": 1,
        "NEAR(a-b)": 1,
        "привет": 2,
        LONG_WORD: 2,
        "ledger-review": 2,
    }.items():
        assert turn_index in [hit["turn"]["turnIndex"] for hit in await lens.search(text, "turn { turnIndex }")], text


async def test_what_is_not_there_is_not_found_and_punctuation_is_never_syntax(lens, log):
    absent = [
        "价总",
        "ates.py",
        "ro",
        "ounding",
        "rounding OR zebra",
        "rates.tax",
        "tax rates zebra",
        LONG_WORD + "x",
        "round*",
        "-rounding",
    ]
    for text in [*absent, "", " ", '"', "*", "a:*", "'", "!", "\\", "\0", "(", "%", "_", '"rounding', "terms:rounding"]:
        assert await lens.search(text) == [], text


async def test_a_hit_says_where_in_its_snippet_the_match_is(lens, log):
    for text, matched in (("ROUNDING", "Rounding"), ("🎉", "🎉"), ("hauptstrasse", "Hauptstraße")):
        [hit] = await lens.search(text, "snippet matchStart matchEnd")
        assert hit["snippet"][hit["matchStart"] : hit["matchEnd"]] == matched
    assert await lens.search("tax_rates", "toolCall { toolName }") == [{"toolCall": {"toolName": "Grep"}}]


async def test_a_fork_repeats_no_hit_unless_it_is_the_session_searched(lens, log):
    fork = log.fork("fork")
    await lens.add(fork)
    assert await lens.search("rounding", "session { taskId }") == [{"session": {"taskId": log.id}}]
    assert await lens.search("rounding", "session { taskId }", taskId=fork.id) == [{"session": {"taskId": fork.id}}]
    assert await lens.search("rounding", taskId="no such session") == []


async def test_a_fork_is_found_when_it_alone_has_the_text(lens, log):
    fork = log.fork("fork")
    await lens.add(fork)
    await lens.add(log, remove_text=True)
    assert await lens.search("rounding", "session { taskId }") == [{"session": {"taskId": fork.id}}]


async def test_a_word_is_not_found_inside_another_even_when_its_terms_are_there(lens):
    log = SessionLog()
    log.prompt("Open shoppingcart.py and look at the cart.")
    await lens.add(log)
    assert await lens.search("cart.py") == []


@pytest.mark.parametrize("latest_rows", [2, 1000])
async def test_pages_of_hits_miss_nothing_and_repeat_nothing(lens, monkeypatch, latest_rows):
    monkeypatch.setattr(search_index, "_POSTGRES_LATEST_ROWS", latest_rows)
    log = SessionLog()
    for number in range(25):
        log.prompt(f"needle.{number}" if number % 2 else f"{number} needle, nearly")
    await lens.add(log)
    query = """query($after: String) { search(text: "needle.", first: 5, after: $after) {
      nodes { snippet } pageInfo { hasNextPage endCursor } } }"""
    found, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        page = (await lens.query(query, after=page["pageInfo"]["endCursor"]))["search"]
        found += [hit["snippet"] for hit in page["nodes"]]
    assert found == [f"needle.{number}" for number in range(23, 0, -2)]


async def test_every_start_of_a_joined_name_is_found(lens):
    name = "a/src::main_x.cpp->b2[0]"
    log = SessionLog()
    log.prompt(f"See é{name.upper()}, then")
    await lens.add(log)
    for start in (0, 2, 7):
        for end in range(start + 3, len(name) + 1):
            assert len(await lens.search(name[start:end])) == 1, name[start:end]


async def test_a_text_that_only_holds_the_parts_of_a_name_is_no_candidate(lens):
    log = SessionLog()
    log.prompt("Run src/main.py")
    log.prompt("The main thing is in src/other.py")
    await lens.add(log)
    async with lens.store.read() as db:
        assert len(await search_index.candidates(db, query_phrases("src/main.py"), 0, 2**62, 10)) == 1


async def test_a_message_with_more_words_than_postgres_can_index_is_still_found(lens):
    log = SessionLog()
    log.prompt(" ".join(f"word{number}" for number in range(150_000)))
    await lens.add(log)
    assert len(await lens.search("word149999")) == 1
    assert await lens.search("zebra") == []


async def test_the_index_follows_a_growing_log_and_can_be_rebuilt(lens, log):
    log.prompt("And the zebra?")
    await lens.add(log)
    for _ in range(2):
        assert [len(await lens.search(text)) for text in ("zebra", "rounding", "tax_rates")] == [1, 1, 1]
        await lens.store.write(search_index.rebuild)
