"""Decide which of the sessions found are to be imported."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from turnlens.cli.command_helpers import ask, print_json
from turnlens.cli.output.terminal import say, show
from turnlens.ingest.finding.survey import Survey, describe
from turnlens.ingest.importing.listing import Listed, list_sessions
from turnlens.ingest.importing.receipt import write_receipt
from turnlens.ingest.opening import open_current_store
from turnlens.reports.tables import Column, Row, Table
from turnlens.reports.units import Unit
from turnlens.settings import Settings
from turnlens.sources.adapter import SessionListing, SessionRef
from turnlens.sources.registry import usual_places
from turnlens.store.db.location import Location
from turnlens.store.write.author import Author
from turnlens.transcript import Problem, Source, TurnlensError


@dataclass(slots=True)
class Choice:
    sessions: list[SessionRef]
    wants: Callable[[SessionRef], bool]  # Also of sessions that appear later.
    undecided: list[SessionListing] = field(default_factory=list)
    by_name: set[str] = field(default_factory=set)  # The ids that the person gave or picked.


def paths_or_usual(paths: list[Path], source: Source | None) -> list[Path]:
    found = paths or [path for _, path in usual_places(source)]
    if not found:
        raise TurnlensError("NOTHING_FOUND", "No agent's logs are in their usual places. Name a file, folder or zip.")
    return list(dict.fromkeys(path.absolute() for path in found))


def choose(survey: Survey, names: Sequence[str], everything: bool, may_ask: bool) -> Choice:
    """A database of many sessions is never imported wholesale by surprise."""
    if names:
        named = survey.choose(names)
        task_ids = {session.task_id for session in named}
        return Choice(named, lambda session: session.task_id in task_ids, by_name=task_ids)
    if everything:
        return Choice(survey.sessions, lambda _: True)
    in_database = Counter(session.files[0] for session in survey.sessions if session.needs_choice)
    offered = [session for session in survey.sessions if in_database[session.files[0]] > 1]
    picked = {session.task_id for session in survey.sessions if in_database[session.files[0]] == 1}
    undecided = describe(offered)
    by_name: set[str] = set()
    if undecided and may_ask and sys.stdin.isatty():
        by_name = {listing.task_id for listing in _pick(undecided)}
        picked |= by_name
        undecided = []
    elif undecided:
        message = f"{offered[0].files[0]} holds many sessions. Choose with --session ID, or take every one with --all."
        survey.errors.append(Problem("CHOICE_NEEDED", message))

    def wants(session: SessionRef) -> bool:
        return not session.needs_choice or session.task_id in picked

    return Choice(list(filter(wants, survey.sessions)), wants, undecided, by_name)


def named_task_ids(choice: Choice, paths: Sequence[Path]) -> frozenset[str]:
    """A session is named by its id, or by a file that holds it alone. A folder, a zip or a database names none."""
    given = set(paths)
    by_file = (each.task_id for each in choice.sessions if each.files[0] in given and not each.needs_choice)
    return frozenset([*choice.by_name, *by_file])


def _pick(listings: list[SessionListing]) -> list[SessionListing]:
    print_sessions(listings, numbered=True)

    def parse(answer: str) -> list[SessionListing]:
        if answer.strip().lower() in ("all", "none"):
            return listings if answer.strip().lower() == "all" else []
        chosen: list[SessionListing] = []
        for piece in answer.replace(",", " ").split():
            span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", piece)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= len(listings):
                raise click.BadParameter(f"{piece!r} is not a number or a range from 1 to {len(listings)}.")
            chosen += listings[int(span[1]) - 1 : int(span[2] or span[1])]
        return chosen

    question = "Import which? Numbers such as 1,3-5, or all, or none"
    picked: list[SessionListing] = ask(lambda: click.prompt(question, value_proc=parse))
    return picked


def print_sessions(listings: Sequence[SessionListing], *, numbered: bool = False) -> None:
    rows: list[Row] = [
        {
            "name": number if numbered else each.task_id,
            "started": each.created_at,
            "turns": each.turn_count,
            "stored": _stored_state(each),
            "model": each.model,
            "prompt": each.first_query or each.title,
        }
        for number, each in enumerate(listings, 1)
    ]
    columns = [
        Column("name", "#", Unit.COUNT) if numbered else Column("name", "Session"),
        Column("started", "Started", Unit.TIME),
        Column("turns", "Turns", Unit.COUNT),
        *([Column("stored", "Stored")] if any(map(_stored_state, listings)) else []),
        Column("model", "Model", Unit.TEXT),
        Column("prompt", "Prompt", Unit.TEXT),
    ]
    # In a picker the newest come last, next to the question.
    show(Table(columns, rows[:: -1 if numbered else 1]))


def _stored_state(listing: SessionListing) -> str:
    if not (isinstance(listing, Listed) and listing.is_stored):
        return ""
    return {True: "has more", False: "up to date", None: "yes"}[listing.has_more]


def listing_json(listing: SessionListing) -> dict[str, Any]:
    created = listing.created_at and datetime.fromtimestamp(listing.created_at / 1000, UTC)
    return {
        "id": listing.task_id,
        "source": listing.source.name,
        "createdAt": created.isoformat(timespec="milliseconds").replace("+00:00", "Z") if created else None,
        "firstQuery": listing.first_query,
        "title": listing.title,
        "project": listing.project,
        "turnCount": listing.turn_count,
        "model": listing.model,
    }


def _standing_json(listing: Listed) -> dict[str, Any]:
    return {"isStored": listing.is_stored, "hasMore": listing.has_more, "metadataOnly": listing.metadata_only}


async def _compared_with_store(survey: Survey) -> list[Listed]:
    file = Location.of(Settings.from_environment()).sqlite_file
    if file and not file.exists():  # A listing makes no store.
        return await list_sessions(None, survey, Author())
    async with open_current_store(Settings.from_environment()) as store:
        return await list_sessions(store, survey, Author())


async def print_listing(survey: Survey, names: Sequence[str], as_json: bool) -> int:
    listings = await _compared_with_store(replace(survey, sessions=survey.choose(names)) if names else survey)
    errors = write_receipt(survey, []).errors
    if as_json:
        sessions = [listing_json(each) | _standing_json(each) for each in listings]
        print_json({"sessions": sessions, "errors": list(map(asdict, errors))})
    elif listings:
        print_sessions(listings)
    for error in errors:
        say(f"Error: {error.message}", "red", stderr=True)
    return int(bool(errors))
