"""Prices and context windows."""

from datetime import UTC, datetime

import genai_prices
import pytest

from tests.analysis.transcripts import START, Script, calls
from turnlens.analysis.analyse import analyse
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.price_file import parse_price_file
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import Source, TurnlensError, Usage

MILLION = 1_000_000


def priced(model, usage, prices="", at=START, **fields):
    script = Script()
    script.now = at
    script.call("", usage, model=model, **fields)
    return calls(script.graph(prices))[0]


@pytest.mark.parametrize("model", ["claude-sonnet-4-5-20250929", "claude-opus-4-6", "claude-haiku-4-5", "gpt-5"])
@pytest.mark.parametrize("cache_read", [50_000, 400_000])
@pytest.mark.parametrize("day", [datetime(2026, 2, 20, tzinfo=UTC), datetime(2026, 6, 1, tzinfo=UTC)])
def test_a_list_price_is_what_genai_prices_computes_for_that_day(model, cache_read, day):
    usage = Usage(input=700, output=300, reasoning=200, cache_read=cache_read)
    extra = {}
    if model.startswith("claude"):
        usage.cache_write, usage.cache_write_1h = 9000, 4000
        extra = {"cache_write_tokens": 9000, "cache_write_1h_tokens": 4000}
    theirs = genai_prices.Usage(input_tokens=usage.prompt, cache_read_tokens=cache_read, output_tokens=500, **extra)
    expected = genai_prices.calc_price(theirs, model, genai_request_timestamp=day).total_price
    assert priced(model, usage, at=int(day.timestamp() * 1000)).cost == pytest.approx(float(expected))


def test_sonnet_4_bills_a_whole_long_call_at_the_higher_tier():
    model = "claude-sonnet-4-20250514"
    assert priced(model, Usage(input=200_000, output=MILLION)).cost == pytest.approx(0.6 + 15)
    assert priced(model, Usage(input=MILLION, output=MILLION)).cost == pytest.approx(6 + 22.5)


@pytest.mark.parametrize(
    ("model", "fields", "cost"),
    [
        ("claude-opus-4-6", {"speed": "fast"}, 3.0),
        ("claude-opus-4-8", {"speed": "fast"}, 1.0),
        ("claude-opus-4-6", {"region": "us"}, 0.55),
        ("claude-opus-4-6", {"web_searches": 3}, 0.53),
    ],
)
def test_extras_have_their_own_rates(model, fields, cost):
    assert priced(model, Usage(input=100_000), **fields).cost == pytest.approx(cost)


@pytest.mark.parametrize(
    ("model", "provider"),
    [
        ("anthropic/claude-sonnet-4-5", None),
        ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", "amazon-bedrock"),
        ("claude-sonnet-4-5", "a-company-proxy"),
        ("glm-4.6", None),
        ("qwen3-coder", None),
    ],
)
def test_a_model_is_found_under_the_names_that_logs_give_it(model, provider):
    assert priced(model, Usage(input=1000), provider=provider).cost > 0


@pytest.mark.parametrize(("model", "provider"), [("no-such-model", None), (None, None), ("qwen3-coder", "ollama")])
def test_an_unknown_model_is_unpriced_and_not_free(model, provider):
    script = Script()
    script.call("", Usage(input=1000), model=model, provider=provider)
    totals = script.graph("").session.totals
    assert (totals.cost, totals.unpriced_call_count) == (None, 1)


def test_the_price_file_comes_before_the_log_and_the_log_before_the_list():
    model, usage = "claude-haiku-4-5", Usage(input=100_000)
    own = '[models."claude-haiku-*"]\ninput = 7\noutput = 9'
    turns = [priced(model, usage), priced(model, usage, logged_cost=0.3), priced(model, usage, own, logged_cost=0.3)]
    assert [(turn.price_source, turn.cost) for turn in turns] == [
        ("list", pytest.approx(0.1)),
        ("log", 0.3),
        ("price_file", pytest.approx(0.7)),
    ]


def test_a_model_can_be_priced_as_another():
    turn = priced("house-model", Usage(input=100_000), '[models."house-model"]\nsame_as = "claude-haiku-4-5"')
    assert (turn.cost, turn.context_window) == (pytest.approx(0.1), 200_000)


def test_a_prompt_over_the_listed_window_proves_a_larger_one_for_the_whole_run():
    script = Script()
    script.call("", Usage(input=1000), model="claude-sonnet-4-5")
    script.call("", Usage(input=250_000), model="claude-sonnet-4-5")
    script.call("", Usage(input=1000), model="claude-haiku-4-5")
    assert [turn.context_window for turn in calls(script.graph(""))] == [MILLION, MILLION, 200_000]


@pytest.mark.parametrize(("month", "window"), [(2, 200_000), (4, MILLION)])
def test_a_window_is_the_one_that_the_model_had_at_the_time(month, window):
    script = Script()
    script.now = int(datetime(2026, month, 12, tzinfo=UTC).timestamp() * 1000)
    script.call("", Usage(input=1000), model="claude-opus-4-6")
    transcript = script.transcript()
    transcript.source = Source.OPENCODE_DB
    assert calls(analyse(transcript, UsualVocabulary())[0])[0].context_window == window


def test_a_window_from_the_price_file_goes_with_its_rule():
    script = Script()
    script.call("", Usage(input=1000), model="claude-haiku-4-5")
    graph = script.graph('[models."*"]\ncontext_window = 5000')
    assert calls(graph)[0].context_window == 5000
    assign_windows(graph, PriceBook())
    assert calls(graph)[0].context_window == 200_000


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[models", "Expected"),
        ("[model.x]\ninput = 1", "must be named"),
        ("[models.x]\ninput = 1", "both"),
        ("[models.x]\ninput = -1\noutput = 1", "zero or more"),
        ("[models.x]\ninput = '1'\noutput = 1", "must be a number"),
        ("[models.gpt-5.1]\ninput = 1\noutput = 1", "Quote a model name"),
    ],
)
def test_a_bad_price_file_says_what_is_wrong(text, complaint):
    with pytest.raises(TurnlensError, match=complaint):
        parse_price_file(text, "prices.toml")
