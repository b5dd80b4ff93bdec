"""Prints the answers of `reports.compare`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from turnlens.cli.output import subjects, units
from turnlens.cli.output.spreadsheet import csv_text, same_names
from turnlens.cli.output.summary import totals_notes
from turnlens.cli.output.tables import Table

Json = dict[str, Any]
Sides = dict[str, str]  # What `a` and `b` are called.

_FACTORS: dict[str, tuple[str, Callable[[float], str]]] = {
    "SESSIONS": ("sessions", "{:,.0f}".format),
    "CALLS_PER_SESSION": ("calls a session", "{:,.1f}".format),
    "PROMPT_SIZE": ("prompt size", units.tokens),
    "TOKEN_PRICE": ("price of 1M prompt tokens", lambda price: units.dollars(price * 1_000_000)),
    "REBUILDS": ("cache rebuilds", "{:,.0f}".format),
}
_USES = {"tools": "TOOL", "skills": "SKILL", "subagents": "SUBAGENT", "files": "FILE"}
_OUTCOMES = {
    "SAME": "the same",
    "CHANGED": "changed",
    "ONLY_A": "only in the log of A",
    "ONLY_B": "only in the log of B",
    "UNKNOWN": "not known, because a log or the store lacks the text",
}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}
_DIFF_LINES_PER_ROW = 3


def show_periods(answer: Json) -> None:
    from turnlens.cli.output.terminal import say

    before, end = answer["a"]["period"], answer["b"]["period"]["until"]
    say(f"Before: {units.moment(before['since'])} to {units.moment(before['until'])}", "bold")
    say(f"After:  {units.moment(before['until'])} to {units.moment(end) if end else 'now'}", "bold")
    _show_bills(answer, {"a": "Before", "b": "After"})


def show_sessions(answer: Json, limit: int) -> None:
    from turnlens.cli.output.terminal import one_line, say

    sides = {"a": "A", "b": "B"}
    for side, name in sides.items():
        session = answer[side]["session"]
        facts = (session["taskId"], units.moment(session["startTime"]), session["model"], session["label"])
        say(one_line(f"{name}: {' · '.join(filter(None, facts))}"), "bold")
    _show_bills(answer, sides)
    for name, column in _USES.items():
        if answer[name]["rows"]:
            _uses_table(answer[name], name.capitalize(), column).show()
            _say_what_is_left(answer[name]["totalCount"] - len(answer[name]["rows"]), "row")
    _show_texts(answer["texts"], limit * _DIFF_LINES_PER_ROW)
    _show_steps(answer)


def changes_csv(answer: Json) -> str:
    """The changes by subject. The last row sums those that were cut."""
    rows, rest = answer["changes"]["rows"], answer["changes"]["rest"]
    costs = ("costA", "certaintyA", "costB", "certaintyB", "costChange")
    columns = same_names("kind", "name", "repository", *costs, "tokensA", "tokensB", "tokenChange")
    return csv_text(columns, [*rows, rest | {"name": f"({rest['count']} more)"}] if rest else rows)


def _show_bills(answer: Json, sides: Sides) -> None:
    from turnlens.cli.output.terminal import one_line, say

    for side, name in sides.items():
        for note in (*totals_notes(answer[side]["totals"]), *subjects.pending_notes(answer[side])):
            say(one_line(f"{name}: {note}"), "yellow")
    if answer["ranksByTokens"]:
        say("The change in cost is not known, so changes are in tokens.", "yellow")
    for table in (_totals_table(answer, sides), _factors_table(answer, sides), _changes_table(answer, sides)):
        table.show()


def _signed(change: float | None, write: Callable[[float], str], certainty: str = "EXACT") -> str:
    if change is None:
        return units.UNKNOWN
    change = round(change, 9)  # Sums of floats leave dust, which is no change.
    return units.marked(f"{'+' if change > 0 else '-' if change < 0 else ''}{write(abs(change))}", certainty)


def _cost_change(row: Json, answer: Json) -> str:
    return _signed(row["costChange"], units.dollars, answer["costCertainty"])


def _token_change(change: float | None, answer: Json) -> str:
    return _signed(change, units.tokens, answer["tokenCertainty"])


def _columns(sides: Sides) -> list[str]:
    return [f">{name.upper()}" for name in sides.values()]


def _totals_table(answer: Json, sides: Sides) -> Table:
    a, b = answer["a"]["totals"], answer["b"]["totals"]

    def cost(totals: Json) -> str:
        return units.cost(totals) if totals["modelCallCount"] else "no calls"

    rows = [
        ("cost", cost(a), cost(b), _cost_change(answer, answer)),
        ("tokens", units.total_tokens(a), units.total_tokens(b), _token_change(answer["tokenChange"], answer)),
    ]
    counts = {"model calls": "modelCallCount", "tool calls": "toolCallCount", "tool errors": "toolErrorCount"}
    for name, key in counts.items():
        rows.append((name, f"{a[key]:,}", f"{b[key]:,}", _signed(b[key] - a[key], "{:,}".format)))
    if "session" in answer["a"]:
        first, second = (_active_ms(answer[side]["session"]["timeBreakdown"]) for side in sides)
        change = None if first is None or second is None else second - first
        rows.append(("active time", units.duration(first), units.duration(second), _signed(change, units.duration)))
    return Table(("", *_columns(sides), ">CHANGE"), rows, "Totals")


def _active_ms(time: Json | None) -> float | None:
    """Not known if some calls have no times."""
    if time is None or time["untimedCallCount"]:
        return None
    return float(time["modelMs"] + time["toolMs"] + time["subagentMs"])


def _factors_table(answer: Json, sides: Sides) -> Table:
    by_tokens = answer["ranksByTokens"]
    rows = []
    for each in answer["factors"]:
        if each["factor"] == "SESSIONS" and "session" in answer["a"] and each["a"] == each["b"]:
            continue
        name, write = _FACTORS[each["factor"]]
        values = [units.UNKNOWN if each[side] is None else write(each[side]) for side in sides]
        effect = _token_change(each["promptTokenChange"], answer) if by_tokens else _cost_change(each, answer)
        rows.append((name, *values, effect))
    title = f"What made the change in {'prompt tokens' if by_tokens else 'cost'}"
    return Table(("FACTOR", *_columns(sides), ">EFFECT"), rows, title)


def _changes_table(answer: Json, sides: Sides) -> Table:
    by_tokens, changes = answer["ranksByTokens"], answer["changes"]
    several_repositories = len({row["repository"] for row in changes["rows"]} - {None}) > 1

    def amount(row: Json, side: str) -> str:
        if by_tokens:
            return units.tokens(row[f"tokens{side.upper()}"], answer[side]["totals"]["certainty"]["promptTokens"])
        return units.dollars(row[f"cost{side.upper()}"], row[f"certainty{side.upper()}"])

    def change(row: Json) -> str:
        return _token_change(row["tokenChange"], answer) if by_tokens else _cost_change(row, answer)

    rows = []
    for row in changes["rows"]:
        name = subjects.subject_name(row, with_repository=several_repositories)
        rows.append((name, subjects.kind_name(row["kind"]), amount(row, "a"), amount(row, "b"), change(row)))
    if rest := changes["rest"]:
        rows.append((f"{rest['count']:,} more", "", "", "", change(rest)))
    rows.append(("Total", "", "", "", change(answer)))
    return Table(("<SUBJECT", "KIND", *_columns(sides), ">CHANGE"), rows, "Largest changes")


def _uses_table(uses: Json, title: str, column: str) -> Table:
    def cells(row: Json) -> Sequence[str]:
        costs = (units.dollars(row[side]["cost"], row[side]["certainty"]) for side in "ab")
        return row["name"], *(f"{row[side]['count']:,}" for side in "ab"), *costs

    columns = (f"<{column}", ">USES IN A", ">USES IN B", ">COST IN A", ">COST IN B")
    return Table(columns, [cells(row) for row in uses["rows"]], title)


def _say_what_is_left(count: int, noun: str) -> None:
    from turnlens.cli.output.terminal import say

    if count > 0:
        say(f"{units.counted(count, f'more {noun}')}. Raise --limit to see more.", "dim")


def _show_texts(texts: Sequence[Json], most_lines: int) -> None:
    from turnlens.cli.output.terminal import heading, one_line, say

    heading("Prompts and instructions")
    for text in texts:
        name = f"{units.words(text['kind'])} {text['name']}".strip()
        say(one_line(f"{name}: {_OUTCOMES[text['outcome']]}"))
        if text["outcome"] == "CHANGED":
            lines = text["diff"].split("\n")[2:]
            for line in lines[:most_lines]:
                say(f"  {line}", _DIFF_STYLES.get(line[:1], ""))
            _say_what_is_left(len(lines) - most_lines, "line")


def _show_steps(answer: Json) -> None:
    from turnlens.cli.output.terminal import heading, say

    heading("Steps")
    steps, shared = answer["steps"], units.counted(answer["sharedStepCount"], "step")
    if not steps["totalCount"]:
        say(f"They do not part: both took {shared}.")
        return
    say(
        f"They part at step {answer['sharedStartCount'] + 1:,}. Both took {shared}. "
        f"Only A took {answer['onlyAStepCount']:,}, and only B took {answer['onlyBStepCount']:,}."
    )
    rows = [
        (
            "A" if step["a"] else "B",
            step["numberA"] or step["numberB"],
            "  " * step["depth"] + step["toolName"],
            ", ".join(step["subjects"]),
            (step["a"] or step["b"])["argsPreview"],
        )
        for step in steps["rows"]
    ]
    Table(("ONLY IN", ">STEP", "TOOL", "<SUBJECT", "~ARGUMENTS?"), rows).show()
    _say_what_is_left(steps["totalCount"] - len(rows), "step")
