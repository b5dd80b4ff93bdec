import itertools

import pytest

from tests.builders.kun import Thread
from tests.sources.inspection import read_one


@pytest.fixture(params=["trajectory", "legacy"])
def captured(request):
    """An empty thread with capture on, in each layout."""
    return Thread(capture=True, layout=request.param)


@pytest.fixture(params=["trajectory", "legacy", "events only"])
def thread(request):
    """An empty thread for each way that Kun may have recorded its calls."""
    return Thread(capture=request.param == "legacy", layout="trajectory" if request.param == "trajectory" else "legacy")


@pytest.fixture
def read(tmp_path):
    numbers = itertools.count()
    return lambda thread: read_one(thread.write(tmp_path / f"data-{next(numbers)}"))
