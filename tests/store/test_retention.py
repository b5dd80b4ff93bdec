"""What is kept, and that what is not kept leaves no trace."""

import random
from datetime import UTC, datetime

import pytest
import zstandard

from tests.builders.claude_code import SessionLog, agent, image, skill, tool
from tests.support.lens import open_lens
from turnlens.settings import Budgets
from turnlens.store.upkeep.inventory import take_inventory
from turnlens.store.upkeep.pruning import prune

DELETE = "mutation($id: String!) { deleteSession(taskId: $id) }"
KEY = "sk-ant-" + "api03-q7Zk2Lw9Xc4Vb8Nm1As5Df3Gh6Jp0TyU"
PADDING = "." * 2100  # Pushes a word past every preview.


def saying(word, name="session", *, bulk=0, **options):
    """A session with `word` wherever a log can hold text, and `bulk` results that do not compress."""
    log, chance = SessionLog(name, capture=True, **options), random.Random(name)
    log.system = f"{word} " * 400
    log.title(word)
    log.prompt(word, image(name.encode()))
    log.slash_skill("review", word, word)
    helping = agent(word, lambda helper: helper.call(word), description=word)
    log.call(word, tool("Bash", word, command=word), skill("review", word, args=word), helping, thinking=word)
    for _ in range(bulk):
        log.call("", tool("Read", chance.randbytes(40_000).hex()))
    log.synthetic(f"API Error: {word}", isApiErrorMessage=True)
    return log


async def traces(lens, word):
    """Where `word` is in the store: in any column, in any compressed body, or anywhere in its files."""
    found = set()
    async with lens.store.read() as db:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'search_index'"
        if db.is_postgres:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        for (table,) in await db.fetch(listing):
            for value in (value for row in await db.fetch(f"SELECT * FROM {table}") for value in row):
                data = value if isinstance(value, bytes) else str(value).encode()
                if word.encode() in (zstandard.decompress(data) if data.startswith(zstandard.FRAME_HEADER) else data):
                    found.add(table)
    files = [file for file in lens.store.settings.data_dir.rglob("*") if file.is_file()]
    return found | {file.name for file in files if word.encode() in file.read_bytes()}


async def size(lens):
    async with lens.store.read() as db:
        return (await take_inventory(db, lens.store.location)).total_bytes


async def states(lens, log):
    calls = await lens.calls(log, "toolCalls { resultMessage { contentState } }")
    return {each["resultMessage"]["contentState"] for call in calls for each in call["toolCalls"]}


async def test_a_credential_is_stored_nowhere_unless_that_is_asked_for(lens):
    log = saying(KEY)
    assert (await lens.add(log)).masked_secret_count == 1
    assert await traces(lens, KEY[-20:]) == set()
    assert await lens.search(KEY) == []
    assert await lens.session(log, "query") == {"query": "[masked]"}

    await lens.add(log, keep_secrets=True)
    assert await lens.session(log, "query maskedSecretCount") == {"query": KEY, "maskedSecretCount": None}
    assert {"packs", "blobs", "records"} <= await traces(lens, KEY)
    await lens.add(log)
    assert await traces(lens, KEY[-20:]) | await traces(lens, KEY[-20:].lower()) == set()


async def test_metadata_only_keeps_every_figure_and_no_text(lens):
    log = saying("zanzibar")
    figures = """totals { cost usage { total } } costBreakdown { category cost } skills { name useCount } subagentCount
      turns { nodes { id latencyMs contextBreakdown { tokens } toolCalls { toolName durationMs resultTokens } } }"""
    await lens.add(log)
    with_text = await lens.session(log, figures)
    assert [warning.code for warning in (await lens.add(log, remove_text=True)).warnings] == ["TEXT_REMOVED"]
    assert await lens.session(log, figures) == with_text
    assert await traces(lens, "zanzibar") == set()
    assert await states(lens, log) == {"NOT_CAPTURED"}
    call = (await lens.calls(log, "content { text } toolCalls { args result }"))[0]
    assert (call["content"], call["toolCalls"][0]) == ({"text": ""}, {"args": None, "result": None})


async def test_deleting_leaves_no_trace_and_gives_the_space_back(lens):
    doomed, kept = saying("zanzibar", "doomed", bulk=20), saying("kilimanjaro", "kept")
    await lens.add(kept, doomed)
    before, survivor = await size(lens), (await lens.everything())[kept.id]
    assert "packs" in await traces(lens, "zanzibar")
    await lens.query(DELETE, id=doomed.id)
    assert await traces(lens, "zanzibar") == set()
    assert await size(lens) < before - 700_000
    assert await lens.everything() == {kept.id: survivor}
    assert await lens.search("kilimanjaro")


async def test_a_shared_body_stays_until_its_last_session_goes(lens):
    first, second = saying("zanzibar", "first"), saying("zanzibar", "second")
    await lens.add(first, second)
    await lens.query(DELETE, id=first.id)
    assert (await lens.calls(second, "systemPrompt { text }"))[0]["systemPrompt"]["text"] == second.system


async def test_pruning_evicts_text_keeps_the_rest_and_is_undone_by_importing(lens):
    log = saying(f"{PADDING} zanzibar", bulk=20)
    log.records[0]["aiTitle"] = "A title"
    await lens.add(log)
    whole, before = await lens.everything(), await size(lens)

    planned = await prune(lens.store, Budgets(max_total=0), dry_run=True)
    assert await lens.everything() == whole
    assert await prune(lens.store, Budgets(max_total=0)) == planned
    assert (await traces(lens, "zanzibar"), await lens.search("zanzibar")) == (set(), [])
    assert await states(lens, log) == {"EVICTED"}
    assert await size(lens) < before - 700_000
    pruned = (await lens.everything())[log.id]
    assert [pruned[key] for key in ("totals", "costBreakdown")] == [
        whole[log.id][k] for k in ("totals", "costBreakdown")
    ]

    assert (await lens.import_paths(lens.logs)).imported_count == 1
    assert await lens.everything() == whole
    assert await lens.search("zanzibar")


async def test_the_session_read_least_recently_is_evicted_first(lens):
    read, unread = saying("a", "read", bulk=5), saying("b", "unread", bulk=5)
    for log in (read, unread):
        await lens.add(log)
    await lens.turns(read, "content { text }")
    pruning = await prune(lens.store, Budgets(max_total=300_000))
    assert [eviction.task_id for eviction in pruning.evictions.values()] == [unread.id]
    assert 200_000 < pruning.bytes_after <= 300_000
    assert (await states(lens, read), await states(lens, unread)) == ({"AVAILABLE"}, {"AVAILABLE", "EVICTED"})


@pytest.mark.parametrize("budgets", [Budgets(max_session=100_000), Budgets(max_age_ms=86_400_000)])
async def test_a_budget_evicts_only_the_sessions_past_it(lens, budgets):
    past, within = saying("a", "past", bulk=5), saying("b", "within", start=datetime.now(UTC))
    await lens.add(past, within)
    assert [eviction.task_id for eviction in (await prune(lens.store, budgets)).evictions.values()] == [past.id]


async def test_standing_budgets_apply_after_each_import(new_settings, tmp_path):
    async with open_lens(await new_settings(budgets=Budgets(max_session=100_000)), tmp_path) as lens:
        assert (await lens.add(saying("a", bulk=5))).evicted_bytes > 100_000
        assert (await lens.import_paths(tmp_path)).unchanged_count == 1
        small = saying("b", "small")
        await lens.add(small)
        await prune(lens.store, Budgets(max_total=0))
        assert (await lens.import_paths(tmp_path)).imported_count == 1  # Only what fits is restored.
        assert await states(lens, small) == {"AVAILABLE"}
