"""An instruction file's cost by heading."""

from collections import defaultdict
from types import SimpleNamespace

import strawberry

from turnlens.analysis.graph import MessageRecord, SubjectRecord, TurnRecord
from turnlens.analysis.measures import Amount
from turnlens.analysis.profile.repositories import FileNames
from turnlens.analysis.views.sections import tokens_by_heading
from turnlens.api.context import Info
from turnlens.api.fields import field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import BigInt
from turnlens.sources.registry import vocabulary_for
from turnlens.store.db.ids import first_row_id
from turnlens.store.read import subjects
from turnlens.store.read.subjects import SubjectSum
from turnlens.store.tables.filing import filed_key
from turnlens.subjects import SubjectKind

MOST_MESSAGES = 100_000  # In the sessions that are read for it, which are the most expensive.


@strawberry.type(description="The part of an instruction file under one heading.")
class Section:
    heading: str | None = field("Empty before the first. Null for the rest, whose text was not read. It is log text.")
    cost: float | None = field("Its share of the file's cost, by estimated size. Null if unpriced.")
    tokens: BigInt = field("Its share of the file's `tokens`.")


async def sections_of(profile: ProfileRoot, whole: SubjectSum, info: Info) -> list[SimpleNamespace]:
    if whole.kind != SubjectKind.INSTRUCTIONS:
        return []
    loaders, message_count = info.context.loaders, 0
    sums = await loaders.read(lambda db: subjects.sums_by_session(db, profile.selection, whole.subject_key))
    parts: defaultdict[str | None, list[Amount]] = defaultdict(list)
    for session_id, own in sorted(sums.items(), key=lambda each: -each[1].tokens):
        weights: dict[str | None, float] = {}
        if message_count < MOST_MESSAGES:
            await loaders.take_session(session_id, MessageRecord)
            messages = await loaders.of_session(MessageRecord, session_id)
            message_count += len(messages)
            weights = await _weights(info, session_id, messages, whole.subject_key)
        total = sum(weights.values())
        for heading, weight in weights.items() if total else [(None, 1)]:
            share = weight / (total or 1)
            parts[heading].append(Amount(own.cost and own.cost * share, round(own.tokens * share)))
    found = {heading: Amount.sum(own) for heading, own in parts.items()}
    rows = [SimpleNamespace(heading=heading, cost=own.cost, tokens=own.tokens) for heading, own in found.items()]
    return sorted(rows, key=lambda row: (row.heading is None, -(row.cost or 0), -row.tokens))


async def _weights(info: Info, session_id: int, messages: list[MessageRecord], key: int) -> dict[str | None, float]:
    """For each heading, its tokens times the calls that carried them."""
    loaders = info.context.loaders
    session, known = await loaders.session(session_id), await loaders.of_session(SubjectRecord, session_id)
    numbers = {each.no for each in known if each.kind is SubjectKind.INSTRUCTIONS and filed_key(each, session) == key}
    names, file_names = {known[no].name for no in numbers}, FileNames(session.project)
    vocabulary = vocabulary_for(session.source, (await loaders.record(TurnRecord, first_row_id(session_id))).key)
    weights: defaultdict[str | None, float] = defaultdict(float)
    for message in messages:
        if sent := message.call_count * sum(tokens for no, tokens in message.pieces or () if no in numbers):
            sizes = tokens_by_heading(
                "\n".join(
                    part.text[start:end]
                    for part in await loaders.body(message)
                    for start, end, subject in vocabulary.spans(part.text, message.category, message.label)
                    if file_names.name(subject.name) in names
                )
            )
            for heading, size in sizes.items() if sizes else [(None, 1)]:
                weights[heading] += sent * size / (sizes.total() or 1)
    return weights
