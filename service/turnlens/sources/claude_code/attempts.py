"""Find the attempts of each model call: its retries, and requests that were never answered."""

from __future__ import annotations

from turnlens.sources.claude_code.calls import new_call, provider_of
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.thread import Index, LoggedCall, Thread
from turnlens.sources.common.fields import count, json_text, mapping, text
from turnlens.transcript import Attempt, AttemptStatus, Problem


class AttemptReader:
    """Gathers `api-request` lines and `api_error` rows until the call that they lead to.

    What is still open at the end of a log makes no turn: its answer may be about to arrive, under another key.
    """

    def __init__(self, thread: Thread, index: Index) -> None:
        self.thread = thread
        self.index = index
        self.by_id = {row.uuid: row for row in thread.rows if row.type == "api-request"}
        self.answered: set[Row] = set()
        # What is open: logged, and not yet given to a call.
        self.requests: list[Row] = []
        self.errors: list[Row] = []
        self.moved_on = False  # The conversation has gone on since, with no answer.

    def add_request(self, row: Row) -> None:
        if row in self.answered:
            return
        is_retry = bool(self.requests) and not row.record.tail  # It adds no message to the open request.
        if self.moved_on and not is_retry:
            self._close_unanswered()
        self.moved_on = False
        self.requests.append(row)

    def add_error(self, row: Row) -> None:
        if self.moved_on and not self.requests:
            self._close_unanswered()
        self.errors.append(row)

    def move_on(self) -> None:
        """Note that the conversation went on without an answer to what is open."""
        self.moved_on = bool(self.requests or self.errors)

    def compacted(self) -> None:
        if not self.requests and not self.moved_on:
            self.errors = []  # They were retries of the summary's own request.

    def settle(self, call: LoggedCall) -> None:
        """Give a call the attempts that led to it."""
        if not (self.by_id or self.errors):
            return  # Most versions log no requests, and most calls do not fail.
        record = call.first.record
        request = self.by_id.get(text(record.request_ref) or "")
        requests = self._take_requests(request)
        if not (requests or self.errors):
            return
        self.answered.update(requests)
        if call.facts.error:
            last = Attempt(AttemptStatus.FAILED, None, count(record.api_error_status), call.facts.error)
        else:
            last = Attempt(AttemptStatus.SUCCEEDED)
        self._record(call, requests, last)
        if record.request_ref and request is None:
            call.request = None  # Its own line is lost, and an earlier attempt's may differ from it.

    def finish(self) -> None:
        """Deal with what is open at the end of the log, and complete the last attempt of each call."""
        if self.moved_on and not self.requests:
            self._close_unanswered()
        elif self.errors:
            file, count = self.thread.log.path.name, len(self.errors)
            if status := _failure(self.errors[-1]).http_status:
                warning = Problem.of("UNFINISHED_RETRIES.status", file=file, count=count, status=status)
            else:
                warning = Problem.of("UNFINISHED_RETRIES", file=file, count=count)
            self.index.warnings.append(warning)
        self.thread.unanswered = self.requests + self.errors
        for call in self.thread.calls:
            if call.facts.attempts:
                last = call.facts.attempts[-1]
                last.ended_at = last.ended_at or call.turn.completed_at
                if any(row.record.is_aborted_mid_stream for row in call.rows):
                    last.status = AttemptStatus.CANCELLED

    def _take_requests(self, named: Row | None) -> list[Row]:
        """Take the open requests that belong to an answer. `named` is the one that the answer itself refers to."""
        if named and named in self.requests:
            end = self.requests.index(named) + 1
            taken, self.requests = self.requests[:end], self.requests[end:]
            return taken
        if self.moved_on:
            self._close_unanswered()
        taken = [named] if named else self.requests
        self.requests = []
        return taken

    def _close_unanswered(self) -> None:
        """Make a call of what is open, which will never be answered."""
        requests, self.requests = self.requests, []
        first = (requests or self.errors)[0]
        call = new_call(first.uuid, first, self.thread, self.index)
        first.turn = call.turn
        if len(self.errors) >= len(requests):
            last = _failure(self.errors.pop())
            call.facts.error, call.turn.completed_at = last.error, last.ended_at
        else:
            last = Attempt(AttemptStatus.INTERRUPTED)
        self._record(call, requests, last)

    def _record(self, call: LoggedCall, requests: list[Row], last: Attempt) -> None:
        """Give a call its attempts: the failures gathered so far, then `last`."""
        errors, self.errors, self.moved_on = self.errors, [], False
        attempts = [*_earlier_attempts(requests, errors), last]
        for number, attempt in enumerate(attempts):
            attempt.reason = "retry" if number else "initial"
            if len(attempts) == len(requests):
                attempt.started_at = requests[number].at
            elif 0 < number <= len(errors):
                attempt.started_at = _retry_time(errors[number - 1])
        call.facts.attempts = attempts
        if requests:
            call.request, call.turn.created_at = requests[-1], requests[0].at
            if call.facts.model is None:
                call.facts.model = text(mapping(requests[-1].record.params).get("model"))
                call.facts.provider = provider_of(call.facts.model)


def _earlier_attempts(requests: list[Row], errors: list[Row]) -> list[Attempt]:
    """List the failed attempts before a call's last one."""
    failed_requests = requests[:-1]
    if len(errors) >= len(failed_requests):
        return [_failure(error) for error in errors]
    # No error is logged in a subagent, or for a refused request. Only the next request shows such a failure.
    attempts = [Attempt(AttemptStatus.FAILED) for _ in failed_requests]
    for error in errors:
        sent_before = sum(request.position < error.position for request in failed_requests)
        attempts[max(sent_before - 1, 0)] = _failure(error)
    return attempts


def _retry_time(error: Row) -> int | None:
    return error.at + (count(error.record.retry_in_ms) or 0) if error.at else None


def _failure(row: Row) -> Attempt:
    """Read an `api_error` row. Versions and gateways put the message in different places."""
    logged = row.record.error
    error = nested = mapping(logged)
    while isinstance(nested.get("error"), dict):
        nested = nested["error"]
    said = text(logged) or text(error.get("formatted")) or text(nested.get("message")) or text(error.get("message"))
    said = said or text(mapping(error.get("cause")).get("code")) or (json_text(nested) if nested else "API error")
    return Attempt(AttemptStatus.FAILED, None, count(error.get("status")), said, ended_at=row.at)
