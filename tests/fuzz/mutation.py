"""Damage for JSON records and files, and the promise that the opencode and Kun readers keep under it."""

import copy
import sys
from collections import Counter, defaultdict
from datetime import timedelta

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from tests.sources.inspection import assert_well_formed
from turnlens.analysis.analyse import analyse
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.sources.registry import adapter_for, discover
from turnlens.transcript import TurnlensError

CHANCE = st.randoms(use_true_random=True)
JUNK = st.lists(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just("\ud800\x00"),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "text", "id"]), inner),
        max_leaves=4,
    ),
    min_size=1,
    max_size=5,
)

outcomes = Counter()


def places(root):
    pending, found = [root], []
    for container in pending:
        for key in list(container) if isinstance(container, dict) else range(len(container)):
            found.append((container, key))
            if isinstance(container[key], dict | list):
                pending.append(container[key])
    return found


def mutate(root, chance, junk):
    """Delete, repeat, move and replace values anywhere under `root`."""
    everywhere, elsewhere = places(root), defaultdict(list)
    for container, key in everywhere:
        if isinstance(container, dict):
            elsewhere[key].append(container[key])
    for container, key in chance.choices(everywhere, k=chance.choice([1, 3, 10, 40, 150, 500])):
        action, is_list = chance.randrange(4), isinstance(container, list)
        if container is root or (key >= len(container) if is_list else key not in container):
            continue
        if action == 0:
            del container[key]
        elif action == 1:
            container[key] = copy.deepcopy(chance.choice(junk))
        elif is_list:
            value = container.pop(key) if action == 2 else copy.deepcopy(container[key])
            container.insert(chance.randrange(len(container) + 1), value)
        else:  # What the same field holds elsewhere, so that ids and kinds cross and repeat.
            container[key] = copy.deepcopy(chance.choice(elsewhere[key]))


def tear(path, chance, noise):
    data = path.read_bytes()
    start = chance.randrange(len(data) + 1)
    path.write_bytes(data[:start] + noise + data[start + chance.choice([0, len(noise), len(noise), len(data)]) :])


def check(folder):
    outcomes["cases"] += 1
    found = discover(folder)
    outcomes.update(problem.code for problem in found.failed.values())
    for session in found.sessions:
        adapter = adapter_for(session.source)
        try:
            adapter.describe(session)
            transcript = adapter.read(session)
        except TurnlensError as error:
            outcomes[error.code] += 1
        else:
            assert_well_formed(transcript)
            analyse(transcript, UsualVocabulary())
            outcomes["transcripts"] += 1


def run(fuzz):
    cases = int(sys.argv[1]) if sys.argv[1:] else 10_000
    options = {"deadline": timedelta(seconds=10), "suppress_health_check": list(HealthCheck), "database": None}
    settings(max_examples=cases, phases=["generate"], **options)(fuzz)()
    print(dict(outcomes))
