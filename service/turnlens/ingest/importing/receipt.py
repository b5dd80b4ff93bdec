"""What an import did with every session and every file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from pathlib import Path

from turnlens.ingest.finding.survey import Survey
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Problem


class Outcome(StrEnum):
    """What an import did with a session or a file.

    A file that holds several sessions takes the first of these that any of them had.
    """

    FAILED = auto()
    IMPORTED = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    IGNORED = auto()


_UNREAD = (Outcome.FAILED, Outcome.IGNORED)


@dataclass(slots=True)
class SessionResult:
    session: SessionRef
    outcome: Outcome
    error: Problem | None = None
    warnings: list[Problem] = field(default_factory=list)
    skipped_lines: int = 0
    masked_secrets: int = 0
    stored_id: str | None = None  # Of the session that the log went into.
    is_cancelled: bool = False  # It was ignored because the import was cancelled first.

    @property
    def task_id(self) -> str:
        return self.stored_id or self.session.task_id


@dataclass(frozen=True, slots=True)
class FileResult:
    name: str
    outcome: Outcome
    problem: Problem | None = None  # Why it was ignored or failed.

    @property
    def reason(self) -> str | None:
        return self.problem.message if self.problem else None


@dataclass(slots=True)
class Receipt:
    results: list[SessionResult]
    files: list[FileResult]
    errors: list[Problem]
    warnings: list[Problem]
    evicted_bytes: int = 0
    unpriced_models: dict[str | None, int] = field(default_factory=dict)  # Calls in the whole store, by model.

    @property
    def imported_count(self) -> int:
        counts = Counter(result.outcome for result in self.results)
        return counts[Outcome.IMPORTED] + counts[Outcome.UPDATED]

    @property
    def unchanged_count(self) -> int:
        return sum(result.outcome is Outcome.UNCHANGED for result in self.results)

    @property
    def failed_count(self) -> int:
        return sum(result.outcome is Outcome.FAILED for result in self.results)

    @property
    def skipped_line_count(self) -> int:
        return sum(result.skipped_lines for result in self.results)

    @property
    def masked_secret_count(self) -> int:
        return sum(result.masked_secrets for result in self.results)


def _reason(result: SessionResult) -> Problem | None:
    if result.outcome is Outcome.IGNORED:
        return Problem.of("IGNORED.cancelled" if result.is_cancelled else "IGNORED.deleted")
    return result.error


def write_receipt(survey: Survey, results: Sequence[SessionResult]) -> Receipt:
    def shown(problem: Problem, task_id: str | None = None) -> Problem:
        if task_id is not None and task_id not in problem.message:
            problem = problem.at(task_id)
        return problem.with_text(survey.shown)

    files: dict[Path, tuple[Outcome, Problem | None]] = {
        file: (Outcome.IGNORED, Problem.of("IGNORED.not_chosen")) for each in survey.sessions for file in each.all_files
    }
    files |= {file: (Outcome.IGNORED, reason) for file, reason in survey.ignored.items()}
    rank = {outcome: index for index, outcome in enumerate(Outcome)}
    ranked = sorted(results, key=lambda each: -rank[each.outcome])
    for result in ranked:
        files |= dict.fromkeys(result.session.all_files, (result.outcome, _reason(result)))
    read_by = {each.session.source: each.outcome for each in ranked if each.outcome not in _UNREAD}
    for file, source in survey.shared.items():
        files[file] = (read_by[source], None) if source in read_by else (Outcome.IGNORED, Problem.of("IGNORED.unused"))
    files |= {file: (Outcome.FAILED, problem) for file, problem in survey.failed.items()}
    listed = [FileResult(survey.shown(file), outcome, why and shown(why)) for file, (outcome, why) in files.items()]
    told = set(survey.warnings)
    return Receipt(
        results=[
            replace(each, error=each.error and shown(each.error), warnings=list(map(shown, each.warnings)))
            for each in results
        ],
        files=sorted(listed, key=lambda file: file.name),
        errors=[
            *map(shown, [*survey.errors, *survey.failed.values()]),
            *(shown(result.error, result.session.task_id) for result in results if result.error),
        ],
        warnings=[
            *map(shown, survey.warnings),
            *(shown(warning, each.task_id) for each in results for warning in each.warnings if warning not in told),
        ],
    )
