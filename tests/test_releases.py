"""What each release promised still holds."""

import json
from pathlib import Path

import graphql
import pytest

from tests.support.lens import EXAMPLES, open_lens
from tests.support.promises import names
from tests.upgrade.stores import restore, saved
from turnlens.api.schema import schema

ROOT = Path(__file__).parents[1]
# Each has its upgrade step in CHANGELOG.md.
REMOVED_FIELDS = ("Profile.pendingSessionCount", "Turn.contextNote")
NEW_WARNINGS = [{"code": "UNLOGGED_CALLS"}]
# An upgrade works these out again. They share out a bill by estimated sizes, which each release may improve.
SHARES = ("costBreakdown", "contextBreakdown", "carryingCost", "tokenCount")
REMOVED_NAMES = {
    "query --json",
    "export 3e39 --json .profile.pendingSessionCount",
    "profile 3e39 --json .profile.pendingSessionCount",
}


@pytest.fixture(params=sorted(folder.name for folder in (ROOT / "tests/released").iterdir()))
def release(request):
    return ROOT / "tests/released" / request.param


def test_the_schema_has_no_breaking_change(release):
    released = graphql.build_schema((ROOT / "graphql/released" / f"{release.name}.graphql").read_text("utf-8"))
    current = graphql.build_schema(str(schema))
    breaks = {each.description for each in graphql.find_breaking_changes(released, current)}
    assert breaks <= {f"Field {name} was removed." for name in REMOVED_FIELDS}
    risks = graphql.find_dangerous_changes(released, current)
    assert [each for each in risks if each.type == graphql.DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE] == []


def test_no_name_is_gone(release, tmp_path):
    released = set((release / "names.txt").read_text().splitlines())
    assert released - names(tmp_path) == released & REMOVED_NAMES


def lasting(answer):
    if isinstance(answer, dict):
        return {key: lasting(value) for key, value in answer.items() if key not in SHARES}
    return [lasting(each) for each in answer if each not in NEW_WARNINGS] if isinstance(answer, list) else answer


async def test_a_store_opens_whole_and_takes_new_imports(release, settings, server_or_none):
    restore(release.name, settings, server_or_none)
    said = json.loads(saved(release.name, "postgres.json" if server_or_none else "sqlite.json"))
    async with open_lens(settings) as lens:
        assert lasting(await lens.everything(said["fields"])) == lasting(said["sessions"])
        for text, hits in said["searches"].items():
            assert await lens.search(text) == hits != []
        assert (await lens.import_paths(EXAMPLES, force=True)).errors == []
