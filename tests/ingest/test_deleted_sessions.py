"""A deleted session stays out until it is imported by name."""

from tests.builders.claude_code import SessionLog
from tests.support.processes import run

DELETE = "mutation($id: String!) { deleteSession(taskId: $id) }"
IMPORT = """mutation($files: [Upload!]!, $ids: [String!]) {
  importFiles(files: $files, sessionIds: $ids) { results { outcome } } }"""
PREVIEW = "mutation($files: [Upload!]!) { previewFiles(files: $files) { wasDeleted } }"


def session():
    log = SessionLog()
    log.prompt("Go.")
    log.call("Done.")
    return log


def test_a_folder_leaves_it_out_and_its_id_or_its_file_brings_it_back(settings, tmp_path):
    log = session()
    path = log.write(tmp_path)

    def outcome(*arguments):
        finished = run(settings, "import", *arguments, "--json")
        assert finished.status == 0
        return finished.json["results"][0]["outcome"]

    assert outcome(tmp_path) == "IMPORTED"
    for naming in ([path], [tmp_path, "--session", log.id[:8]]):
        assert run(settings, "delete", log.id, "--yes").status == 0
        log.call("It grew.")
        log.write(tmp_path)
        assert outcome(tmp_path, "--force") == "IGNORED"
        assert "comes back only when imported by name" in run(settings, "import", tmp_path).out
        assert outcome(*naming) == "IMPORTED"
        assert outcome(tmp_path) == "UNCHANGED"


async def test_an_upload_brings_it_back_only_by_its_id_or_as_a_single_file(lens):
    log = session()
    in_folder = {f"project/{name}": data for name, data in log.files().items()}

    async def outcome(files, **variables):
        return (await lens.upload(IMPORT, files, **variables))["data"]["importFiles"]["results"][0]["outcome"]

    await lens.add(log)
    for files, ids in ((log.files(), None), (in_folder, [log.id])):
        await lens.query(DELETE, id=log.id)
        assert (await lens.upload(PREVIEW, in_folder))["data"]["previewFiles"] == [{"wasDeleted": True}]
        assert await outcome(in_folder) == "IGNORED"
        assert await outcome(files, ids=ids) == "IMPORTED"
