"""How a round went: its model, usage, timing and attempts."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, count, mapping, text, timestamp
from turnlens.sources.kun.thread import Thread
from turnlens.sources.kun.timeline import Round
from turnlens.sources.kun.usage import Spend, spend_of
from turnlens.transcript import Attempt, AttemptStatus, ModelCall, Turn

_FAILURES = ("transport_error", "failed", "not_started")


def describe_call(thread: Thread, round_: Round, turn: Turn) -> ModelCall:
    exchange = thread.exchanges.get(round_.exchange, {})
    last = round_.attempts[-1] if round_.attempts else {}
    decoded = mapping(last.get("decoded"))
    reported = mapping(decoded.get("usage")) or mapping(round_.usage_event.get("usage"))
    witnesses = (last, round_.usage_event, round_.snapshot, exchange, thread.info)
    call = ModelCall(
        model=text(reported.get("actualModelId")) or _first("model", *witnesses),
        provider=text(reported.get("actualProviderId")) or _first("providerId", *witnesses),
        purpose=round_.purpose,
        finish_reason=text(decoded.get("stopReason")),
        context_window=count(round_.snapshot.get("contextWindowTokens")),
    )
    # An attempt that broke off after its usage arrived was billed too.
    spends = [spend for attempt in round_.attempts if (spend := spend_of(attempt)).is_known] or [round_.spend]
    spend = Spend(*map(sum, zip(*spends, strict=True)))
    if spend.is_known:
        call.usage = spend.usage()
        if spend.nanodollars and reported.get("billingKind") != "subscription":
            call.logged_cost = spend.nanodollars / 1e9

    ending = text(exchange.get("status")) if round_.is_last and not spend.is_known else None
    if round_.attempts:
        call.attempts = [_attempt(each, ending, is_last=each is last) for each in round_.attempts]
        for attempt, retry in zip(call.attempts[:-1], round_.retries, strict=False):
            attempt.error = text(retry.get("failureSummary")) or attempt.error
        turn.created_at, turn.completed_at = call.attempts[0].started_at, call.attempts[-1].ended_at
        first_token, started = timestamp(last.get("firstTokenAt")), call.attempts[-1].started_at
        if first_token and started and first_token >= started:
            call.time_to_first_token_ms = first_token - started
    else:
        turn.created_at = round_.sent_at or timestamp(round_.snapshot.get("timestamp")) or turn.created_at
        turn.completed_at = timestamp(round_.usage_event.get("timestamp"))
        call.attempts = _attempts_from_events(round_, ending, exchange)
    if call.attempts:
        call.error = call.attempts[-1].error
    return call


def _first(name: str, *records: Json) -> str | None:
    return next(filter(None, (text(record.get(name)) for record in records)), None)


def _http_status(value: object) -> int | None:
    code = count(value)
    return code if code and code < 1000 else None


def _attempt(record: Json, ending: str | None, *, is_last: bool) -> Attempt:
    """Read one attempt. `status` is not enough: a 503 is stored as completed, and an interrupt as a capture error."""
    response, decoded, status = mapping(record.get("response")), mapping(record.get("decoded")), record.get("status")
    attempt = Attempt(AttemptStatus.SUCCEEDED, text(record.get("attemptReason")), _http_status(response.get("status")))
    attempt.started_at = timestamp(record.get("startedAt"))
    if status in ("pending", "interrupted"):
        attempt.status = AttemptStatus.INTERRUPTED
        return attempt
    attempt.ended_at = timestamp(record.get("finishedAt"))
    error = text(decoded.get("error")) or text(record.get("error"))
    if (attempt.http_status or 0) >= 400:
        attempt.status = AttemptStatus.FAILED
        attempt.error = error or f"HTTP {attempt.http_status} {text(response.get('statusText')) or ''}".strip()
    elif status == "cancelled":
        attempt.status, attempt.error = AttemptStatus.CANCELLED, error or "Cancelled"
    elif error or status in _FAILURES or not is_last or (ending == "aborted" and not decoded.get("stopReason")):
        aborted = is_last and (ending == "aborted" or (ending != "failed" and "was aborted" in (error or "")))
        attempt.status = AttemptStatus.CANCELLED if aborted else AttemptStatus.FAILED
        attempt.error = error or ("Cancelled" if aborted else "The request did not complete.")
    return attempt


def _attempts_from_events(round_: Round, ending: str | None, exchange: Json) -> list[Attempt]:
    attempts = [
        Attempt(
            AttemptStatus.FAILED,
            "transport_retry",
            _http_status(retry.get("status")),
            text(retry.get("failureSummary")),
            ended_at=timestamp(retry.get("timestamp")),
        )
        for retry in round_.retries
    ]
    if round_.sent_at is None and not attempts:  # A fork's copy, of which only the items are known.
        return []
    last = Attempt(AttemptStatus.SUCCEEDED, "transport_retry", ended_at=timestamp(round_.usage_event.get("timestamp")))
    if ending == "aborted":
        last.status, last.error = AttemptStatus.CANCELLED, "Cancelled"
    elif ending == "failed":
        last.status, last.error = AttemptStatus.FAILED, text(exchange.get("error")) or "The request failed."
    elif ending in ("running", "queued"):
        last.status = AttemptStatus.INTERRUPTED
    elif not attempts:
        return []
    attempts.append(last)
    attempts[0].reason, attempts[0].started_at = "initial", round_.sent_at
    return attempts
