"""Anyone with a token can edit the file that `import --server` sends. That must not harm other people's sessions."""

import json

import pytest

from tests.server.test_access import IMPORT, team  # noqa: F401
from tests.support.team import bearer
from tests.support.zips import zipped
from tests.upgrade.stores import answered
from turnlens.cli.importing.uploader import _encode
from turnlens.ingest.workers.retention import Retention
from turnlens.sources import registry

pytestmark = pytest.mark.usefixtures("team")


async def send(lens, log, name, edit=lambda head, graph: None, **retention):
    """The codes of the errors."""
    [found] = registry.discover(log.write(lens.logs)).sessions
    head, body = map(json.loads, _encode(found, Retention(**retention)).splitlines())
    edit(head, body["graph"])
    file = f"{json.dumps(head)}\n{json.dumps(body)}\n".encode()
    answer = await lens.upload(IMPORT, {"logs.zip": zipped({"a.turnlens": file})}, bearer(name))
    return [error["code"] for error in answer["data"]["importFiles"]["errors"]]


@pytest.mark.parametrize(
    "edit",
    [
        lambda _, graph: graph["turns"][1].update(completed_at=2**48 - 1),
        lambda _, graph: graph["turns"][0].update(created_at=-(2**47)),
        lambda _, graph: graph["turns"][1]["call"]["usage"].update(input=-1000),
        lambda _, graph: graph["turns"][1]["call"]["usage"].update(input=2**47),
        lambda _, graph: graph["turns"][1]["call"].update(logged_cost=-5),
        lambda _, graph: graph["messages"][0].update(byte_count=-(2**39)),
        lambda _, graph: graph["session"]["warnings"].append({"code": {}, "message": "x"}),
        lambda head, _: head.update(task_id=""),
    ],
)
async def test_what_no_log_could_say_is_refused(lens, edit):
    assert await send(lens, answered("edited"), "laptop", edit, metadata_only=True) == ["UNRECOGNISED"]


async def test_another_persons_log_cannot_be_claimed_as_a_subagent(lens):
    theirs, own = answered("theirs"), answered("own")
    assert await send(lens, theirs, "desktop") == await send(lens, own, "laptop") == []

    def claim(head, _):
        head.update(task_id=theirs.id, log_id=theirs.id, parent_id=own.id)

    assert await send(lens, answered("third"), "laptop", claim) == ["FORBIDDEN"]
    theirs.prompt("More.")
    assert await send(lens, theirs, "desktop") == []
    assert len(await lens.turns(theirs, "id")) == 3


@pytest.mark.parametrize("ids", [{"log_id": "file:claude-jsonl:a"}, {"part_ids": ["began:claude-jsonl:a"]}])
async def test_a_log_cannot_take_a_name_that_the_store_uses_itself(lens, ids):
    assert await send(lens, answered("edited"), "laptop", lambda head, _: head.update(ids)) == ["UNRECOGNISED"]
    assert await send(lens, answered("theirs"), "desktop") == []
