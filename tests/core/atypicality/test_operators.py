from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from core import (
    UNKNOWN,
    cf1,
    cf2,
    cf3,
    decision_ranges,
    idm,
    interval_dominance,
    interval_dominance_with_trigger,
)
from core.atypicality.operators import PAIRS
from tests.papers_pairs import PAPERS_PAIRS
from tests.strategies import FRAME, masses, shares


def exact_decision(counts, s, c, pair):
    """Eq. 10, 13, 14, 17, 20 and 21 in exact fractions."""
    total = sum(counts) + s
    bel = [c * Fraction(n, total) for n in counts]
    pl = [c * Fraction(n + s, total) + (1 - c if pair in ("cf1", "cf3") else 0) for n in counts]
    if pair in ("cf2", "cf3"):
        bel, pl = [*bel, 1 - c if pair == "cf2" else 0], [*pl, 1 - c]
    kept = [p >= max(bel) for p in pl]
    if pair == "cf2-trigger":
        return [*kept, not min(b for b, k in zip(bel, kept, strict=True) if k) > 1 - c]
    return [*kept, False] if pair == "cf1" else kept


def test_bounds_are_those_of_the_paper():
    m, c, n = idm([3, 1, 0], s=2), 0.6, np.array([3, 1, 0])
    assert np.allclose(cf1(m, c).intervals(), [c * n / 6, c * (n + 2) / 6 + 1 - c])
    assert np.allclose(cf2(m, c).intervals(), [[*c * n / 6, 1 - c], [*c * (n + 2) / 6, 1 - c]])
    assert np.allclose(cf3(m, c).intervals(), [[*c * n / 6, 0], [*c * (n + 2) / 6 + 1 - c, 1 - c]])
    assert cf2(m, c).frame == cf3(m, c).frame == (0, 1, 2, UNKNOWN)


@pytest.mark.parametrize("pair", PAPERS_PAIRS)
def test_decisions_match_exact_fractions_at_every_tie(pair):
    for counts, s in product(product(range(5), repeat=3), [1, 2, 3]):
        total = sum(counts) + s
        values = [Fraction(0), Fraction(1, 10**30), Fraction(1, 3)]
        values += [Fraction(total, total + k) for k in range(total + 1)]  # every possible turning point
        found = PAIRS[pair].decide(idm(counts, s), [float(c) for c in values])
        assert found.tolist() == [exact_decision(counts, s, c, pair) for c in values], (counts, s)
        if pair == "cf2-trigger":
            c = [float(c) for c in values]
            assert np.array_equal(interval_dominance_with_trigger(cf2(idm(counts, s), c), c), found)


@given(shares)
def test_rounding_never_breaks_a_tie(c):
    assert interval_dominance_with_trigger(cf2(idm([3, 1, 0]), c), c)[:2].all()


@pytest.mark.parametrize("pair", PAIRS)
@given(m=masses())
def test_decision_ranges_agree_with_the_rules(pair, m):
    low, high = decision_ranges(m, pair)
    ends = np.concatenate([low, high])
    ends = ends[~np.isnan(ends)]
    c = np.clip(np.concatenate([ends, ends - 1e-7, ends + 1e-7, np.linspace(0, 1, 11)]), 0, 1)[:, None]
    assert ((low - 1e-12 <= c) & (c <= high + 1e-12) == PAIRS[pair].decide(m, c[:, 0])).all()


@given(masses(empty=True), shares)
def test_operators_give_masses_and_keep_everything_at_full_conformity(m, c):
    for operator in (cf1, cf2, cf3):
        assert operator(m, c).values.sum() == pytest.approx(1)
        assert np.allclose(np.array(operator(m, 1).intervals())[:, : len(FRAME)], m.intervals())


def test_the_cases_where_the_prose_differs_from_the_equations():
    m = idm([0, 0, 1], s=1)
    assert interval_dominance(cf2(m, 0.65)).tolist() == [False, False, True, True]
    assert interval_dominance(cf2(m, 0.70)).tolist() == [True, True, True, False]
    assert interval_dominance_with_trigger(cf2(m, 0), 0).all()
    assert interval_dominance_with_trigger(cf1(m, 0), 0).all()
    assert interval_dominance_with_trigger(cf2(m, 1), 1)[-1]


def test_a_class_may_be_called_unknown():
    assert cf2(idm([1, 2], frame=["unknown", "UNKNOWN"]), 0.25).bel([UNKNOWN]) == 0.75


@pytest.mark.parametrize(
    ("c", "cause"), [(1.1, r"\[0, 1\]"), (-0.1, r"\[0, 1\]"), (np.nan, "NaN"), ([1] * 3, "lengths")]
)
@pytest.mark.parametrize("call", [cf1, cf2, cf3, interval_dominance_with_trigger])
def test_a_bad_conformity_is_refused(call, c, cause):
    with pytest.raises(ValueError, match=cause):
        call(idm([[1, 2], [3, 4]]), c)
