"""Kun's tools and instruction files have subjects."""

from turnlens.sources.kun.adapter import KunAdapter
from turnlens.subjects import Edit, Subject, SubjectKind
from turnlens.transcript import Category

GLOBAL = '<source scope="global" path="/home/me/.kun/AGENTS.md">\nBe brief.\n</source>\n\n'
WORKSPACE = '<source scope="workspace" path="/srv/shop/AGENTS.md">\nUse cents.\n</source>\n'
CONTEXT = f"Before.\n<kun_agents_instructions>\nA header.\n\n{GLOBAL}{WORKSPACE}</kun_agents_instructions>\nAfter."


def test_each_instruction_file_has_its_own_text_and_no_more():
    spans = KunAdapter.vocabulary.spans(CONTEXT, Category.INJECTED, "model context")
    assert [(subject, CONTEXT[start:end]) for start, end, subject in spans] == [
        (Subject(SubjectKind.INSTRUCTIONS, "/home/me/.kun/AGENTS.md"), GLOBAL),
        (Subject(SubjectKind.INSTRUCTIONS, "/srv/shop/AGENTS.md"), WORKSPACE),
    ]


def test_a_result_that_quotes_the_wording_holds_no_instructions():
    assert KunAdapter.vocabulary.spans(CONTEXT, Category.TOOL_RESULT, "read") == []


def test_an_edit_gives_each_of_its_changes():
    arguments = {"path": "cart.py", "edits": [{"oldText": "a", "newText": ""}, {"oldText": "b", "newText": "c"}]}
    assert KunAdapter.vocabulary.action("edit", arguments).edits == (
        Edit("cart.py", "a", ""),
        Edit("cart.py", "b", "c"),
    )


def test_a_skill_has_its_own_block_whichever_category_the_update_has():
    body = "Active Skill: Price check (price-check)\n\nKeep cents.\n"
    said = f'<kun_context_update kind="skill-instruction" state="active">\n{body}</kun_context_update>\n{CONTEXT}'
    for category in (Category.INJECTED, Category.SKILL):
        texts = {subject: said[start:end] for start, end, subject in KunAdapter.vocabulary.spans(said, category, None)}
        assert texts[SubjectKind.SKILL, "price-check"] == body
        assert texts[SubjectKind.INSTRUCTIONS, "/srv/shop/AGENTS.md"] == WORKSPACE
    spans = KunAdapter.vocabulary.spans(said, Category.SKILL, "price-check")
    assert "".join(said[start:end] for start, end, _ in spans) == said
