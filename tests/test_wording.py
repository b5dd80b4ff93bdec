"""Warnings and context notes are stored as keys with parameters, and read as English."""

import ast
from pathlib import Path
from string import Formatter

from tests.analysis.transcripts import Script
from tests.builders.claude_code import SessionLog
from turnlens.analysis.privacy.cleaning import clean
from turnlens.analysis.privacy.masking import Masker
from turnlens.sources.claude_code.adapter import ClaudeCodeAdapter
from turnlens.transcript import Problem
from turnlens.wording import TEMPLATES, Note

SECRET = "sk-q7zk2lw9xc4vb8nm1as5df3Zq81"


def uses():
    """Each `Problem.of(...)` and `Note(...)` with a written key: the key, and the names of its parameters."""
    for file in Path(__file__).parents[1].glob("service/**/*.py"):
        source = file.read_text("utf-8")
        makers = ("Problem.of",) if "turnlens.reports.tables" in source else ("Problem.of", "Note")  # It has its own.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (*makers, "TurnlensError.of"):
                key, *given = node.args
                if isinstance(key, ast.Constant) and all(isinstance(each, ast.Dict) for each in given):
                    names = {each.arg for each in node.keywords} | {name.value for each in given for name in each.keys}
                    yield key.value, names


def test_every_use_names_a_template_and_gives_its_parameters():
    found = list(uses())
    assert len(found) > 30
    for key, names in found:
        wanted = {name for _, name, _, _ in Formatter().parse(TEMPLATES[key]) if name}
        assert names == wanted or None in names, key  # None stands for `**`.


def test_prose_stored_by_the_first_release_still_reads():
    assert Problem.from_stored({"code": "OLD", "message": "As {written}."}).message == "As {written}."


def test_a_place_comes_before_the_sentence():
    warning = Problem.of("UNFINISHED_LINE").at("a.jsonl").at("thread")
    assert warning.parameters == {"place": "thread: a.jsonl"}
    assert warning.message.startswith("thread: a.jsonl: The last line")


def test_parameters_are_masked():
    transcript = Script().transcript()
    transcript.warnings += [Problem.of("DAMAGED_FILE.json", file=SECRET), Note("context.as_written", {"text": SECRET})]
    clean(transcript, Masker())
    assert [each.parameters for each in transcript.warnings] == [{"file": "[masked]"}, {"text": "[masked]"}]


async def test_the_api_gives_the_key_and_the_parameters(lens, monkeypatch):
    read = ClaudeCodeAdapter.read

    def read_with_gaps(self, session):
        transcript = read(self, session)
        transcript.warnings.append(Problem.of("MISSING_TRACE.named", subagent=f"{SECRET} \0"))
        transcript.root.turns[-1].call.request.notes = (Note("context.blanks", {"count": 2}),)
        return transcript

    monkeypatch.setattr(ClaudeCodeAdapter, "read", read_with_gaps)
    log = SessionLog("gaps")
    log.prompt("Go")
    log.call("Done")
    await lens.add(log)
    answer = await lens.query("""{ sessions { nodes {
        warnings { code message template parameters }
        turns { nodes { contextNotes { message template parameters } } }
    } } }""")
    [session] = answer["sessions"]["nodes"]
    assert session["warnings"] == [
        {
            "code": "MISSING_TRACE",
            "message": "The log of subagent [masked] \ufffd is not here, so its calls are not counted.",
            "template": "MISSING_TRACE.named",
            "parameters": {"subagent": "[masked] \ufffd"},
        }
    ]
    call = session["turns"]["nodes"][-1]
    assert call["contextNotes"][0].pop("message").startswith("Kun blanked 2 injected")
    assert call["contextNotes"] == [{"template": "context.blanks", "parameters": {"count": 2}}]
