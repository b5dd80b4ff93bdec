"""Import into a server's store: ask what has changed, and upload those sessions as a store would keep them."""

from __future__ import annotations

import asyncio
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from turnlens.analysis.analyse import analyse
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.privacy.metadata_only import drop_text
from turnlens.api.times import format_time
from turnlens.cli.importing.remote import Json, Remote
from turnlens.ingest.finding.batches import in_batches
from turnlens.ingest.finding.sent_sessions import SUFFIX, encode_sent
from turnlens.ingest.finding.staging import staging_failure, staging_folder
from turnlens.ingest.finding.survey import Survey
from turnlens.ingest.importing.options import ImportOptions, Progress
from turnlens.ingest.importing.receipt import Outcome, Receipt, SessionResult, write_receipt
from turnlens.ingest.workers.job import guarded, read_log
from turnlens.ingest.workers.retention import Retention
from turnlens.limits import MAX_PAGE_SIZE
from turnlens.settings import Settings
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for, vocabulary_of
from turnlens.status_inbox import Courier
from turnlens.transcript import PlanReading, Problem, TurnlensError
from turnlens.unicode import valid_unicode

# Enough to keep the server's workers busy, and little to lose to a dropped connection.
_BATCH_BYTES, _BATCH_SESSIONS = 32 * 2**20, 100


class Uploader:
    """It stands in for an `Importer`, and gives the same receipts."""

    def __init__(self, remote: Remote, settings: Settings) -> None:
        self._remote = remote
        self._settings = settings
        self._courier = Courier(settings.data_dir)
        self.own_files: tuple[str, ...] = (str(settings.data_dir / "staging"),)

    async def run(
        self,
        survey: Survey,
        chosen: Sequence[SessionRef],
        options: ImportOptions,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> Receipt:
        unchanged = await self._unchanged(chosen, options)
        sent = Receipt([SessionResult(each, Outcome.UNCHANGED) for each in chosen if each in unchanged], [], [], [])
        pending = [each for each in chosen if each not in unchanged]
        progress = Progress("", len(pending), sum(each.size for each in pending))
        fatal: TurnlensError | None = None
        for batch in in_batches(pending, _BATCH_BYTES, _BATCH_SESSIONS):
            on_progress(progress)
            try:
                if fatal:
                    raise fatal
                await self._send(batch, options, sent)
            except TurnlensError as error:
                fatal = None if error.code == "LIMIT_EXCEEDED" else error
                sent.results += [SessionResult(each, Outcome.FAILED, error.problem) for each in batch]
            progress.done_session_count += len(batch)
            progress.done_byte_count += sum(each.size for each in batch)
        try:
            await self._courier.deliver(self._send_readings, options.user, (each.log_id for each in chosen))
        except TurnlensError as error:
            sent.errors += [] if fatal else [error.problem]
        receipt = write_receipt(survey, sent.results)
        receipt.errors += sent.errors
        receipt.evicted_bytes = sent.evicted_bytes
        return receipt

    async def _send_readings(self, readings: list[PlanReading], user: str | None) -> None:
        given = [
            {"at": format_time(each.at), "resetsAt": format_time(each.resets_at or 0)}
            | {"lengthMinutes": each.length_minutes, "usedPercent": each.used_percent}
            for each in readings
        ]
        await self._remote.ask("CliAddReadings", readings=given, user=user)

    async def _unchanged(self, chosen: Sequence[SessionRef], options: ImportOptions) -> set[SessionRef]:
        """It is asked even of a forced import, so that a wrong address or token is found before anything is sent."""
        unchanged: set[SessionRef] = set()
        for start in range(0, len(chosen), MAX_PAGE_SIZE):
            page = chosen[start : start + MAX_PAGE_SIZE]
            answers = (await self._remote.ask("CliUnchangedLogs", **_variables(page, options)))["unchangedLogs"]
            unchanged |= {each for each, same in zip(page, answers, strict=True) if same and not options.force}
        return unchanged

    async def _send(self, batch: list[SessionRef], options: ImportOptions, sent: Receipt) -> None:
        with staging_folder(self._settings) as folder:
            archive = folder / "logs.zip"
            unreadable = await asyncio.to_thread(_pack, batch, options.retention, archive)
            answer: Json = {"results": [], "errors": [], "evictedBytes": 0}
            if len(unreadable) < len(batch):
                variables = _variables(batch, options) | {
                    "force": options.force,
                    "removeText": options.retention.remove_text,
                }
                answer = (await self._remote.upload("CliUpload", archive, **variables))["importFiles"]
        reports = {(each["source"], each["logId"]): each for each in answer["results"]}
        # The server's own list also repeats each session's error.
        of_sessions = [each["error"]["message"] for each in answer["results"] if each["error"]]
        sent.errors += [Problem(**each) for each in answer["errors"] if not each["message"].endswith((*of_sessions,))]
        sent.evicted_bytes += answer["evictedBytes"]
        for session in batch:
            report = reports.get((session.source.name, session.log_id))
            problem = unreadable.get(
                session, Problem("NOT_RECEIVED", "The server did not find it in the upload. It may need upgrading.")
            )
            sent.results.append(_result(session, report) if report else SessionResult(session, Outcome.FAILED, problem))


def _variables(sessions: Sequence[SessionRef], options: ImportOptions) -> Json:
    versions = [
        {
            "taskId": each.log_id,
            "source": each.source.name,
            "fingerprint": f"{adapter_for(each.source).version}:{each.fingerprint}",
            "named": each.task_id in options.named,
        }
        for each in sessions
    ]
    kept = options.retention
    return {
        "versions": versions,
        "user": options.user,
        "metadataOnly": kept.drops_text(is_metadata_only=False),
        "addText": kept.add_text,
        "keepSecrets": kept.keep_secrets,
    }


def _pack(sessions: Sequence[SessionRef], retention: Retention, archive: Path) -> dict[SessionRef, Problem]:
    """Returns those that cannot be read."""
    unreadable = {}
    try:
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            for number, session in enumerate(sessions):
                encoded = guarded(partial(_encode, session, retention), session.files[0].name)
                if isinstance(encoded, Problem):
                    unreadable[session] = encoded
                else:
                    packed.writestr(f"{number:03}/{valid_unicode(session.files[0].stem)}{SUFFIX}", encoded)
    except OSError as error:
        raise staging_failure(error) from None
    return unreadable


def _encode(session: SessionRef, retention: Retention) -> bytes:
    """The server prices the calls. Sizes and subjects are worked out here, since it may not get the text."""
    masker = None if retention.keep_secrets else Masker()
    reading, no_prices = read_log(session, masker, is_local=True), PriceBook(load_lists=list)
    graph, texts = analyse(reading.transcript, vocabulary_of(reading.transcript), no_prices, reading.kept)
    if retention.drops_text(is_metadata_only=False):
        drop_text(graph)
        texts = []
    return encode_sent(session, graph, texts, reading.contents, masker.count if masker else 0)


def _result(session: SessionRef, report: Json) -> SessionResult:
    return SessionResult(
        session,
        Outcome[report["outcome"]],
        report["error"] and Problem(**report["error"]),
        [Problem(**warning) for warning in report["warnings"]],
        report["skippedLineCount"],
        report["maskedSecretCount"],
        report["taskId"],
    )
