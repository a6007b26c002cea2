"""Conversions, measures and the cautious rule, against R's ibelief, their definitions and their properties."""

from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError, Mass, combine
from core.belief.combination import cautious as cautious_module
from tests.strategies import FRAME, as_dict, masses, to_pyds

ABC = ["a", "b", "c"]
FIRST = Mass.from_powerset([0, 0.05, 0.15, 0.25, 0.1, 0.12, 0.08, 0.25], ABC)
SECOND = Mass.from_powerset([0, 0.3, 0, 0.1, 0.05, 0.2, 0.15, 0.2], ABC)
WIDE = Mass.from_labels(range(200)).discount(0.5)  # stored as a sparse matrix
doubting = st.builds(Mass.discount, masses(empty=True), st.floats(1e-6, 1))


def cautious(*sources):
    return combine(sources, "cautious")


def test_commonalities_match_ibelief():
    found = [FIRST.commonality(list(classes)) for classes in ["", "a", "b", "ab", "c", "ac", "bc", "abc"]]
    assert found == pytest.approx([1, 0.67, 0.73, 0.5, 0.55, 0.37, 0.33, 0.25])


def test_the_cautious_rule_matches_ibelief():
    expected = [0.257145988, 0.206446967, 0.099201789, 0.088477271, 0.105415488, 0.088477271, 0.066357954, 0.088477271]
    assert cautious(FIRST, SECOND).to_powerset() == pytest.approx(expected, abs=1e-9)


@settings(max_examples=25)
@given(doubting, doubting, doubting)
def test_the_cautious_rule_is_idempotent_commutative_and_associative(a, b, c):
    assert cautious(a, a).isclose(a)
    assert cautious(a, b).isclose(cautious(b, a))
    assert cautious(cautious(a, b), c).isclose(cautious(a, cautious(b, c)))
    assert cautious(cautious(a, b), c).isclose(cautious(a, b, c))


def test_the_cautious_rule_invents_no_focal_sets(monkeypatch):
    monkeypatch.setattr(cautious_module, "_CELLS_AT_ONCE", 3 * 2**12)
    labels = Mass.from_labels(range(12)).discount(0.3)
    result = cautious(labels, labels.discount(0.5))
    assert result.focal_sets == labels.focal_sets
    assert result.isclose(labels, atol=1e-13).all()


@given(masses(empty=True))
def test_round_trips(m):
    assert Mass.from_powerset(m.to_powerset(), FRAME).isclose(m)
    assert Mass.from_dict(as_dict(m), FRAME[::-1]).isclose(m)
    batch = m.discount([0, 0.5, 1])
    assert Mass.from_powerset(batch.to_powerset(), FRAME).isclose(batch).all()
    assert Mass.from_dict(dict(zip(batch.focal_sets, batch.values.T, strict=True)), FRAME).isclose(batch).all()
    assert Mass.stack(list(batch)).isclose(batch).all()


@given(masses(), masses())
def test_normalising_the_conjunctive_rule_gives_dempsters(a, b):
    sources = [a, b.discount([0.01, 0.5])]
    assert combine(sources, "conjunctive").normalise().isclose(combine(sources)).all()


@given(masses())
def test_measures_follow_their_definitions(m):
    focal = as_dict(m)
    agreement = {a: sum(mass * len(a & b) / len(b) for b, mass in focal.items()) for a in focal}
    assert m.discord() == pytest.approx(-sum(mass * log2(agreement[a]) for a, mass in focal.items()), abs=1e-9)
    assert m.nonspecificity() == pytest.approx(sum(mass * log2(len(a)) for a, mass in focal.items()), abs=1e-9)
    assert m.commonality(FRAME[:2]) == pytest.approx(to_pyds(m).q(frozenset(FRAME[:2])), abs=1e-9)


def test_measures_by_hand():
    batch = Mass.from_dict(
        {"a": [1, 0.5, 0, 0], "b": [0, 0.5, 0, 0], ("a", "b"): [0, 0, 1, 0.5], (): [0, 0, 0, 0.5]}, ABC
    )
    assert batch.discord().tolist() == [0, 1, 0, 0]
    assert batch.nonspecificity().tolist() == [0, 0, 1, 0.5]
    assert batch[:0].discord().shape == batch[:0].isclose(batch[0]).shape == (0,)


def test_a_sparse_batch_answers_as_its_rows_do():
    assert WIDE.nonspecificity() == pytest.approx(0.5 * log2(200))
    assert WIDE.discord() == pytest.approx(-0.5 * log2(0.5 + 0.5 / 200))
    assert np.flatnonzero(WIDE.isclose(WIDE[3])).tolist() == [3]
    assert WIDE.condition([0, 1]).normalise()[5].bel([0, 1]) == 1


def test_isclose_has_a_tolerance():
    assert not FIRST.isclose(FIRST.discount(1e-6))
    assert FIRST.isclose(FIRST.discount(1e-6), atol=1e-5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cautious(FIRST, Mass.from_dict({"a": 1}, ABC)), "Source 2 of 2 is dogmatic:"),
        (lambda: cautious(Mass.from_labels(ABC).discount([0.1, 0.1, 0]), FIRST), "Source 1 of 2 is dogmatic in row 2"),
        (lambda: cautious(WIDE, WIDE), "limit is 20 classes"),
        (lambda: cautious(Mass.from_labels(np.arange(200) % 20).discount(0.5)), "Take fewer"),
        (WIDE.to_powerset, "limit is 20 classes"),
        (Mass.from_labels(np.arange(200) % 20).to_powerset, "Take fewer"),
        (Mass.from_labels(ABC).condition("a").normalise, "empty set in row 1"),
        (lambda: Mass.from_dict({("a", "b"): 0.5, ("b", "a"): 0.5}, ABC), "listed twice"),
        (lambda: Mass.from_dict({"ab": 1}, ABC), "Unknown class 'ab'"),
        (lambda: Mass.from_dict({}, ABC), "sum to 1"),
        (lambda: Mass.from_dict([0.5, 0.5], ABC), "takes a dict"),
        (lambda: FIRST.isclose(WIDE), "different frames"),
        (lambda: FIRST.isclose(0.5), "Expected a Mass"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
