"""Today's models, the names that they go by, and our corrections to the price list."""

import pytest

from tests.analysis.test_pricing import MILLION, priced
from tests.analysis.transcripts import Script, calls
from turnlens.analysis.analyse import analyse
from turnlens.analysis.pricing.price_list import installed_list
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import AgentCost, ModelCost, Source, Usage

SEPTEMBER = 1_789_000_000_000
DECEMBER = 1_797_000_000_000


def rates(model, prompt=1000, **fields):
    return priced(model, Usage(input=prompt), at=DECEMBER, **fields).rates


@pytest.mark.parametrize(
    ("model", "fresh", "read", "fast"),
    [
        ("opus-5-6", 4, 0.2, 1),
        ("opus-5-5", 4, 0.2, 2),
        ("sonnet-5-6", 2, 0.1, 1),
        ("sonnet-5-5", 2, 0.1, 1),
        ("sonnet-5", 2, 0.2, 1),
        ("haiku-5-5", 0.1, 0.01, 1),
        ("fable-5-2", 8, 0.2, 2),
        ("mythos-5-2", 8, 0.2, 2),
        ("fable-5-1", 10, 0.25, 1),
        ("mythos-5-1", 10, 0.25, 1),
        ("fable-5", 10, 1, 1),
        ("mythos-5", 10, 1, 1),
        ("opus-5", 5, 0.5, 2),
        ("opus-4-8", 5, 0.5, 2),
        ("opus-4-7", 5, 0.5, 6),
    ],
)
def test_a_current_model_has_its_list_price_and_window(model, fresh, read, fast):
    model, card = f"claude-{model}", [read, 1.25 * fresh, fresh, 5 * fresh]
    call = priced(model, Usage(cache_write=1000, cache_write_1h=1000), at=DECEMBER)
    assert (call.price_source, call.context_window) == ("list", MILLION)
    assert call.rates.cache_write == pytest.approx(2 * fresh)
    assert rates(model) == pytest.approx(card)
    assert rates(model, speed="fast") == pytest.approx([rate * fast for rate in card])
    assert rates(model, is_batch=True) == pytest.approx([rate / 2 for rate in card])


@pytest.mark.parametrize(
    ("model", "provider", "fresh"),
    [
        ("claude-opus-5-6[1m]", "anthropic", 4),
        ("claude-opus-5-6-20261201", None, 4),
        ("anthropic/claude-opus-5.6", "openrouter", 4),
        ("claude-opus-5-6@20261201", "google-vertex", 4),
        ("global.anthropic.claude-opus-5-6-v1:0", "amazon-bedrock", 4),
        ("us.anthropic.claude-opus-5-6-v1:0", None, 4.4),
        ("claude-3-5-sonnet-v2@20241022", "google-vertex", 3),
        ("claude-opus-4-5-thinking", None, 5),
        ("gemini-3.1-pro-preview-customtools", "google", 2),
        ("claude-opus-41", "github-copilot", 15),
        ("gpt-41-mini", None, 0.4),
        ("gpt-5.5-fast", "openai", 12.5),
        ("claude-opus-4-6-fast", "anthropic", 30),
    ],
)
def test_a_seller_date_or_release_around_a_name_does_not_hide_it(model, provider, fresh):
    assert rates(model, provider=provider).input == pytest.approx(fresh)


@pytest.mark.parametrize(
    "model",
    [
        "deepseek-r1:14b",
        "deepseek-r1:latest",
        "deepseek-v4-flash-free",
        "claude-opus-5-6-free",
        "claude-opus-5-60",
        "claude-sonnet-4-5-distill",
        "ollama/deepseek-r1",
        "claude-haiku-4-5-fast",
    ],
)
def test_the_start_of_a_name_is_no_match(model):
    assert rates(model) is None


def test_no_listed_model_is_lost_by_matching_whole_names():
    prices = installed_list()
    listed = [(info, seller.id) for seller in prices.snapshot.providers for info in seller.models]
    assert [info.id for info, seller in listed if info.is_match(info.id) and not prices.find(info.id, seller)] == []


def test_a_local_model_can_be_priced_as_a_hosted_one():
    rule = '[models."coder:14b"]\nsame_as = "claude-opus-5-6"'
    assert rates("coder:14b", provider="ollama", prices=rule).input == 4


@pytest.mark.parametrize(
    ("model", "prompt", "is_long"),
    [
        ("claude-haiku-5-5", 100_000, False),
        ("claude-haiku-5-5", 100_001, True),
        ("claude-sonnet-4-20250514", 200_000, False),
        ("claude-sonnet-4-20250514", 200_001, True),
        ("claude-opus-5-6", 900_000, False),
    ],
)
def test_a_call_says_whether_it_paid_a_long_context_rate(model, prompt, is_long):
    assert priced(model, Usage(input=prompt), at=DECEMBER).long_context is is_long


@pytest.mark.parametrize(
    ("source", "totalled_as", "window"),
    [
        (Source.CLAUDE_JSONL, "claude-sonnet-4-6", 200_000),
        (Source.CLAUDE_JSONL, "claude-sonnet-4-6[1m]", MILLION),
        (Source.OPENCODE_DB, "claude-sonnet-4-6", MILLION),
    ],
)
def test_claude_code_runs_the_4_6_models_at_200k_unless_asked(source, totalled_as, window):
    script = Script()
    script.now = DECEMBER
    script.call("", Usage(input=1000), model="claude-sonnet-4-6")
    transcript = script.transcript()
    transcript.source, transcript.agent_cost = source, AgentCost(1, [ModelCost(totalled_as, 1, Usage())])
    assert calls(analyse(transcript, UsualVocabulary())[0])[0].context_window == window


@pytest.mark.parametrize("model", ["gpt-5.6-sol", "gpt-5.6-luna"])
@pytest.mark.parametrize("at", [SEPTEMBER - 60 * 86_400_000, SEPTEMBER, DECEMBER])
def test_a_tier_follows_the_standard_price_before_the_list_has_it(model, at):
    standard, fast = (priced(model, Usage(input=1000), at=at, speed=speed) for speed in (None, "fast"))
    assert (fast.rates, fast.price_source) == (pytest.approx([2 * rate for rate in standard.rates]), "list")


def test_a_tier_that_the_list_lacks_is_assumed_to_cost_the_standard_price():
    call = priced("gpt-5.5", Usage(input=1000), at=DECEMBER, speed="ultrafast")
    assert (call.rates.input, call.price_source) == (5, "assumed")


def test_a_users_multiplier_comes_before_the_listed_tier():
    assert rates("gpt-5.5", speed="fast", prices='[models."gpt-*"]\nfast_multiplier = 3').input == 15


@pytest.mark.parametrize("model", ["gemini-2.5-pro", "gemini-3-pro-preview", "gemini-3.1-pro-preview-customtools"])
def test_geminis_pro_models_have_a_window(model):
    assert priced(model, Usage(input=1000), provider="google").context_window == 1_048_576
