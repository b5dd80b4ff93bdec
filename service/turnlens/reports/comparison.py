"""A comparison of two sessions or two periods, from the answers of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from turnlens.reports.bill import KIND, name_cells, name_columns, row_count
from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.totals import totals_cells, totals_notes
from turnlens.reports.units import Figure, Unit, counted, dollars, duration, moment, tokens, words

Sides = dict[str, str]  # What `a` and `b` are called.

_COUNTS = {"model calls": "modelCallCount", "tool calls": "toolCallCount", "failed tool calls": "toolFailureCount"}
_FACTORS = {
    "SESSIONS": ("sessions", Unit.COUNT),
    "CALLS_PER_SESSION": ("calls a session", Unit.COUNT),
    "PROMPT_SIZE": ("prompt size", Unit.TOKENS),
    "TOKEN_PRICE": ("price of 1M prompt tokens", Unit.TOKEN_PRICE),
    "REBUILDS": ("cache rebuilds", Unit.COUNT),
}
_CHANGES_CSV_KEYS = (
    *("kind", "name", "repository", "costA", "certaintyA", "costB", "certaintyB", "costChange"),
    *("tokensA", "tokensB", "tokenChange"),
)
_CHANGES_MCP_KEYS = ("kind", "name", "repositoryName", "costA", "costB", "costChange", "tokenChange")
_USE_COLUMNS = (
    Column("usesA", "Uses in A", Unit.COUNT),
    Column("usesB", "Uses in B", Unit.COUNT),
    Column("costA", "Cost in A", Unit.DOLLARS),
    Column("costB", "Cost in B", Unit.DOLLARS),
)
_STEP_COLUMNS = (
    Column("onlyIn", "Only in"),
    Column("step", "Step", Unit.COUNT),
    Column("tool", "Tool"),
    Column("subjects", "Subject", Unit.PATH),
    Column("args", "Arguments", Unit.TEXT, optional=True),
)
_OUTCOMES = {
    "SAME": "the same",
    "CHANGED": "changed",
    "ONLY_A": "only in the log of A",
    "ONLY_B": "only in the log of B",
    "UNKNOWN": "not known, because a log or the store lacks the text",
}
_DIFF_TONES = {"+": Tone.ADDED, "-": Tone.REMOVED}
_DIFF_LINES_PER_ROW = 3


def periods_report(answer: Json) -> Report:
    before, end = answer["a"]["period"], answer["b"]["period"]["until"]
    return [
        Note(f"Before: {moment(before['since'])} to {moment(before['until'])}", Tone.TITLE),
        Note(f"After: {moment(before['until'])} to {moment(end) if end else 'now'}", Tone.TITLE),
        *_bills(answer, {"a": "Before", "b": "After"}),
    ]


def skills_report(answer: Json, a: str, b: str) -> Report:
    """The sides can hold very different numbers of sessions, so each is headed by its mean."""
    counts: Json = next((each for each in answer["factors"] if each["factor"] == "SESSIONS"), {})
    report = Report()
    for side, name in (("a", f"A: sessions {a}"), ("b", f"B: sessions {b}")):
        totals, count = answer[side]["totals"], counts.get(side)
        mean = count and totals["cost"] and dollars(totals["cost"] / count, totals["certainty"]["cost"])
        report.append(facts(name, mean and f"{mean} a session, over {count:,.0f}", tone=Tone.TITLE))
    return [*report, *_bills(answer, {"a": "A", "b": "B"})]


def sessions_report(answer: Json, limit: int) -> Report:
    sides, report = {"a": "A", "b": "B"}, Report()
    for side, name in sides.items():
        session = answer[side]["session"]
        about = (moment(session["startTime"]), session["model"], session["label"])
        report.append(facts(f"{name}: {session['taskId']}", *about, tone=Tone.TITLE))
    return [
        *report,
        *_bills(answer, sides),
        *(_uses_table(answer[f"{noun}s"], noun) for noun in ("tool", "skill", "subagent", "file")),
        *_texts(answer["texts"], limit * _DIFF_LINES_PER_ROW),
        *_steps(answer),
        Note("Raise --limit for more rows and longer diffs.", Tone.HINT),
    ]


def change_cells(answer: Json, cost: float | None, token_count: float | None) -> Row:
    """`change` is the one by which the comparison ranks."""
    in_cost = Figure(cost, Unit.DOLLARS, answer["costCertainty"], is_change=True)
    in_tokens = Figure(token_count, Unit.TOKENS, answer["tokenCertainty"], is_change=True)
    return {
        "costChange": in_cost,
        "tokenChange": in_tokens,
        "change": in_tokens if answer["ranksByTokens"] else in_cost,
    }


def _bills(answer: Json, sides: Sides) -> Iterator[Note | Table]:
    for side, name in sides.items():
        yield from totals_notes(answer[side]["totals"], f"{name}: ")
    if answer["ranksByTokens"]:
        yield Note("The change in cost is not known, so changes are in tokens.", Tone.CAVEAT)
    # Each figure in these columns has its own unit.
    columns = [Column(key, heading, Unit.COUNT) for key, heading in (sides | {"change": "Change"}).items()]
    yield Table((Column("name", ""), *columns), [*_totals_rows(answer)], "Totals")
    yield _factors_table(answer, columns)
    yield _changes_table(answer, columns)


def _totals_rows(answer: Json) -> Iterator[Row]:
    a, b = answer["a"]["totals"], answer["b"]["totals"]
    cells = {"a": totals_cells(a), "b": totals_cells(b)}
    whole = change_cells(answer, answer["costChange"], answer["tokenChange"])
    costs = {side: each["cost"] if each["modelCallCount"] else "no calls" for side, each in cells.items()}
    yield {"name": "cost", **costs, "change": whole["costChange"]}
    yield {"name": "tokens", "a": cells["a"]["tokens"], "b": cells["b"]["tokens"], "change": whole["tokenChange"]}
    for name, key in _COUNTS.items():
        yield {"name": name, "a": a[key], "b": b[key], "change": Figure(b[key] - a[key], Unit.COUNT, is_change=True)}
    if "session" in answer["a"]:
        first, second = (_active_ms(answer[side]["session"]["timeBreakdown"]) for side in "ab")
        change = Figure(None if first is None or second is None else second - first, Unit.MILLISECONDS, is_change=True)
        yield {"name": "active time", "a": duration(first), "b": duration(second), "change": change}


def _active_ms(time: Json | None) -> float | None:
    """Not known if some calls have no times."""
    if time is None or time["untimedCallCount"]:
        return None
    return float(time["workingMs"])


def _factors_table(answer: Json, columns: Sequence[Column]) -> Table:
    rows = []
    for each in answer["factors"]:
        if each["factor"] == "SESSIONS" and "session" in answer["a"] and each["a"] == each["b"]:
            continue
        name, unit = _FACTORS[each["factor"]]
        row = each | {"name": name, "a": Figure(each["a"], unit), "b": Figure(each["b"], unit)}
        rows.append(row | change_cells(answer, each["costChange"], each["promptTokenChange"]))
    title = f"What made the change in {'prompt tokens' if answer['ranksByTokens'] else 'cost'}"
    columns = (Column("name", "Factor"), *columns[:2], Column("change", "Effect", Unit.COUNT))
    return Table(columns, rows, title, "factors", mcp_keys=("factor", "a", "b", "costChange"))


def _changes_table(answer: Json, columns: Sequence[Column]) -> Table:
    rows = []
    for each in answer["changes"]["rows"]:
        row = each | name_cells(each) | change_cells(answer, each["costChange"], each["tokenChange"])
        for side, letter in (("a", "A"), ("b", "B")):
            row[f"cost{letter}"] = dollars(each[f"cost{letter}"], each[f"certainty{letter}"])
            in_tokens = tokens(each[f"tokens{letter}"], answer[side]["totals"]["certainty"]["promptTokens"])
            row[side] = in_tokens if answer["ranksByTokens"] else row[f"cost{letter}"]
        rows.append(row)
    return Table(
        (*name_columns(rows), KIND, *columns),
        rows,
        "Largest changes",
        "changes",
        row_count(answer["changes"]),
        total=change_cells(answer, answer["costChange"], answer["tokenChange"]),
        csv_keys=_CHANGES_CSV_KEYS,
        mcp_keys=_CHANGES_MCP_KEYS,
    )


def _uses_table(uses: Json, noun: str) -> Table:
    rows: list[Row] = []
    for each in uses["rows"]:
        a, b = each["a"], each["b"]
        costs = {"costA": dollars(a["cost"], a["certainty"]), "costB": dollars(b["cost"], b["certainty"])}
        rows.append({"name": each["name"], "usesA": a["count"], "usesB": b["count"], **costs})
    columns = (Column("name", noun, Unit.PATH), *_USE_COLUMNS)
    return Table(columns, rows, f"{noun.capitalize()}s", row_count=uses["totalCount"])


def _texts(texts: Sequence[Json], most_lines: int) -> Iterator[Note]:
    yield Note("Prompts and instructions", Tone.HEADING)
    for text in texts:
        yield Note(f"{words(text['kind'])} {text['name']}".strip() + f": {_OUTCOMES[text['outcome']]}")
        lines = text["diff"].split("\n")[2:] if text["outcome"] == "CHANGED" else []
        yield from (Note(f"  {line}", _DIFF_TONES.get(line[:1], Tone.QUOTE)) for line in lines[:most_lines])
        if len(lines) > most_lines:
            yield Note(counted(len(lines) - most_lines, "more line"), Tone.HINT)


def _steps(answer: Json) -> Iterator[Note | Table]:
    yield Note("Steps", Tone.HEADING)
    steps, shared = answer["steps"], counted(answer["sharedStepCount"], "step")
    yield Note(
        f"They part at step {answer['sharedStartCount'] + 1:,}. Both took {shared}. "
        f"Only A took {answer['onlyAStepCount']:,}, and only B took {answer['onlyBStepCount']:,}."
        if steps["totalCount"]
        else f"They do not part: both took {shared}."
    )
    rows: list[Row] = [
        {
            "onlyIn": "A" if step["a"] else "B",
            "step": step["numberA"] or step["numberB"],
            "tool": "  " * step["depth"] + step["toolName"],
            "subjects": step["subjects"],
            "args": (step["a"] or step["b"])["argsPreview"],
        }
        for step in steps["rows"]
    ]
    yield Table(_STEP_COLUMNS, rows, key="differingSteps", row_count=steps["totalCount"])
