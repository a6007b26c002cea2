from itertools import combinations

import numpy as np
import pytest

from core import combine, jousselme
from core.belief import conflict
from core.crowd import agreement, simple_masses


@pytest.mark.parametrize("unused", [0, 40])  # many sets are kept sparse
def test_the_measures_follow_their_definitions(unused):
    rng = np.random.default_rng(0)
    sets = [[["a"], ["b"], ["a", "c"], ["a", "b", "c"]][k] for k in rng.integers(4, size=12)]
    answers = simple_masses(
        [*"abc", *range(unused)], sets + [[k] for k in range(unused)], rng.integers(6, size=12 + unused), 5
    )[:12]
    item, annotator = np.repeat([0, 1, 3], 4), np.tile(np.arange(4), 3)
    found = agreement(answers, item, annotator, 4)
    for k in (0, 1, 3):
        pairs = [conflict(*pair) for pair in combinations(answers[item == k], 2)]
        assert found.items.dispute[k] == pytest.approx(np.mean(pairs))
    for who in range(4):
        others = [combine(list(answers[(item == k) & (annotator != who)]), "average") for k in (0, 1, 3)]
        distances = list(map(jousselme, answers[annotator == who], others))
        assert found.annotators.agreement[who] == pytest.approx(1 - np.mean(distances))
    assert found.items.answers[2] == 0 and np.isnan(found.items.dispute[2])


def test_a_lone_answer_is_compared_with_nothing():
    found = agreement(simple_masses(["a", "b"], ["a"], [1]), np.array([0]), np.array([0]), 1)
    assert found.annotators.compared[0] == 0 and np.isnan(found.annotators.agreement[0])
