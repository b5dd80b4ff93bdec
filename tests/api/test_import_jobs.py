"""Following and cancelling an import, and previewing excerpts."""

from tests.builders.claude_code import SessionLog
from turnlens.ingest.finding.survey import survey_paths
from turnlens.ingest.importing import run
from turnlens.ingest.importing.listing import list_sessions
from turnlens.store.write.author import Author

IMPORT = """mutation($files: [Upload!]!, $id: ID) {
  importFiles(files: $files, jobId: $id) { importedCount results { isCancelled } files { problem { template } } } }"""
STATUS = """query($id: ID!) {
  importJob(id: $id) { isRunning progress { doneSessionCount } receipt { importedCount } } }"""
CANCEL = "mutation($id: ID!) { cancelImport(jobId: $id) }"


def errand(name):
    log = SessionLog(name)
    log.prompt(f"Fetch the {name}.")
    log.call("Done.")
    return log


async def test_a_receipt_can_be_read_later_and_only_by_its_user(lens):
    await lens.upload(IMPORT, errand("milk").files(), id="job")

    ended = {"isRunning": False, "progress": {"doneSessionCount": 1}, "receipt": {"importedCount": 1}}
    assert await lens.query(STATUS, id="job") == {"importJob": ended}
    assert await lens.query(STATUS, id="other") == {"importJob": None}
    assert await lens.query(CANCEL, id="job") == {"cancelImport": False}
    assert lens.service.import_jobs.find("someone else", "job") is None


async def test_cancelling_keeps_what_was_stored_and_accounts_for_the_rest(lens, monkeypatch):
    monkeypatch.setattr(run, "_BATCH_SESSIONS", 1)
    import_batch = run.Run._import

    async def cancel_meanwhile(self, sessions):
        assert await lens.query(CANCEL, id="job") == {"cancelImport": True}
        return await import_batch(self, sessions)

    monkeypatch.setattr(run.Run, "_import", cancel_meanwhile)
    receipt = (await lens.upload(IMPORT, errand("milk").files() | errand("eggs").files(), id="job"))["data"]

    assert receipt["importFiles"]["importedCount"] == 1
    assert receipt["importFiles"]["results"] == [{"isCancelled": False}, {"isCancelled": True}]
    assert {"problem": {"template": "IGNORED.cancelled"}} in receipt["importFiles"]["files"]


async def test_a_cancellation_that_overtakes_its_upload_still_holds(lens):
    await lens.query(CANCEL, id="job")
    assert (await lens.upload(IMPORT, errand("milk").files(), id="job"))["data"]["importFiles"]["importedCount"] == 0


async def test_a_preview_names_each_sessions_files_and_accounts_for_the_others(lens):
    query = """mutation($files: [Upload!]!) {
      previewExcerpts(files: $files) { sessions { files turnCount } otherFiles { name problem { code } } } }"""
    files = errand("milk").files()

    answer = await lens.upload(query, files | {"torn.zip": b"PK"})

    assert answer["data"]["previewExcerpts"] == {
        "sessions": [{"files": list(files), "turnCount": None}],
        "otherFiles": [{"name": "torn.zip", "problem": {"code": "BAD_ZIP"}}],
    }


async def test_a_listing_says_that_another_users_session_would_be_refused(lens):
    log = errand("milk")
    await lens.add(log, author=Author("laptop", is_admin=False))
    log.call("And one more thing.")
    with survey_paths(lens.store.settings, [log.write(lens.logs)], None) as survey:
        [own] = await list_sessions(lens.store, survey, Author("laptop", is_admin=False))
        [other] = await list_sessions(lens.store, survey, Author("desktop", is_admin=False))
    assert (own.has_more, own.refusal, other.refusal.code) == (True, None, "FORBIDDEN")
