"""Many simple masses, against combine, py_dempster_shafer, exact fractions and closed forms."""

from fractions import Fraction
from functools import reduce
from math import comb, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError, Mass, combine
from core.belief import COMBINATION_RULES
from core.crowd import Crowd, simple_masses
from tests.strategies import as_dict, to_pyds

answers = st.lists(st.tuples(st.sets(st.sampled_from("abcd"), min_size=1), st.integers(0, 5)), min_size=1, max_size=7)


def test_an_answer_is_a_simple_mass():
    batch = simple_masses(["a", "b", "c"], [["a", "b"], ["a", "b", "c"]], [4, 2], scale=5)
    assert as_dict(batch[0]) == pytest.approx({frozenset("ab"): 0.8, frozenset("abc"): 0.2})
    assert as_dict(batch[1]) == pytest.approx({frozenset("abc"): 1})


@pytest.mark.parametrize("rule", COMBINATION_RULES)
@settings(max_examples=25)
@given(answers)
def test_every_rule_matches_combine(rule, given_answers):
    batch = simple_masses(list("abcd"), *zip(*given_answers, strict=True), scale=5)
    discounts = [0, 0.05, 0.95, 1]
    for discount, result in zip(discounts, Crowd(batch, discounts).combined(rule), strict=True):
        if result is None:
            with pytest.raises(
                InputError, match="dogmatic" if COMBINATION_RULES[rule].refuses_dogmatic else "total conflict"
            ):
                combine(list(batch.discount(discount)), rule)
        else:
            assert as_dict(result) == pytest.approx(as_dict(combine(list(batch.discount(discount)), rule)), abs=1e-11)


def test_200_sources_match_pyds():
    rng = np.random.default_rng(0)
    sets = [rng.choice(5, rng.integers(1, 5), replace=False) for _ in range(200)]
    batch = simple_masses(range(5), sets, rng.integers(1, 5, 200), scale=5)
    expected = reduce(lambda a, b: a.combine_conjunctive(b), map(to_pyds, batch))
    [combined] = Crowd(batch, 0).combined("dempster")
    every_mass = dict(zip(map(frozenset, combined.focal_sets), combined.values, strict=True))  # tiny ones too
    assert every_mass == pytest.approx(dict(expected), rel=1e-9, abs=0)


@pytest.mark.parametrize("weight", [Fraction(1, 100), Fraction(3, 5), Fraction(19, 20)])
def test_pcr6_of_200_sources_matches_exact_fractions(weight):
    other = Fraction(2, 5)
    expected = Fraction(0)
    for i in range(1, 121):
        for j in range(81):
            chance = comb(120, i) * weight**i * (1 - weight) ** (120 - i) * comb(80, j) * other**j
            total = i * weight + (120 - i) * (1 - weight) + j * other + (80 - j) * (1 - other)
            expected += Fraction(float(chance * (1 - other) ** (80 - j) * (i * weight / total if j else 1)))
    batch = simple_masses(range(10), [[0]] * 120 + [[1]] * 80, [float(weight)] * 120 + [0.4] * 80)
    assert Crowd(batch, 0).combined("pcr6")[0].bel(0) == pytest.approx(float(expected), rel=1e-10)


def test_a_conflict_past_the_range_of_floats_is_not_total():
    crowd = Crowd(simple_masses(["a", "b"], ["a"] * 401 + ["b"] * 400, [1] * 801), [0, 0.05])
    total, nearly = crowd.combined("dempster")
    assert total is None
    assert crowd.log_agreement == pytest.approx([-np.inf, 400 * log(0.05) + log(1.05)])
    assert nearly.bel("a") == pytest.approx(20 / 21)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simple_masses([0, 1], [[]], [1]), "at least one class"),
        (lambda: simple_masses([0, 1], [[0]], [6], 5), "must lie in"),
        (lambda: simple_masses([0, 1], [[0]], [1], 0), "above 0"),
        (lambda: Crowd(simple_masses(range(11), [[0]], [1]), 0), "at most 10"),
        (lambda: Crowd(Mass([0, 1], [[0], [1]], [[0.5, 0.5]]), 0), "simple mass"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
