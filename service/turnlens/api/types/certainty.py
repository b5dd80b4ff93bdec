"""How far each figure can be trusted. The root is a `Coverage`."""

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.api.fields import describe_enum, field

describe_enum(
    Certainty,
    "How far a figure can be trusted.",
    EXACT="Nothing that the log shows is left out.",
    AT_LEAST="Something is left out, so the true figure may be higher.",
    ESTIMATED="It rests on an estimate, so the true figure may be higher or lower.",
    UNKNOWN="Nothing is known. Do not show the figure, even if it is 0.",
)


@strawberry.type(description="How far the figures of a total, or of one call, can be trusted.")
class Certainties:
    cost: Certainty = field("Of `cost`.")
    prompt_cost: Certainty = field("Of what prompts cost, such as carrying costs. Output counts do not affect it.")
    tokens: Certainty = field("Of `usage.total` and `usage.output`.")
    prompt_tokens: Certainty = field("Of `usage.prompt` and its three buckets.")
    calls: Certainty = field("Of the number of model calls.")
