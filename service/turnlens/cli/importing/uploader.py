"""Import into a server's store: ask what has changed, and upload copies of those sessions alone."""

from __future__ import annotations

import asyncio
import shutil
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from turnlens.cli.importing.remote import Json, Remote
from turnlens.ingest.batches import in_batches
from turnlens.ingest.importer import ImportOptions, Progress
from turnlens.ingest.receipt import Outcome, Receipt, SessionResult, write_receipt
from turnlens.ingest.staging import staging_failure, staging_folder
from turnlens.ingest.survey import Survey
from turnlens.limits import MAX_PAGE_SIZE
from turnlens.settings import Settings
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for
from turnlens.transcript import Problem, TurnlensError

# Enough to keep the server's workers busy, and little to lose to a dropped connection.
_BATCH_BYTES, _BATCH_SESSIONS = 32 * 2**20, 100


class Uploader:
    """It stands in for an `Importer`, and gives the same receipts."""

    def __init__(self, remote: Remote, settings: Settings) -> None:
        self._remote = remote
        self._settings = settings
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
        receipt = write_receipt(survey, sent.results)
        receipt.errors += sent.errors
        receipt.evicted_bytes = sent.evicted_bytes
        return receipt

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
            unreadable = await asyncio.to_thread(_pack, batch, archive)
            answer: Json = {"results": [], "errors": [], "evictedBytes": 0}
            if len(unreadable) < len(batch):
                variables = _variables(batch, options) | {"force": options.force}
                answer = (await self._remote.upload("CliUpload", archive, **variables))["importFiles"]
        reports = {(each["source"], each["taskId"]): each for each in answer["results"]}
        # The server's own list also repeats each session's error.
        of_sessions = [each["error"]["message"] for each in answer["results"] if each["error"]]
        sent.errors += [Problem(**each) for each in answer["errors"] if not each["message"].endswith((*of_sessions,))]
        sent.evicted_bytes += answer["evictedBytes"]
        for session in batch:
            report = reports.get((session.source.name, session.task_id))
            problem = unreadable.get(session, Problem("NOT_RECEIVED", "The server did not find it in the upload."))
            sent.results.append(_result(session, report) if report else SessionResult(session, Outcome.FAILED, problem))


def _variables(sessions: Sequence[SessionRef], options: ImportOptions) -> Json:
    versions = [
        {
            "taskId": each.task_id,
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
        "metadataOnly": kept.metadata_only,
        "keepSecrets": kept.keep_secrets,
    }


def _pack(sessions: Sequence[SessionRef], archive: Path) -> dict[SessionRef, Problem]:
    """Each session gets a folder of its own, so it imports alike in any batch. Returns those that cannot be read."""
    unreadable = {}
    try:
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as packed:
            for number, session in enumerate(sessions):
                copy = archive.parent / f"{number:03}"
                try:
                    adapter_for(session.source).write_copy(session, copy)
                except TurnlensError as error:
                    unreadable[session] = error.problem
                else:
                    for file in sorted(filter(Path.is_file, copy.rglob("*"))):
                        packed.write(file, str(file.relative_to(archive.parent)).encode(errors="replace").decode())
                shutil.rmtree(copy, ignore_errors=True)
    except OSError as error:
        raise staging_failure(error) from None
    return unreadable


def _result(session: SessionRef, report: Json) -> SessionResult:
    return SessionResult(
        session,
        Outcome[report["outcome"]],
        report["error"] and Problem(**report["error"]),
        [Problem(**warning) for warning in report["warnings"]],
        report["skippedLineCount"],
        report["maskedSecretCount"],
    )
