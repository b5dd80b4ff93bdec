"""What a Gemini CLI chat's records mean."""

import pytest

from tests.builders.gemini import CONTEXT_ID, SUMMARY_ACCEPTED, Chat, Tool, busy, instructions, read, shell, spend
from tests.sources.inspection import assert_well_formed, calls, codes, kinds, read_one, sent, sent_texts, skill_events
from turnlens.sources.gemini.history import History
from turnlens.sources.gemini.vocabulary import GeminiVocabulary
from turnlens.transcript import PartKind, Provenance, Usage

APPENDED = pytest.mark.parametrize("release", ["0.61", "0.72"])
EVERY_RELEASE = pytest.mark.parametrize("release", ["0.36", "0.61", "0.72"])


@pytest.fixture
def root_of(tmp_path):
    def read_root(chat):
        transcript = read_one(chat.write(tmp_path))
        assert_well_formed(transcript)
        return transcript.root

    return read_root


def asked(release="0.72"):
    chat = Chat(release=release)
    chat.user("Go.")
    return chat


@EVERY_RELEASE
def test_a_call_is_counted_once_and_its_results_are_sent_once_without_thoughts(root_of, release):
    chat = asked(release)
    tools = shell("pytest", "1 failed", 1), Tool("read_file", output="No file", status="error")
    chat.answer("Testing.", *tools, thought="Hm.", tokens=spend(1000, 20, cached=600, thoughts=7, tool=50))
    chat.answer("Done.")
    root = root_of(chat)
    first, second = calls(root)
    assert first.call.usage == Usage(input=450, output=20, reasoning=7, cache_read=600)
    assert [(each.state, each.exit_code) for each in first.tool_calls] == [("ok", 1), ("error", None)]
    assert (first.completed_at - first.created_at, second.created_at) == (3000, first.tool_calls[0].ended_at)
    *_, prompt, answer, output, error = sent(root)
    assert (prompt.text, [output, error]) == ("Go.", [each.result for each in first.tool_calls])
    assert answer.stands_for is first.message
    assert [part.kind for part in answer.parts] == [PartKind.TEXT, PartKind.TOOL_USE, PartKind.TOOL_USE]


@APPENDED
def test_what_a_compression_keeps_is_the_same_messages_and_no_new_turns(root_of, release):
    chat = asked(release)
    chat.answer("Dropped.")
    chat.user("Kept.")
    chat.answer("Reading.", read("cart.py"))
    chat.compress("So far.", keep=3)
    chat.answer("Done.")
    root = root_of(chat)
    assert kinds(root) == ["context", "prompt", "model_call", "prompt", "model_call", "compaction", "model_call"]
    context, _, _, prompt, reading, summary, _ = root.turns
    kept = [context.message, summary.message, prompt.message, reading.message, reading.tool_calls[0].result]
    assert [each for each in sent(root) if each.text != SUMMARY_ACCEPTED] == kept


def test_a_summary_patched_over_a_prompt_leaves_the_turns_their_text(root_of):
    chat = Chat(kind="subagent")
    prompt, answer = chat.user("Go."), chat.answer("First.")
    summary = "<state_snapshot>So far.</state_snapshot>"
    chat.change({prompt["id"]: [{"text": summary}], answer["id"]: [{"text": SUMMARY_ACCEPTED}]})
    chat.user("You have stopped calling tools without finishing.")
    chat.answer("Second.")
    root = root_of(chat).children[0]
    assert kinds(root) == ["prompt", "model_call", "compaction", "context", "model_call"]
    assert [turn.message.text for turn in root.turns[:2]] == ["Go.", "First."]
    assert sent_texts(root)[:2] == [summary, SUMMARY_ACCEPTED]


def test_a_compression_that_logs_no_summary_makes_later_inputs_partial(root_of):
    root = root_of(busy("0.36"))
    assert [turn.call.request.provenance for turn in calls(root)[-2:]] == [Provenance.RECONSTRUCTED, Provenance.PARTIAL]
    assert sent_texts(root) == ["Thanks."]


@APPENDED
def test_a_shortened_result_stands_in_for_later_calls_only(root_of, release):
    chat = Chat(release=release)
    prompt = chat.user("Go.")
    first = chat.answer("Reading.", read("cart.py", "long"))
    result_id = list(chat.live)[-1]
    chat.answer("Again.", read("tax.py"))
    shortened = {"id": first["toolCalls"][0]["id"], "name": "read_file", "response": {"output": "short"}}
    merged = chat.sent[CONTEXT_ID] + prompt["content"]
    chat.change({result_id: [{"functionResponse": shortened}], CONTEXT_ID: merged}, removed=[prompt["id"]])
    chat.answer("Done.")
    root = root_of(chat)
    assert (sent_texts(root, 1)[1:], sent_texts(root)[1:4]) == (
        ["Go.", "Reading.", "long"],
        ["Go.", "Reading.", "short"],
    )
    assert sent(root)[1] is root.turns[1].message and sent(root)[3].stands_for is calls(root)[0].tool_calls[0].result
    assert not any(turn.undone for turn in root.turns)


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_rewind_undoes_turns_unless_it_only_clears_a_cancelled_exchange(root_of, cancelled):
    chat = Chat()
    prompt = chat.user("Wrong.")
    chat.answer("Paid.")
    if cancelled:
        chat.add("info", "Request cancelled.")
    chat.rewind(prompt)
    chat.user("Right.")
    chat.answer("Done.")
    root = root_of(chat)
    assert [turn.undone for turn in calls(root)] == [not cancelled, False]
    assert (sent_texts(root)[1:], "interruption" in kinds(root)) == (["Right."], cancelled)


def test_filler_is_no_call_and_an_empty_answer_is_one(root_of):
    chat = asked()
    chat.answer("Reading.", read("cart.py"))
    chat.add("gemini", [], tokens=spend(50, 0))
    chat.add("gemini", [{"text": "[The previous response was interrupted before it completed.]"}], tokens=None)
    chat.user("More.")
    chat.add("gemini", "No usage.", tokens=None, model="gemini-2.5-flash")
    _, empty, unknown = (turn.call for turn in calls(root_of(chat)))
    assert (empty.model, empty.usage.input, unknown.usage) == ("gemini-2.5-pro", 50, None)


def test_tools_listed_after_a_cancel_belong_to_the_call_before(root_of):
    chat = asked("0.61")
    chat.answer("Running.")
    chat.add("info", "Request cancelled.")
    chat.run(chat.add("gemini", "", model=chat.model, write=False), [Tool("run_shell_command", status="cancelled")])
    [call] = calls(root_of(chat))
    assert [(each.name, each.state) for each in call.tool_calls] == [("run_shell_command", "error")]


def test_a_typed_skill_is_the_persons_and_no_tool_of_the_call_before(root_of):
    chat = asked()
    chat.answer("Ready.")
    chat.type_skill("release")
    chat.answer("Released.")
    root = root_of(chat)
    assert skill_events(root) == [("release", "invoke", "user"), ("release", "load", "user")]
    _, _, ready, run, _ = root.turns
    assert (ready.tool_calls, sent(root)[2:]) == ([], [ready.message, run.message, run.tool_calls[0].result])


def test_twins_are_linked_by_id_and_a_cancelled_subagent_by_its_prompt(root_of):
    chat = asked()
    twins = [chat.delegate("Count.", lambda child, n=n: child.answer(n), n) for n in ("One.", "Two.")]
    late = chat.delegate("Wait.", lambda child: child.answer("Late."), ending="TIMEOUT")
    chat.answer("", *twins, late, chat.delegate("Count.", lambda child: child.answer("Half."), status="cancelled"))
    assert [(each.status, each.response, each.child.turns[-1].message.text) for each in root_of(chat).dispatches] == [
        ("completed", "One.", "One."),
        ("completed", "Two.", "Two."),
        ("timeout", "Done.", "Late."),
        ("cancelled", None, "Half."),
    ]


def test_calls_that_are_known_and_not_logged_are_warned_of(tmp_path):
    chat = asked()
    chat.answer("", Tool("google_web_search", {"query": "tides"}))
    chat.compress("So far.")
    chat.model = "gemini-2.5-flash"
    chat.answer("Done.")
    warnings = read_one(chat.write(tmp_path)).warnings
    assert codes(warnings) == ["UNLOGGED_CALLS"] * 3 and "1 compression(s) took 2 model calls" in warnings[0].message


def test_instruction_files_attached_files_hosts_and_mcp_servers_are_named(root_of):
    chat, vocabulary = Chat(memory=instructions("/srv/shop/GEMINI.md", "Use cents.")), GeminiVocabulary()
    chat.user("See @a.txt", {"a.txt": "System: not the agent's text", "b.txt": "Two."})
    nested = f"x\n\n--- Newly Discovered Project Context ---\n{instructions('/srv/shop/tax/GEMINI.md', 'VAT.')}"
    mcp = Tool("mcp_my_stock_count", extra={"displayName": "count (my_stock MCP Server)"})
    chat.answer("", read("tax/a.py", nested), mcp)
    chat.answer("Done.")
    root = root_of(chat)
    spans = [span for each in sent(root) for span in vocabulary.spans(each.text, each.category, each.label)]
    assert [span.subject.name for span in spans] == ["/srv/shop/GEMINI.md", "a.txt", "b.txt", "/srv/shop/tax/GEMINI.md"]
    assert (root.turns[1].typed, calls(root)[0].tool_calls[1].mcp_server) == ("See @a.txt", "my_stock")
    assert vocabulary.action("web_fetch", {"prompt": "Read https://example.org."}).subjects[0].name == "example.org"


def test_each_record_is_placed_a_few_times_however_long_the_chat(root_of, monkeypatch):
    chat, placed, place = Chat(), [], History._place
    for number in range(200):
        chat.user(f"Step {number}.")
        chat.answer("Reading.", read("cart.py", str(number)))
        chat.rewind(chat.answer("Wrong."))
    monkeypatch.setattr(History, "_place", lambda history, messages: (placed.append(1), place(history, messages)))
    assert len(sent(root_of(chat))) == 601 >= len(placed) / 2
