"""Estimates, the parts that a log lacks, and the names of repositories."""

import random

import pytest

from tests.analysis.transcripts import Script, calls, sized
from turnlens.analysis.profile.repositories import FileNames, repository_of
from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, estimate, features_of, fit_weights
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
    reasoning = [each.cost for each in graph.subject_costs if graph.subjects[each.subject_no].name == "reasoning"]
    assert sum(reasoning) == pytest.approx(0)


def test_a_subject_that_is_only_carried_stores_nothing_for_the_time_that_passes():
    script = Script()
    script.prompt(sized(100))
    for step in range(200):
        script.now += 20 * 60_000
        script.call("", Usage(cache_read=1100 + 100 * step), sized(100))
    graph = script.graph()
    [prompts] = [each for each in graph.subject_costs if graph.subjects[each.subject_no].name == "prompts"]
    assert (len(graph.buckets), len(prompts.series), prompts.cost) == (200, 1, pytest.approx(200 * 100))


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
