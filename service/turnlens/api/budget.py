"""Limit the work of one request. The schema has cycles, so a limit on depth is not enough."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    SelectionNode,
    SelectionSetNode,
)

from turnlens.limits import (
    MAX_ANSWER_BYTES,
    MAX_QUERY_NESTING,
    MAX_REQUEST_REPLAYED_CALLS,
    MAX_REQUEST_ROWS,
    MAX_REQUEST_SESSION_ROWS,
    MAX_REQUEST_TEXT_BYTES,
    MAX_REQUEST_VALUES,
    LimitExceeded,
)

_ROWS = f"{MAX_REQUEST_ROWS:,} rows"
_VALUES = f"{MAX_REQUEST_VALUES:,} values"
_SESSION_ROWS = f"{MAX_REQUEST_SESSION_ROWS:,} rows of whole sessions"
_REPLAYED = f"{MAX_REQUEST_REPLAYED_CALLS:,} replayed calls"
_TEXT = f"{MAX_REQUEST_TEXT_BYTES // 2**20} MiB of text"
_ANSWER = f"{MAX_ANSWER_BYTES // 2**20} MiB in its answer"


class Shape(NamedTuple):
    fields: int = 0
    depth: int = 0  # In fields.
    nesting: int = 0  # In fields and fragments.


class FieldCounter:
    """Measures a selection with its fragments spread, in time linear in the query's text."""

    def __init__(self, fragments: Mapping[str, FragmentDefinitionNode]) -> None:
        self._fragments = fragments
        self._shapes: dict[int, Shape] = {}

    def measure(self, selections: SelectionSetNode | None, above: int = 0) -> Shape:
        if selections is None:
            return Shape()
        if id(selections) not in self._shapes and above <= MAX_QUERY_NESTING:
            self._shapes[id(selections)] = Shape()  # Ends a cycle of fragments, which validation reports.
            fields = depth = nesting = 0
            for node in selections.selections:
                own, below = isinstance(node, FieldNode), self.measure(self._selections_of(node), above + 1)
                fields, depth = fields + own + below.fields, max(depth, own + below.depth)
                nesting = max(nesting, 1 + below.nesting)
            self._shapes[id(selections)] = Shape(fields, depth, nesting)
        shape = self._shapes.get(id(selections), Shape())
        if above + shape.nesting > MAX_QUERY_NESTING:
            raise LimitExceeded(f"The query's fragments nest past the limit of {MAX_QUERY_NESTING} levels.")
        return shape

    def _selections_of(self, node: SelectionNode) -> SelectionSetNode | None:
        if isinstance(node, FragmentSpreadNode):
            fragment = self._fragments.get(node.name.value)
            return fragment.selection_set if fragment else None
        return node.selection_set if isinstance(node, FieldNode | InlineFragmentNode) else None


class BudgetSpent(LimitExceeded):
    """A request has reached one of its limits. This fails the whole request, and not one field."""


class Budget:
    """What a request has asked for so far.

    A resolver charges for what it will load before it loads it, and each time, even if a loader has it already. The
    executor charges for what is shown. Once one limit is passed, nothing more is read.
    """

    def __init__(self) -> None:
        self._rows = self._objects = self._values = self._session_rows = self._text_bytes = self._answer_bytes = 0
        self._replayed_calls = 0
        self._passed: str | None = None

    def take_rows(self, count: int) -> None:
        self._rows += count
        self._check(self._rows > MAX_REQUEST_ROWS, _ROWS)

    def take_objects(self, count: int) -> None:
        """Charge for objects in the response. A row that is read once still takes time wherever it is shown."""
        self._objects += count
        self._check(self._objects > MAX_REQUEST_ROWS, _ROWS)

    def take_values(self, count: int) -> None:
        self._values += count
        self._check(self._values > MAX_REQUEST_VALUES, _VALUES)

    def take_session_rows(self, count: int) -> None:
        """Charge for rows that are read in bulk, to work something out from a whole session."""
        self._session_rows += count
        self._check(self._session_rows > MAX_REQUEST_SESSION_ROWS, _SESSION_ROWS)

    def take_replayed_calls(self, count: int) -> None:
        self._replayed_calls += count
        self._check(self._replayed_calls > MAX_REQUEST_REPLAYED_CALLS, _REPLAYED)

    def take_text(self, byte_count: int) -> None:
        self._text_bytes += byte_count
        self._check(self._text_bytes > MAX_REQUEST_TEXT_BYTES, _TEXT)

    def take_answer(self, byte_count: int) -> None:
        self._answer_bytes += byte_count
        if self._answer_bytes > MAX_ANSWER_BYTES:  # It runs for every value, so it saves a call.
            self._check(True, _ANSWER)

    def check(self) -> None:
        if self._passed:
            advice = "Ask for smaller pages or fewer fields."
            if self._passed == _REPLAYED:
                advice = "Choose a shorter period, or run `turnlens what-if`, which has no limit."
            raise BudgetSpent(f"This request needs more than the limit of {self._passed}. {advice}")

    def _check(self, is_over: bool, limit: str) -> None:
        if is_over or self._passed:
            self._passed = self._passed or limit
            self.check()
