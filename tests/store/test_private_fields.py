"""No field leaks by default. The fields are discovered, so a new one is tested without being named here."""

import re
from dataclasses import fields
from enum import Enum
from typing import get_args, get_origin, get_type_hints

import pytest
import zstandard
from msgspec import Struct, structs

from tests.analysis.transcripts import Script
from tests.builders.claude_code import SessionLog, agent, skill, tool
from turnlens import transcript as transcript_module
from turnlens.analysis import graph as graph_module
from turnlens.analysis.privacy.cleaning import NEVER_MASKED, clean
from turnlens.analysis.privacy.fields import has_fields
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.privacy.metadata_only import KEPT, WITHHELD_ERROR, drop_text
from turnlens.ingest.workers import job
from turnlens.sources.registry import adapter_for
from turnlens.transcript import Attempt, AttemptStatus, CallFacts, MessagePool, Part, PartKind, Problem, Source, Usage
from turnlens.wording import Note

TAIL = "q7zk2lw9xc4vb8nm1as5df3"  # In lower case, as the search index would hold it.
MARKER = re.compile(rf"{TAIL}([a-z0-9]+)")


def label(cls, name):
    return f"{cls.__name__}0{name}".replace("_", "").lower()


def marker(cls, name):
    """A credential that names the field it was put in."""
    return "sk-" + TAIL + label(cls, name)


def labels(declared):
    return {label(cls, name) for cls, names in declared.items() for name in names}


def classes_of(module):
    classes = (each for each in vars(module).values() if isinstance(each, type) and has_fields(each))
    return [each for each in classes if each.__module__ == module.__name__]


def names_of(cls):
    return cls.__struct_fields__ if issubclass(cls, Struct) else [each.name for each in fields(cls)]


def assign(owner, name, value):
    (structs.force_setattr if isinstance(owner, Struct) else object.__setattr__)(owner, name, value)


def mask_secrets(transcript):
    clean(transcript, masker := Masker())
    return masker.count


def marked_value(hint, text):
    """A value of this type that holds `text`, or None if the type has no text of its own."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is str:
        return text
    if origin is dict:
        return {text: text}
    inner = next(filter(None, (marked_value(each, text) for each in arguments)), None)
    return origin([inner]) if inner and origin in (list, tuple, set, frozenset) else inner


def marked_fields(cls):
    hints = get_type_hints(cls)
    values = {name: marked_value(hints[name], marker(cls, name)) for name in names_of(cls)}
    return {name: value for name, value in values.items() if value}


def everything_in(root):
    found, pending = {}, [root]
    while pending:
        value = pending.pop()
        if isinstance(value, list | tuple):
            pending += value
        elif isinstance(value, MessagePool):
            pending += value.messages
        elif has_fields(type(value)) and id(value) not in found:
            found[id(value)] = value
            pending += [getattr(value, name) for name in names_of(type(value))]
    return list(found.values())


def plant(root, spared):
    """Put a marker in every text field under `root`, except the `spared` ones. Returns the markers' labels."""
    planted = set()
    for owner in everything_in(root):
        for name, value in marked_fields(type(owner)).items():
            if not spared(type(owner), name):
                assign(owner, name, value)
                planted.add(label(type(owner), name))
    return planted


def busy_log():
    log = SessionLog("busy", capture=True)
    log.system = "Be brief. " * 400
    log.title("A title")
    log.prompt("Go")
    log.slash_skill("review", "Look closely", "all")
    helping = agent("Help", lambda helper: helper.call("Done"))
    log.call("On it", tool("Bash", command="ls"), skill("review", "Look"), helping, thinking="Hm", retries=(529,))
    log.failed_call()
    return log


async def stored_markers(lens):
    """The labels of the markers in any row, decompressed body, search term or file of the store."""
    texts = []
    async with lens.store.read() as db:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'search_index'"
        if db.is_postgres:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        for (table,) in await db.fetch(listing):
            columns = "terms::text" if table == "search_index" else "*"
            for value in (value for row in await db.fetch(f"SELECT {columns} FROM {table}") for value in row):
                data = value if isinstance(value, bytes) else str(value).encode()
                texts.append(zstandard.decompress(data) if data.startswith(zstandard.FRAME_HEADER) else data)
    texts += [file.read_bytes() for file in lens.store.settings.data_dir.rglob("*") if file.is_file()]
    found = {each for text in texts for each in MARKER.findall(text.decode("latin-1"))}
    return found | ({"search"} if await lens.search(TAIL) else set())


@pytest.fixture
def marked_transcripts(monkeypatch):
    """Whatever is read has a marker in every text field that is no id. Gives the labels."""
    adapter, planted = adapter_for(Source.CLAUDE_JSONL), set()
    read = type(adapter).read

    def read_and_plant(self, session):
        transcript = read(self, session)
        transcript.warnings.append(Problem("DAMAGED_FILE", ""))
        planted.update(plant(transcript, spared=lambda _, name: name in NEVER_MASKED))
        return transcript

    monkeypatch.setattr(type(adapter), "read", read_and_plant)
    return planted


async def test_a_credential_in_any_field_of_a_transcript_reaches_no_part_of_the_store(lens, marked_transcripts):
    receipt = await lens.add(busy_log())
    assert receipt.masked_secret_count == len(marked_transcripts - {"transcript0recordids"})  # Dropped before masking.
    assert await stored_markers(lens) == set()

    await lens.add(busy_log(), keep_secrets=True)
    assert {"search", "part0text", "attempt0error", "problem0message"} <= await stored_markers(lens)


async def test_metadata_only_stores_no_field_of_a_record_that_is_not_declared(lens, monkeypatch):
    def plant_and_drop(graph):
        plant(graph, spared=lambda cls, name: name in KEPT.get(cls, ()) or cls in (Note, graph_module.ToolEntry))
        if dropping:
            drop_text(graph)

    monkeypatch.setattr(job, "drop_text", plant_and_drop)
    dropping = True
    await lens.add(busy_log(), metadata_only=True)
    assert await stored_markers(lens) == set()

    dropping = False
    await lens.add(busy_log(), metadata_only=True, keep_secrets=True)
    assert {"sessionrecord0title", "messagerecord0preview", "attempt0error"} <= await stored_markers(lens)


async def test_no_kept_field_is_worked_out_from_what_was_said(lens, marked_transcripts):
    await lens.add(busy_log(), metadata_only=True, keep_secrets=True)
    said = {"part0text", "turn0typed", "transcript0title", "dispatch0prompt", "dispatch0response", "modelcall0error"}
    found = await stored_markers(lens)
    assert said <= marked_transcripts
    assert {"toolcall0name", "problem0message"} <= found
    assert [each for each in found if each.startswith((*said, "search"))] == []


def all_marked(cls):
    """An instance with a marker in every text field, and None in the others."""
    return cls(**dict.fromkeys(names_of(cls)) | marked_fields(cls))


def test_every_class_of_a_transcript_is_masked_except_for_its_ids():
    transcript = Script().transcript()
    transcript.warnings += map(all_marked, [*classes_of(transcript_module), Note])
    mask_secrets(transcript)
    ids = tuple(f"0{name}".replace("_", "") for name in [*NEVER_MASKED, "record_ids"])
    left = set(MARKER.findall(repr(transcript.warnings)))
    assert [each for each in left if not each.endswith(ids)] == []
    assert {"transcript0taskid", "execution0key", "turn0key", "toolcall0callid"} <= left


def test_every_class_of_a_graph_keeps_only_what_is_declared():
    graph = Script().graph()
    records = [all_marked(cls) for cls in [*graph_module.RECORDS, graph_module.SessionRecord, CallFacts, Attempt]]
    graph.bridges += records
    drop_text(graph)
    assert set(MARKER.findall(repr(records))) <= labels(KEPT)
    assert all(names <= set(names_of(cls)) for cls, names in KEPT.items())


class Mood(Enum):
    CALM = "calm"


class Newcomer(Struct):
    """A class that neither list has heard of."""

    note: "str"
    extra: "dict[str, list[tuple[str, int]]] | None"
    tags: "list[str]" = []
    mood: "Mood" = Mood.CALM
    count: "int" = 3


def test_a_new_class_is_private_without_being_declared():
    secret = marker(Newcomer, "any")
    transcript, graph = Script().transcript(), Script().graph()
    transcript.warnings.append(Newcomer(secret, {secret: [(secret, 1)]}, [secret]))
    assert mask_secrets(transcript) == 1
    assert transcript.warnings == [Newcomer("[masked]", {"[masked]": [("[masked]", 1)]}, ["[masked]"])]
    assert mask_secrets(transcript) == 0

    graph.bridges.append(Newcomer(secret, {secret: []}, [secret]))
    drop_text(graph)
    assert graph.bridges[-1] == Newcomer("", None, [])


def test_an_image_is_not_corrupted_by_masking():
    script, data = Script(), "AAAA/" + "AKIA" + "Q7ZK2LW9XC4VB8NM/AA"
    turn = script.call(data, Usage(), parts=[Part(PartKind.IMAGE, data, "image/png")])
    mask_secrets(script.transcript())
    assert [part.text for part in turn.message.parts] == [data, "AAAA/[masked]/AA"]


def test_an_attempt_keeps_its_figures_and_that_it_had_an_error():
    script = Script()
    script.call("Done", Usage())
    graph = script.graph()
    call = graph.turns[0].call
    call.attempts, call.error = [Attempt(AttemptStatus.FAILED, "initial", 529, "Overloaded")], "Overloaded"
    drop_text(graph)
    assert (call.attempts, call.error) == (
        [Attempt(AttemptStatus.FAILED, "initial", 529, WITHHELD_ERROR)],
        WITHHELD_ERROR,
    )
