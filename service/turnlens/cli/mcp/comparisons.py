"""The answers of `reports.compare`, cut down to what an agent needs."""

from __future__ import annotations

from turnlens.cli.mcp.answers import Json, brief_totals, figure, with_texts_cut
from turnlens.cli.output.subjects import pending_notes, subject_name
from turnlens.cli.output.summary import totals_notes

_PREVIEW = 120
_DIFF_PER_ROW = 60  # Diffs grow and shrink with the lists.
_STEP_COUNTS = ("sharedStartCount", "sharedStepCount", "onlyAStepCount", "onlyBStepCount")


def comparison(found: Json, count: int) -> Json:
    """With `count` rows in each list. The other changes are summed, so that the rows add up to the difference."""
    changes, rest = found["changes"]["rows"], found["changes"]["rest"]
    shown, certainty = changes[:count], found["costCertainty"]
    answer = {
        "a": _side(found["a"]),
        "b": _side(found["b"]),
        "costChange": figure(found["costChange"], certainty),
        "tokenChange": figure(found["tokenChange"], found["tokenCertainty"]),
        "factors": [_factor(each, certainty) for each in found["factors"]],
        "changes": [_change(each, certainty) for each in shown],
    }
    if others := len(changes) - len(shown) + (rest["count"] if rest else 0):
        whole = found["costChange"]
        cost = None if whole is None else whole - sum(each["costChange"] or 0 for each in shown)
        answer["otherChanges"] = {"count": others, "costChange": figure(cost, certainty)}
    if "steps" in found:
        answer |= _of_sessions(found, count)
    return answer | {"more": "Raise limit and max_chars for more rows and longer diffs."}


def _side(side: Json) -> Json:
    about = {"period": side["period"]} if "period" in side else {}
    if session := side.get("session"):
        about = {"taskId": session["taskId"], "label": with_texts_cut(session["label"], _PREVIEW)}
    return about | brief_totals(side["totals"]) | {"notes": [*totals_notes(side["totals"]), *pending_notes(side)]}


def _factor(factor: Json, certainty: str) -> Json:
    # By significant digits, since the price of one token is far below a millionth of a dollar.
    sides = {side: factor[side] and float(f"{factor[side]:.6g}") for side in ("a", "b")}
    return {"factor": factor["factor"], **sides, "costChange": figure(factor["costChange"], certainty)}


def _change(row: Json, certainty: str) -> Json:
    return {
        "kind": row["kind"],
        "name": with_texts_cut(subject_name(row), _PREVIEW),
        "costA": figure(row["costA"], row["certaintyA"]),
        "costB": figure(row["costB"], row["certaintyB"]),
        "costChange": figure(row["costChange"], certainty),
        "tokenChange": row["tokenChange"],
    }


def _of_sessions(found: Json, count: int) -> Json:
    def step(row: Json) -> Json:
        arguments = with_texts_cut((row["a"] or row["b"] or {}).get("argsPreview"), _PREVIEW)
        return {"presence": row["presence"], "tool": row["toolName"], "args": arguments}

    return {name: found[name] for name in _STEP_COUNTS} | {
        "differingSteps": [step(row) for row in found["steps"]["rows"][:count]],
        "texts": [with_texts_cut(each, max(_DIFF_PER_ROW * count, _PREVIEW)) for each in found["texts"]],
    }
