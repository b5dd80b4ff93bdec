import pytest

from tests.builders.claude_code import SessionLog, image, skill, text, tool
from tests.sources.claude_code.reading import context, kinds, read
from turnlens.sources.claude_code import ADAPTER
from turnlens.transcript import Category, PartKind


def events(execution):
    found = [event for turn in execution.turns for event in turn.skill_events]
    return [(event.name, event.type.value, event.trigger.value, event.success) for event in found]


@pytest.mark.parametrize(
    ("content", "fields", "kind", "typed"),
    [
        ("Plain.", {}, "prompt", None),
        ([text("<ide_opened_file>a.py</ide_opened_file>"), text("Fix it.")], {}, "prompt", "Fix it."),
        ("What is a <system-reminder> tag?", {}, "prompt", None),
        ("<task-notification> is what?", {"origin": {"kind": "human"}}, "prompt", None),
        ("<system-reminder>Note.</system-reminder>", {}, "context", None),
        ("Continue.", {"isMeta": True}, "context", None),
        ("<bash-input>ls</bash-input>", {}, "local_command", "!ls"),
        ("<command-name>/model</command-name><command-args>opus</command-args>", {}, "local_command", "/model opus"),
        ("<task-notification><task-id>b1</task-id></task-notification>", {}, "notification", None),
        ("[Request interrupted by user for tool use]", {}, "interruption", None),
    ],
)
def test_a_user_row_is_a_prompt_only_if_someone_asked_something(tmp_path, content, fields, kind, typed):
    log = SessionLog()
    log.user(content, **fields)
    (turn,) = read(log, tmp_path).root.turns
    assert (turn.kind.value, turn.typed) == (kind, typed)


def test_a_prompt_keeps_its_image(tmp_path):
    log = SessionLog()
    log.prompt("See.", image(b"png"))
    picture = read(log, tmp_path).root.turns[0].message.parts[1]
    assert (picture.kind, picture.name, picture.text) == (PartKind.IMAGE, "image/png", "cG5n")


@pytest.mark.parametrize("capture", [False, True])
def test_a_prompt_typed_during_a_turn_is_one_prompt(tmp_path, capture):
    log = SessionLog(capture=capture)
    log.prompt("Go.")
    log.call("", tool("Bash"))
    log.line("queue-operation", operation="enqueue", content="Also this.")
    log.queued_prompt("Also this.")
    log.call("Both done.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["prompt", "model_call", "prompt", "model_call"]
    assert (root.turns[2].typed or root.turns[2].message.text) == "Also this."
    assert context(root)[-1] == root.turns[2].message.text


def test_a_slash_command_is_a_prompt_only_if_it_reaches_the_model(tmp_path):
    log = SessionLog()
    log.local_command("status", "Fine.")
    log.user("<command-message>init</command-message>\n<command-name>/init</command-name>")
    log.user("Please analyse this codebase.", isMeta=True)
    log.call("Done.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["context", "local_command", "local_command", "prompt", "context", "model_call"]
    assert (root.turns[3].typed, events(root)) == ("/init", [])


def test_skills_are_invoked_by_the_model_or_the_person(tmp_path):
    log = SessionLog()
    log.slash_skill("notes", "Write notes.", "v2")
    log.attach("skill_listing", "- unused")
    log.call("", skill("audit", "Check prices."), skill("missing"))
    root = read(log, tmp_path).root
    assert events(root) == [
        ("notes", "invoke", "user", True),
        ("notes", "load", "user", True),
        ("audit", "invoke", "model", True),
        ("missing", "invoke", "model", False),
        ("audit", "load", "model", True),
    ]
    assert (root.turns[0].typed, root.turns[0].skill_events[0].arguments) == ("/notes v2", "v2")
    body = root.turns[-1]
    assert body.skill_events[0].body is body.message
    assert (body.message.category, body.message.label) == (Category.SKILL, "audit")


def test_an_older_skill_body_is_found_without_its_tool_id(tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Skill", "Launching skill: pdf", command="pdf"))
    log.user('<command-message>The "pdf" skill is running</command-message>\n<command-name>pdf</command-name>')
    log.user("Base directory for this skill: /c/plugins/cache/market/docs/1.4.0/skills/pdf\n\nRead it.", isMeta=True)
    root = read(log, tmp_path).root
    assert events(root) == [("pdf", "invoke", "model", True), ("pdf", "load", "model", True)]
    assert (kinds(root).count("prompt"), root.turns[-1].skill_events[0].version) == (1, "1.4.0")


def test_a_session_is_described_by_its_records(tmp_path):
    log = SessionLog(cwd="/srv/my shop")
    log.slash_skill("notes", "Write notes.", "v2")
    log.call("Done.")
    log.line("summary", summary="Of another session", leafUuid="elsewhere")
    assert read(log, tmp_path).title is None
    log.line("custom-title", customTitle="Mine")
    log.title("The model's")
    path = log.write(tmp_path)
    listing = ADAPTER.describe(ADAPTER.discover(path, [path]).sessions[0])
    assert (listing.title, listing.project, listing.first_query) == ("Mine", "/srv/my shop", "/notes v2")
    assert (listing.turn_count, listing.model) == (3, log.model)
