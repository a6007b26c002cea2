from itertools import combinations

import numpy as np
import pytest

from core import combine, jousselme
from core.belief import conflict
from core.crowd import Answers, fuse_answers
from tests.strategies import simple_masses


@pytest.mark.parametrize("unused", [0, 40])  # many sets are kept sparse
def test_the_measures_follow_their_definitions(unused):
    rng = np.random.default_rng(0)
    frame = tuple(range(3 + unused))
    named = [[0], [1], [0, 2], [0, 1, 2], *([k] for k in frame[3:])]
    sets = np.array([np.isin(frame, chosen) for chosen in named])
    answer, certainty = rng.integers(4, size=12), rng.integers(6, size=12) / 5
    item, annotator = np.repeat([0, 1, 3], 4), np.tile(np.arange(4), 3)
    found = fuse_answers(Answers(frame, range(4), range(4), item, annotator, sets, answer, certainty))

    masses = simple_masses(frame, [named[k] for k in answer], certainty)
    for k in (0, 1, 3):
        pairs = [conflict(*pair) for pair in combinations(masses[item == k], 2)]
        assert found.items.dispute[k] == pytest.approx(np.mean(pairs))
    for who in range(4):
        others = [combine(list(masses[(item == k) & (annotator != who)]), "average") for k in (0, 1, 3)]
        distances = list(map(jousselme, masses[annotator == who], others))
        assert found.annotators.agreement[who] == pytest.approx(1 - np.mean(distances))
    assert found.items.answers[2] == 0 and np.isnan(found.items.dispute[2])


def test_a_lone_answer_is_compared_with_nothing():
    first = np.array([0])
    found = fuse_answers(Answers(("a", "b"), [0], [0], first, first, np.eye(2, dtype=bool), first, np.ones(1)))
    assert found.annotators.compared[0] == 0 and np.isnan(found.annotators.agreement[0])
