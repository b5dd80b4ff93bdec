"""When the filters choose nothing, the hint is about a filter that can be the cause."""

from datetime import datetime

from turnlens.cli.filters import nothing_matches

NO_FILTERS = dict.fromkeys(("users", "models", "projects", "branches", "sources"), ()) | {"since": None, "until": None}


def test_a_known_project_is_not_blamed_for_an_empty_period():
    options = NO_FILTERS | {"projects": ("bookings",), "since": datetime(2026, 3, 1)}
    assert nothing_matches(options) == "Nothing matches. Try a longer period."


def test_a_path_may_be_the_cause():
    assert "usage --by project" in nothing_matches(NO_FILTERS | {"projects": ("/srv/absent",)})
