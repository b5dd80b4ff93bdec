"""The agents whose logs can be read."""

import strawberry

from turnlens.api.fields import field
from turnlens.transcript import Source


@strawberry.type(description="An agent whose logs this server can read.")
class SourceInfo:
    source: Source = field("Its value in filters, and in `Session.source`.", lambda root: root)
    display_name: str = field("Its name as people write it, such as `Claude Code`.")


def all_sources() -> list[Source]:
    return list(Source)
