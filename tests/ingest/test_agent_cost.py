"""Claude Code's own total: kept beside ours, and the last resort for a price."""

import pytest

from tests.builders.claude_code import SessionLog, usage
from tests.support.lens import open_lens

NEW_MODEL = "claude-opus-9"
FIELDS = "totals { cost } priceAdvice agentCost { cost isGuess laterCallCount includesParent note }"


def one_call(model=NEW_MODEL):
    log = SessionLog(model=model)
    log.prompt("Go.")
    log.call("Done.", usage=usage(input=100_000, output=10_000, cache_read=1_000_000))
    return log


def write_total(log, cost, *, times=1, guess=False):
    """A total of `times` such calls."""
    tokens = {"inputTokens": 100_000, "outputTokens": 10_000, "cacheReadInputTokens": 1_000_000}
    entry = {name: count * times for name, count in tokens.items()} | {"costUSD": cost}
    log.line("cost-state", totalCostUSD=cost, modelUsage={log.model: entry}, hasUnknownModelCost=guess)


async def test_the_last_total_is_shown_only_where_it_differs(lens):
    log = one_call("claude-opus-5-6")
    write_total(log, 0.8)
    await lens.add(log, metadata_only=True)
    assert (await lens.session(log, "agentCost { cost note }"))["agentCost"] == {"cost": 0.8, "note": None}
    write_total(log, 1.6, times=2)
    log.line("cost-state", totalCostUSD="damaged")
    await lens.add(log, metadata_only=True)
    session = await lens.session(log, FIELDS)
    assert session["totals"]["cost"] == pytest.approx(0.8)
    assert "$1.60, against $0.8000 here. It can include calls" in session["agentCost"]["note"]


async def test_a_total_says_when_it_is_stale_or_a_forks(lens):
    log = one_call("claude-opus-5-6")
    write_total(log, 0.8)
    fork = log.fork("fork")
    for each in (log, fork):
        each.prompt(f"More, {each.id}.")
        each.call("Again.", usage=usage(input=100_000))
    write_total(fork, 1.2)
    await lens.add(log, fork)
    stale, forked = [(await lens.session(each, FIELDS))["agentCost"] for each in (log, fork)]
    assert (stale["laterCallCount"], stale["includesParent"]) == (1, False)
    assert (forked["laterCallCount"], forked["includesParent"]) == (0, True)
    assert "before the last call" in stale["note"]
    assert "its parent's" in forked["note"]


@pytest.mark.parametrize(("cost", "fresh", "read"), [(0.8, 4, 0.2), (2.25, 9, 0.9)], ids=["known card", "scaled"])
async def test_an_unlisted_model_is_estimated_for_the_calls_in_the_log(lens, cost, fresh, read):
    log = one_call()
    write_total(log, 3 * cost, times=3)
    await lens.add(log)
    [call] = await lens.calls(log, "cost priceSource rates { input cacheRead }")
    assert (call["priceSource"], call["cost"]) == ("ESTIMATE", pytest.approx(cost))
    assert call["rates"] == pytest.approx({"input": fresh, "cacheRead": read})


async def test_a_guess_gives_no_estimate(lens):
    log = one_call()
    write_total(log, 0.8, guess=True)
    receipt = await lens.add(log)
    session = await lens.session(log, FIELDS)
    assert (session["totals"]["cost"], receipt.unpriced_models) == (None, {NEW_MODEL: 1})
    assert "guessed" in session["agentCost"]["note"]
    assert "turnlens prices" in session["priceAdvice"]


async def test_an_unpriced_call_is_estimated_once_its_log_has_a_total(lens):
    log = one_call()
    await lens.add(log)
    write_total(log, 0.8)
    await lens.add(log)
    assert await lens.calls(log, "priceSource") == [{"priceSource": "ESTIMATE"}]


@pytest.mark.parametrize("is_estimated", [False, True])
async def test_a_waiting_call_takes_a_new_price_without_its_log_and_the_others_keep_theirs(
    settings, tmp_path, is_estimated
):
    log = one_call()
    log.call("Priced.", usage=usage(input=100_000), model="claude-haiku-4-5")
    if is_estimated:
        write_total(log, 0.8)
    async with open_lens(settings, tmp_path / "logs") as lens:
        await lens.add(log)
    (settings.data_dir / "prices.toml").write_text('[models."claude-*"]\ninput = 10\noutput = 0\ncontext_window = 5')
    async with open_lens(settings) as lens:
        assert await lens.calls(log, "priceSource") == [{"priceSource": "PRICE_FILE"}, {"priceSource": "LIST"}]
        session = await lens.session(log, FIELDS)
    assert (session["totals"]["cost"], session["priceAdvice"]) == (pytest.approx(11.1), None)


async def test_an_import_of_unchanged_logs_applies_a_new_price(lens):
    log = one_call()
    await lens.add(log)
    (lens.store.settings.data_dir / "prices.toml").write_text(f'[models.{NEW_MODEL}]\nsame_as = "claude-opus-5-6"')
    receipt = await lens.import_paths(lens.logs)
    assert (receipt.unchanged_count, receipt.unpriced_models) == (1, {})
    assert await lens.calls(log, "cost priceSource") == [{"cost": pytest.approx(0.8), "priceSource": "LIST"}]


async def test_the_batch_tier_is_read_from_the_log(lens):
    log = SessionLog(model="claude-opus-5-6")
    log.prompt("Go.")
    log.call("Done.", usage=usage(input=100_000) | {"service_tier": "batch"})
    await lens.add(log)
    assert await lens.calls(log, "cost") == [{"cost": pytest.approx(0.2)}]
