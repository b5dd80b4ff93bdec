"""A script's result is the only one that the model sees, so the tools that it ran share it."""

from __future__ import annotations

from collections import defaultdict

from turnlens.analysis.graph import SessionGraph

_IMAGE_BYTES = 4000  # As text, this costs about what an image does.


def nested_shares(graph: SessionGraph) -> dict[int, dict[int, float]]:
    """For each tool call that ran others, the fraction of it that each of them has, by the size of their results."""
    sizes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for no, call in enumerate(graph.tool_calls):
        if call.parent_no is not None:
            result = None if call.result_no is None else graph.messages[call.result_no]
            size = result.byte_count + _IMAGE_BYTES * result.image_count if result else 0
            sizes[call.parent_no][no] = 1 + size
    return {
        parent_no: {no: size / sum(nested.values()) for no, size in nested.items()}
        for parent_no, nested in sizes.items()
    }
