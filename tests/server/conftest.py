import pytest


@pytest.fixture
def server_or_none(request):
    """Little here depends on the database, so a test runs on SQLite alone unless it parametrizes this."""
    return request.getfixturevalue("postgres") if getattr(request, "param", None) == "postgres" else None
