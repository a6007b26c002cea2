"""Many simple masses, against combine, py_dempster_shafer and closed forms."""

from functools import reduce
from math import comb, fsum, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError, combine
from core.belief import COMBINATION_RULES
from core.crowd import Crowd
from tests.strategies import as_dict, simple_masses, to_pyds

answers = st.lists(st.tuples(st.sets(st.integers(0, 3), min_size=1), st.integers(0, 5)), min_size=1, max_size=7)


def crowd_of(n_classes, sets, certainties, discounts=(0,)):
    members = np.array([np.isin(range(n_classes), list(chosen)) for chosen in sets])
    return Crowd(members, np.array(certainties), np.array(discounts))


@pytest.mark.parametrize("rule", COMBINATION_RULES)
@settings(max_examples=15)
@given(answers)
def test_every_rule_matches_combine(rule, given_answers):
    sets, fifths = zip(*given_answers, strict=True)
    batch = simple_masses(range(4), sets, fifths, scale=5)
    discounts = [0, 0.05, 0.95, 1]
    crowd = crowd_of(4, sets, np.array(fifths) / 5, discounts)
    for discount, result in zip(discounts, crowd.combined(rule), strict=True):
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
    certainties = rng.integers(1, 5, 200) / 5
    batch = simple_masses(range(5), sets, certainties)
    expected = reduce(lambda a, b: a.combine_conjunctive(b), map(to_pyds, batch))
    [combined] = crowd_of(5, sets, certainties).combined("dempster")
    every_mass = dict(zip(map(frozenset, combined.focal_sets), combined.values, strict=True))  # tiny ones too
    assert every_mass == pytest.approx(dict(expected), rel=1e-9, abs=0)


@pytest.mark.parametrize("weight", [0.01, 0.6, 0.95])
def test_pcr6_of_200_sources_matches_a_sum_over_two_binomials(weight):
    other, terms = 0.4, []
    for i in range(1, 121):
        for j in range(81):
            chance = comb(120, i) * weight**i * (1 - weight) ** (120 - i) * comb(80, j) * other**j
            total = i * weight + (120 - i) * (1 - weight) + j * other + (80 - j) * (1 - other)
            terms.append(chance * (1 - other) ** (80 - j) * (i * weight / total if j else 1))
    crowd = crowd_of(10, [[0]] * 120 + [[1]] * 80, [weight] * 120 + [other] * 80)
    assert crowd.combined("pcr6")[0].bel(0) == pytest.approx(fsum(terms), rel=1e-10)


def test_a_conflict_past_the_range_of_floats_is_not_total():
    crowd = crowd_of(2, [[0]] * 401 + [[1]] * 400, [1] * 801, [0, 0.05])
    total, nearly = crowd.combined("dempster")
    assert total is None
    assert crowd.log_agreement == pytest.approx([-np.inf, 400 * log(0.05) + log(1.05)])
    assert nearly.bel(0) == pytest.approx(20 / 21)
