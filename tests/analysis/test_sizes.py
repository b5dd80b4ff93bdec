"""Estimates, the parts that a log lacks, and the names of repositories."""

import random

import pytest

from tests.analysis.transcripts import Script, calls, sized, subject_figures
from turnlens.analysis.analyse import analyse
from turnlens.analysis.profile.repositories import FileNames, repository_of
from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, Features, estimate, features_of, fit_weights
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import Category, Part, PartKind, Provenance, Usage

PARTIAL = {"provenance": Provenance.PARTIAL}


def test_weights_learn_a_tokenizer_and_ignore_a_step_that_hid_text():
    chance, true_weights = random.Random(1), USUAL_WEIGHTS._replace(wide_characters=2.4, digits=1)

    def text():
        kinds = ["the cart total ", "购物车的总价", '{"sku":80412},']
        return "".join(kind * chance.randrange(60) for kind in kinds)

    steps = [
        (features, round(estimate(features, true_weights)))
        for features in map(features_of, (text() for _ in range(12)))
    ]
    fitted = fit_weights([*steps, (steps[0][0], 3 * steps[0][1])])
    for unseen in map(features_of, ("购物车的总价" * 99, '{"sku":80412},' * 99, "the cart total " * 99)):
        assert estimate(unseen, fitted) == pytest.approx(estimate(unseen, true_weights), rel=0.1)


def steps_of(texts, weights):
    return [(features, round(estimate(features, weights))) for features in map(features_of, texts)]


def test_arrows_and_rules_teach_nothing_about_chinese():
    numbered = [(features_of("12→total ──── ✓\n" * lines), 20 * lines) for lines in (40, 60, 80)]
    assert fit_weights(numbered).wide_characters == pytest.approx(USUAL_WEIGHTS.wide_characters)


def test_a_tokenizer_that_counts_more_for_english_is_not_taken_to_count_more_for_chinese():
    dearer = Features(*(1.35 * weight for weight in USUAL_WEIGHTS))
    fitted = fit_weights(steps_of(("the cart total, " * count for count in (60, 90, 120)), dearer))
    assert fitted.wide_characters == pytest.approx(USUAL_WEIGHTS.wide_characters)


def test_short_chinese_prompts_size_the_chinese_in_a_large_step():
    true_weights, script, prompt = USUAL_WEIGHTS._replace(wide_characters=0.55), Script(), 5000
    chinese, code = "购物车的总价" * 100, "total = price * count\n" * 400

    def tokens(text):
        return round(estimate(features_of(text, messages=1), true_weights))

    for step in range(30):
        script.call("", Usage(input=prompt))
        script.prompt(said := f"{step} {chinese if step < 3 else code}")
        prompt += tokens(said)
    script.call("", Usage(input=prompt), chinese, code)
    script.call("", Usage(input=prompt + tokens(chinese) + tokens(code)))
    graph = analyse(script.transcript(), UsualVocabulary())[0]
    assert graph.tool_calls[0].result_tokens == pytest.approx(tokens(chinese), rel=0.1)


def test_the_same_text_keeps_the_size_that_was_measured_for_it():
    script = Script()
    script.prompt(sized(10))
    script.call("", Usage(input=1000), sized(1000, "a"))
    script.call("", Usage(input=3000), sized(1000, "a"), sized(1000, "b"))
    script.call("", Usage(input=5500))
    assert [call.result_tokens for call in script.graph().tool_calls] == [2000, 2000, 500]


def parts_of(graph):
    return [(turn.startup_tokens, turn.history_tokens, turn.dropped_reasoning_tokens) for turn in calls(graph)]


def test_earlier_history_is_told_from_start_up_only_once_a_compaction_shows_it():
    script = Script()
    script.prompt(sized(100))
    script.call("", Usage(input=90_100), request=PARTIAL)
    graph = script.graph()
    assert parts_of(graph) == [(0, 90_000, 0)]
    assert "not logged, with start-up" in [subject.name for subject in graph.subjects]

    script.context.clear()
    script.prompt(sized(500), Category.SUMMARY)
    script.call("", Usage(input=20_500))
    assert parts_of(script.graph()) == [(20_000, 70_000, 0), (20_000, 0, 0)]


def test_reasoning_that_the_provider_drops_at_a_prompt_is_no_longer_charged():
    script = Script()
    script.prompt(sized(100))
    script.call(sized(100), Usage(input=1100, output=900), parts=[Part(PartKind.REASONING, sized(800))])
    script.prompt(sized(50))
    script.call("", Usage(input=1250))
    graph = script.graph()
    assert parts_of(graph) == [(1000, 0, 0), (1000, 0, 800)]
    reasoning = [own.cost for (_, name), own in subject_figures(graph).items() if name == "reasoning"]
    assert sum(reasoning) == pytest.approx(0)


def test_a_subject_that_is_only_carried_pays_in_each_quarter_of_an_hour():
    script = Script()
    script.prompt(sized(100))
    for step in range(200):
        script.now += 20 * 60_000
        script.call("", Usage(cache_read=1100 + 100 * step), sized(100))
    graph = script.graph()
    entries = [each for each in graph.ledger.subject_entries if graph.subjects[each.subject_no].name == "prompts"]
    assert [each.figures.cost for each in entries] == pytest.approx([100] * 200)


@pytest.mark.parametrize(
    ("project", "repository"),
    [
        ("/home/dev/shop/.claude/worktrees/fix/web", "/home/dev/shop"),
        ("/Users/dev/shop/.worktrees/fix", "/Users/dev/shop"),
        ("/srv/shop.worktrees/fix", "/srv/shop"),
        ("/srv/shop/.build/run-7/cwd", "/srv/shop"),
        ("c:\\dev\\shop\\.claude\\worktrees\\fix", "C:/dev/shop"),
        ("/home/dev/.codex/worktrees/a1b2/shop", "/home/dev/.codex/worktrees/shop"),
        ("/home/dev/.config/editor", "/home/dev/.config/editor"),
        ("/experiments/worktrees", "/experiments/worktrees"),
        ("/home/dev", "/home/dev"),
    ],
)
def test_a_worktree_belongs_to_its_repository(project, repository):
    assert repository_of(project) == repository


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("c:\\dev\\shop\\.worktrees\\fix\\src\\a.py", "src/a.py"),
        ("C:/dev/shop/src/a.py", "src/a.py"),
        ("C:/dev/shop/.worktrees/other/src/a.py", "src/a.py"),
        ("./src/../src/a.py", "src/a.py"),
        ("C:/dev/shopping/a.py", "C:/dev/shopping/a.py"),
    ],
)
def test_a_file_has_one_name_in_all_worktrees(path, name):
    assert FileNames("C:\\dev\\shop\\.worktrees\\fix").name(path) == name
