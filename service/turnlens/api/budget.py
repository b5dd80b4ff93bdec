"""What one request may still take. The graph has cycles, so a limit on depth alone bounds nothing."""

from __future__ import annotations

from collections.abc import Mapping

from graphql import FieldNode, FragmentDefinitionNode, FragmentSpreadNode, InlineFragmentNode, SelectionSetNode

from turnlens.limits import MAX_REQUEST_ROWS, MAX_REQUEST_TEXT_BYTES, MAX_REQUEST_VALUES, LimitExceeded


class FieldCounter:
    """Counts the fields under a selection with its fragments spread, in time linear in the query's text."""

    def __init__(self, fragments: Mapping[str, FragmentDefinitionNode]) -> None:
        self._fragments = fragments
        self._counts: dict[int, tuple[int, int]] = {}

    def measure(self, selections: SelectionSetNode | None) -> tuple[int, int]:
        """The number of fields, and how deep they go."""
        if selections is None:
            return 0, 0
        if id(selections) not in self._counts:
            self._counts[id(selections)] = (0, 0)  # Ends a cycle of fragments, which validation reports.
            count = depth = 0
            for node in selections.selections:
                own = isinstance(node, FieldNode)
                if isinstance(node, FragmentSpreadNode):
                    fragment = self._fragments.get(node.name.value)
                    below = self.measure(fragment.selection_set if fragment else None)
                else:
                    below = self.measure(
                        node.selection_set if isinstance(node, FieldNode | InlineFragmentNode) else None
                    )
                count, depth = count + own + below[0], max(depth, own + below[1])
            self._counts[id(selections)] = (count, depth)
        return self._counts[id(selections)]


class Budget:
    def __init__(self) -> None:
        self._rows = self._values = self._text_bytes = 0

    def take_rows(self, count: int) -> None:
        self._rows += count
        self._check()

    def take_values(self, count: int) -> None:
        self._values += count
        self._check()

    def take_text(self, byte_count: int) -> None:
        self._text_bytes += byte_count
        self._check()

    def _check(self) -> None:
        if self._rows > MAX_REQUEST_ROWS:
            limit = f"{MAX_REQUEST_ROWS:,} rows"
        elif self._values > MAX_REQUEST_VALUES:
            limit = f"{MAX_REQUEST_VALUES:,} values"
        elif self._text_bytes > MAX_REQUEST_TEXT_BYTES:
            limit = f"{MAX_REQUEST_TEXT_BYTES // 2**20} MiB of text"
        else:
            return
        raise LimitExceeded(f"This request needs more than the limit of {limit}. Ask for smaller pages.")
