"""Stored sessions are analysed again without their logs, and lose nothing by it."""

import re
from types import SimpleNamespace

import pytest

from tests.support.lens import EXAMPLES
from turnlens.analysis.privacy import masking
from turnlens.ingest.importing import reanalysis
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.ingest.workers import reanalysis_job
from turnlens.settings import Budgets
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
from turnlens.upgrade.claude_code import correct_claude_code

LASTING = """id user uploadedBy importedAt metadataOnly maskedSecretCount hasEvictedContent title query
  executions { id } bridges { id dispatchPreview responsePreview dispatchState }
  turns(first: 500) { nodes { id cost inherited contentSummary toolCalls { id argsPreview resultPreview }
    message { contentState preview byteCount duplicateOf { turn { id } } } } }"""


@pytest.mark.parametrize("text", ["kept", "evicted", "never stored"])
async def test_ids_previews_and_choices_last(lens, text):
    await lens.import_paths(EXAMPLES, metadata_only=text == "never stored")
    if text == "evicted":
        await prune(lens.store, Budgets(max_session=0))
    before, hits = await lens.everything(LASTING), await lens.search("the")
    assert sorted((await reanalyse(lens.store, list(before))).reanalysed) == sorted(before)
    assert (await lens.everything(LASTING), await lens.search("the")) == (before, hits)


async def test_workers_leave_a_current_session_as_it_is(lens, monkeypatch):
    monkeypatch.setattr(reanalysis, "_SMALL_STORE_BYTES", 0)
    await lens.import_paths(EXAMPLES)
    before = await lens.everything()
    assert sorted((await reanalyse(lens.store, list(before))).reanalysed) == sorted(before)
    assert await lens.everything() == before


async def test_a_failure_stops_no_other_session_and_is_tried_once(lens, monkeypatch):
    await lens.import_paths(EXAMPLES)
    tried, analyse = [], reanalysis_job.analyse

    def fail_on_the_first(transcript, *others):
        tried.append(transcript.task_id)
        if transcript.task_id == tried[0]:
            raise ValueError
        return analyse(transcript, *others)

    monkeypatch.setattr(reanalysis_job, "analyse", fail_on_the_first)
    result = await reanalyse(lens.store, list(await lens.everything("id")))
    assert [*result.failed, *result.reanalysed] == tried
    assert len(result.failed) == 1


@pytest.mark.parametrize("change", ["delete", "evict"])
async def test_text_that_another_writer_removes_meanwhile_does_not_come_back(lens, monkeypatch, change):
    await lens.import_paths(EXAMPLES)
    load = reanalysis._Run._load

    async def load_then_change(run, task_id):
        loaded = await load(run, task_id)
        if change == "delete":
            await lens.store.write(lambda db: delete_session(db, task_id, Author()))
        else:
            await prune(lens.store, Budgets(max_session=0))
        return loaded

    monkeypatch.setattr(reanalysis._Run, "_load", load_then_change)
    assert (await reanalyse(lens.store, list(await lens.everything("id")))).failed == {}
    async with lens.store.read() as db:
        assert await db.value("SELECT COUNT(*) FROM packs") == 0


@pytest.mark.parametrize("keep_secrets", [False, True])
async def test_a_credential_that_was_missed_is_masked_unless_secrets_were_kept(lens, monkeypatch, keep_secrets):
    await lens.import_paths(EXAMPLES, keep_secrets=keep_secrets)
    assert await lens.search("parcels")

    def find_the_word(data):
        found = re.finditer(b"parcels", data, re.IGNORECASE)
        return [SimpleNamespace(value=b"parcels", spans=[each.span()], mask=b"[masked]") for each in found]

    monkeypatch.setattr(masking, "find_secrets", find_the_word)
    assert (await reanalyse(lens.store, list(await lens.everything("id")))).failed == {}
    assert bool(await lens.search("parcels")) == keep_secrets


def test_skills_that_came_back_after_a_compaction_are_no_new_uses():
    def turn(kind, said, label=None):
        return Turn(said, kind, message=Message.of(MessageRole.USER, Category.INJECTED, said, label))

    unasked, brought_back = turn(TurnKind.CONTEXT, "Deploy it."), turn(TurnKind.CONTEXT, "Deploy it.")
    for each in (unasked, brought_back):
        each.skill_events = [SkillEvent("deploy", SkillEventType.LOAD, SkillTrigger.AGENT, body=each.message)]
    listing = turn(TurnKind.CONTEXT, "- deploy: Ships it", "skill_listing")
    turns = [listing, unasked, turn(TurnKind.COMPACTION, "Summary"), brought_back]
    transcript = Transcript(Source.CLAUDE_JSONL, "one", Execution("main", turns=turns))
    correct_claude_code(transcript)
    triggers = [event.trigger for each in turns for event in each.skill_events]
    assert triggers == [SkillTrigger.AGENT, SkillTrigger.COMPACTION]
    assert transcript.offered_skills == ["deploy"]
