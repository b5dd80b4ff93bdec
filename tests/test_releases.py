"""What each release promised still holds."""

import json
import lzma
import subprocess
from pathlib import Path

import graphql
import pytest

from tests.support.lens import EXAMPLES, open_lens
from tests.support.promises import names
from turnlens.api.schema import schema

ROOT = Path(__file__).parents[1]


@pytest.fixture(params=sorted(folder.name for folder in (ROOT / "tests/released").iterdir()))
def release(request):
    return ROOT / "tests/released" / request.param


def test_the_schema_has_no_breaking_change(release):
    released = graphql.build_schema((ROOT / "graphql/released" / f"{release.name}.graphql").read_text("utf-8"))
    current = graphql.build_schema(str(schema))
    assert graphql.find_breaking_changes(released, current) == []
    risks = graphql.find_dangerous_changes(released, current)
    assert [each for each in risks if each.type == graphql.DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE] == []


def test_no_name_is_gone(release, tmp_path):
    assert set((release / "names.txt").read_text().splitlines()) - names(tmp_path) == set()


async def test_a_store_opens_whole_and_takes_new_imports(release, settings, server_or_none):
    def saved(name):
        return lzma.decompress((release / f"{name}.xz").read_bytes())

    if server_or_none:
        restore = [server_or_none.programs / "psql", "--quiet", "--set=ON_ERROR_STOP=1", settings.database_url]
        subprocess.run(restore, input=saved("postgres.sql"), stdout=subprocess.DEVNULL, check=True)
    else:
        (settings.data_dir / "turnlens.db").write_bytes(saved("sqlite.db"))
    said = json.loads(saved("postgres.json" if server_or_none else "sqlite.json"))
    async with open_lens(settings) as lens:
        assert await lens.everything(said["fields"]) == said["sessions"]
        for text, hits in said["searches"].items():
            assert await lens.search(text) == hits != []
        assert (await lens.import_paths(EXAMPLES, force=True)).errors == []
