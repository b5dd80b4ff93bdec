"""How a client that holds the logs learns which of them it need not upload."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Annotated

import strawberry

from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.limits import MAX_PAGE_SIZE, LimitExceeded
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Source
from turnlens.unicode import valid_unicode


@strawberry.input(description="The state of one session's logs on the client's computer.")
class LogVersion:
    task_id: str = field("The session's whole `taskId`, or its `logId`.")
    source: Source = field("The agent that wrote it.")
    fingerprint: str = field("Any text that changes whenever the logs do, such as a hash of them.")
    named: bool = strawberry.field(
        default=False, description="The person asked for this very session, so it comes back if it was deleted."
    )


def named_in(sessions: Sequence[SessionRef], versions: Sequence[LogVersion]) -> frozenset[str]:
    named = {each.task_id for each in versions if each.named}
    return frozenset(each.task_id for each in sessions if named & {each.task_id, each.log_id})


def _fingerprint(version: LogVersion) -> str:
    return "sent-" + sha256(valid_unicode(version.fingerprint).encode()).hexdigest()[:32]


def with_versions(sessions: Sequence[SessionRef], versions: Sequence[LogVersion]) -> list[SessionRef]:
    """A staged copy's own fingerprint says only when it was uploaded."""
    stated = {(each.source, each.task_id): _fingerprint(each) for each in versions}
    sent = (stated.get((each.source, each.log_id)) or stated.get((each.source, each.task_id)) for each in sessions)
    return [replace(each, fingerprint=own or each.fingerprint) for each, own in zip(sessions, sent, strict=True)]


async def unchanged_logs(
    info: Info,
    versions: Annotated[list[LogVersion], argument(f"{MAX_PAGE_SIZE} at most.")],
    user: Annotated[str | None, argument("As it would be given to `importFiles`.")] = None,
    metadata_only: Annotated[bool, argument("As it would be given to `importFiles`.")] = False,
    keep_secrets: Annotated[bool, argument("As it would be given to `importFiles`.")] = False,
    add_text: Annotated[bool, argument("As it would be given to `importFiles`.")] = False,
) -> list[bool]:
    # Reports need no importer, so it is loaded only here.
    from turnlens.ingest.importing.options import ImportOptions
    from turnlens.ingest.workers.retention import Retention

    if len(versions) > MAX_PAGE_SIZE:
        raise LimitExceeded(f"The limit for `versions` is {MAX_PAGE_SIZE} items. Ask about the rest separately.")
    sessions = [SessionRef(each.source, each.task_id, each.task_id, (), _fingerprint(each), 0) for each in versions]
    retention = Retention(keep_secrets, metadata_only, add_text=add_text)
    options = ImportOptions(retention, storable(user) or None, named=named_in(sessions, versions))
    importer = info.context.service.importer
    skipped = await info.context.loaders.read(lambda db: importer.skipped(db, sessions, options))
    return [each in skipped for each in sessions]
