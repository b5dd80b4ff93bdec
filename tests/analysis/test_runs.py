"""Arithmetic on runs agrees with the same arithmetic on lists."""

import random

import pytest

from turnlens import runs


def random_runs(chance):
    starts = [chance.randrange(40) for _ in range(chance.randrange(5))]
    return [(start, start + chance.randrange(1, 9)) for start in starts]


@pytest.mark.parametrize("seed", range(5))
def test_runs_behave_as_the_lists_that_they_stand_for(seed):
    chance = random.Random(seed)
    for _ in range(200):
        first, second = random_runs(chance), random_runs(chance)
        listed, other = list(runs.numbers(first)), list(runs.numbers(second))
        assert list(runs.numbers(runs.without(first, second))) == [no for no in listed if no not in other]
        assert list(runs.numbers(runs.union(first))) == sorted(set(listed))
        assert runs.window(first, 3, 11) == listed[3:11]
        assert list(runs.numbers(runs.appended(first, first + second))) == other
        if (added := runs.appended(first, second)) is not None:
            assert listed + list(runs.numbers(added)) == other
