"""Stored sessions are analysed again without their logs, and lose nothing by it."""

import lzma
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.lens import EXAMPLES, open_lens
from turnlens.analysis.privacy import masking
from turnlens.ingest import reanalysis, reanalysis_job
from turnlens.ingest.reanalysis import reanalyse
from turnlens.settings import Budgets
from turnlens.sources.corrections import correct_stored
from turnlens.store.db.ids import sibling_id_sql
from turnlens.store.upkeep.pruning import prune
from turnlens.store.write.author import Author
from turnlens.store.write.deletion import delete_session
from turnlens.transcript import (
    Category,
    Execution,
    Message,
    MessageRole,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    Source,
    Transcript,
    Turn,
    TurnKind,
)

RELEASED = Path(__file__).parent / "released/0.1.0"
RESULT_PREVIEW = f"SELECT preview FROM messages WHERE messages.id = {sibling_id_sql('tool_calls.id', 'result_no')}"
LASTING_COLUMNS = {
    "sessions": """public_id, task_id, log_id, user_name, uploaded_by, fingerprint, imported_at, last_used_at,
        metadata_only, masked_secret_count, evicted, title, "query", cost""",
    "executions": "public_id",
    "turns": "public_id, cost, inherited, content_summary, message_no, options_no",
    "bridges": "public_id, dispatch_no, response_no, dispatch_preview, response_preview",
    "tool_calls": f"tool_call_id, args_preview, NULLIF(COALESCE(result_preview, ({RESULT_PREVIEW})), '')",
    "messages": 'state, preview, byte_count, "indexed", duplicate_of_no, pack_no IS NULL, "blob"',
}


@pytest.fixture
async def old(settings, server_or_none):
    """The store that release 0.1.0 made."""
    if server_or_none:
        restore = [server_or_none.programs / "psql", "--quiet", "--set=ON_ERROR_STOP=1", settings.database_url]
        dump = lzma.decompress((RELEASED / "postgres.sql.xz").read_bytes())
        subprocess.run(restore, input=dump, stdout=subprocess.DEVNULL, check=True)
    else:
        (settings.data_dir / "turnlens.db").write_bytes(lzma.decompress((RELEASED / "sqlite.db.xz").read_bytes()))
    async with open_lens(settings) as lens:
        yield lens


async def lasting(lens):
    async with lens.store.read() as db:
        return {
            table: [
                tuple(round(each, 9) if isinstance(each, float) else each for each in row)
                for row in await db.fetch(f"SELECT id, {columns} FROM {table} ORDER BY id")
            ]
            for table, columns in LASTING_COLUMNS.items()
        }


async def pending_count(lens):
    """It also checks that the subjects add up to the bill."""
    query = "{ profile { pendingSessionCount totals { cost } subjects(first: 500) { nodes { cost } } } }"
    profile = (await lens.query(query))["profile"]
    assert sum(each["cost"] or 0 for each in profile["subjects"]["nodes"]) == pytest.approx(profile["totals"]["cost"])
    return profile["pendingSessionCount"]


@pytest.mark.parametrize("evicted", [False, True])
async def test_a_released_store_gains_subjects_and_keeps_the_rest(old, evicted):
    if evicted:
        await prune(old.store, Budgets(max_session=0))
    before, hits = await lasting(old), await old.search("the")
    assert hits or evicted
    task_ids = [row[2] for row in before["sessions"]]
    for done, task_id in enumerate(task_ids):
        assert await pending_count(old) == len(task_ids) - done
        assert (await reanalyse(old.store, [task_id])).reanalysed == [task_id]
    assert await pending_count(old) == 0
    assert await lasting(old) == before
    assert await old.search("the") == hits
    assert (await reanalyse(old.store)).session_count == 0


async def test_workers_leave_a_current_session_as_it_is(lens, monkeypatch):
    monkeypatch.setattr(reanalysis, "_SMALL_STORE_BYTES", 0)
    await lens.import_paths(EXAMPLES)
    before = await lens.everything()
    assert sorted((await reanalyse(lens.store, list(before))).reanalysed) == sorted(before)
    assert await lens.everything() == before


async def test_a_failure_stops_no_other_session_and_is_tried_once(old, monkeypatch):
    tried, analyse = [], reanalysis_job.analyse

    def fail_on_the_first(transcript, *others):
        tried.append(transcript.task_id)
        if transcript.task_id == tried[0]:
            raise ValueError
        return analyse(transcript, *others)

    monkeypatch.setattr(reanalysis_job, "analyse", fail_on_the_first)
    result = await reanalyse(old.store)
    assert [*result.failed, *result.reanalysed] == tried
    assert len(result.failed) == await pending_count(old) == 1


@pytest.mark.parametrize("change", ["delete", "evict"])
async def test_text_that_another_writer_removes_meanwhile_does_not_come_back(old, monkeypatch, change):
    load = reanalysis._Run._load

    async def load_then_change(run, task_id):
        loaded = await load(run, task_id)
        if change == "delete":
            await old.store.write(lambda db: delete_session(db, task_id, Author()))
        else:
            await prune(old.store, Budgets(max_session=0))
        return loaded

    monkeypatch.setattr(reanalysis._Run, "_load", load_then_change)
    assert (await reanalyse(old.store)).failed == {}
    async with old.store.read() as db:
        assert await db.value("SELECT COUNT(*) FROM packs") == 0


async def test_a_metadata_only_session_stays_one(lens):
    await lens.import_paths(EXAMPLES, metadata_only=True)
    before = await lasting(lens)
    result = await reanalyse(lens.store, [row[2] for row in before["sessions"]])
    assert result.reanalysed
    assert result.failed == {}
    assert await lasting(lens) == before
    assert await pending_count(lens) == 0


@pytest.mark.parametrize("keep_secrets", [False, True])
async def test_a_credential_that_was_missed_is_masked_unless_secrets_were_kept(lens, monkeypatch, keep_secrets):
    await lens.import_paths(EXAMPLES, keep_secrets=keep_secrets)
    assert await lens.search("parcels")

    def find_the_word(data):
        found = re.finditer(b"parcels", data, re.IGNORECASE)
        return [SimpleNamespace(value=b"parcels", spans=[each.span()]) for each in found]

    monkeypatch.setattr(masking, "find_secrets", find_the_word)
    assert (await reanalyse(lens.store, list(await lens.everything("id")))).failed == {}
    assert bool(await lens.search("parcels")) == keep_secrets


def test_skills_that_came_back_after_a_compaction_are_no_new_uses():
    def turn(kind, said, label=None):
        return Turn(said, kind, Message.of(MessageRole.USER, Category.INJECTED, said, label))

    unasked, brought_back = turn(TurnKind.CONTEXT, "Deploy it."), turn(TurnKind.CONTEXT, "Deploy it.")
    for each in (unasked, brought_back):
        each.skill_events = [SkillEvent("deploy", SkillEventType.LOAD, SkillTrigger.AGENT, body=each.message)]
    listing = turn(TurnKind.CONTEXT, "- deploy: Ships it", "skill_listing")
    turns = [listing, unasked, turn(TurnKind.COMPACTION, "Summary"), brought_back]
    transcript = Transcript(Source.CLAUDE_JSONL, "one", Execution("main", turns=turns))
    correct_stored(transcript)
    triggers = [event.trigger for each in turns for event in each.skill_events]
    assert triggers == [SkillTrigger.AGENT, SkillTrigger.COMPACTION]
    assert transcript.offered_skills == ["deploy"]
