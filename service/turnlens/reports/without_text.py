"""Takes out of a report the log text that its operations cannot leave out. The rule is that of `--metadata-only`."""

from __future__ import annotations

from turnlens.analysis.privacy.metadata_only import NAMED_BY_CONVERSATION, WITHHELD_ERROR
from turnlens.analysis.profile.subject_table import WITHHELD_NAME
from turnlens.reports.operations import Json
from turnlens.wording import name_key

_WITHHELD_KINDS = {kind.name for kind in NAMED_BY_CONVERSATION}


def withhold_text(report: Json) -> Json:
    turns = [turn | {"error": turn["error"] and WITHHELD_ERROR} for turn in report.get("turns", ())]
    return report | {
        "withText": False,
        "subjects": [_unnamed(subject) for subject in report["subjects"]],
        "trees": [[node for node in tree if not _is_withheld(node)] for tree in report["trees"]],
        "turns": turns,
    }


def _unnamed(subject: Json) -> Json:
    """The id goes too: it is a hash of the name, so it could confirm a guess."""
    if subject["kind"] not in _WITHHELD_KINDS:
        return subject
    own_name = {"template": name_key(WITHHELD_NAME), "parameters": {}}
    return subject | {"id": "", "name": WITHHELD_NAME, "ownName": own_name, "repository": None}


def _is_withheld(node: Json) -> bool:
    """A kind stays in the chart, undivided."""
    return node["kind"] in _WITHHELD_KINDS and (len(node["path"]) > 1 or node["isRest"])
