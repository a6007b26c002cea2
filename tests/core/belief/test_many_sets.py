"""Many sources, many rows and many focal sets."""

import tracemalloc

import numpy as np
import pytest

from core import InputError, Mass, combine, idm, jousselme
from core.belief import combination, distances, set_pairs
from core.belief.combination import COMBINATION_RULES, terms
from core.belief.distances import conflict
from core.belief.mass import categorical
from tests.strategies import as_dict

AB = ["a", "b"]


def set_labels(rows, seed):
    """Sets of 100 classes, all of which hold class 0."""
    members = np.zeros((rows, 100), dtype=bool)
    np.put_along_axis(members, np.random.default_rng(seed).integers(100, size=(rows, 3)), True, axis=1)
    members[:, 0] = True
    return categorical(tuple(range(100)), members, np.arange(rows))


def spread_masses(rows, seed):
    values = np.random.default_rng(seed).dirichlet(np.full(32, 0.2), rows)
    values[values < 0.05] = 0
    return Mass.from_powerset(values / values.sum(axis=1, keepdims=True), range(5))


@pytest.mark.parametrize(("count", "values"), [(340, [0.9, 0.1, 0]), (600, [0.8, 0.1, 0.1]), (3, [1, 1e-300, 0])])
def test_dempster_does_not_underflow(count, values):
    for_a, for_b = Mass(AB, [["a"], ["b"], AB], values), Mass(AB, [["b"], ["a"], AB], [values] * 2)
    assert combine([for_a] * count + [for_b] * count).intervals()[0] == pytest.approx(np.full((2, 2), 0.5))


def test_a_long_batch_does_not_underflow_either():
    for_a, for_b = (Mass(AB, sets, [[0.9, 0.1]] * 20) for sets in (["a", "b"], ["b", "a"]))
    assert combine([for_a] * 340 + [for_b] * 340).values == pytest.approx(np.full((20, 2), 0.5))


@pytest.mark.parametrize("rule", COMBINATION_RULES)
def test_a_full_batch_combines_as_its_rows_do(rule):
    sources = [Mass.from_powerset(v, range(3)) for v in np.random.default_rng(0).dirichlet(np.ones(8), (3, 20))]
    assert as_dict(combine(sources, rule)[7]) == pytest.approx(as_dict(combine([m[7] for m in sources], rule)))


def test_a_tiny_agreement_is_not_total_conflict():
    sources = [Mass(AB, [["a"], AB], [0.99, 0.01])] * 400 + [Mass(AB, [["b"]], [1])]
    assert as_dict(combine(sources)) == as_dict(combine(sources[::-1])) == {frozenset("b"): 1}


def test_sets_without_mass_do_not_count():
    assert combine([idm([3, 0, 0])] * 11, "pcr6").bel(0) == pytest.approx(1 - 0.4**11)
    labels = Mass.from_labels(range(300))
    assert combine([labels[row] for row in range(4)], "pcr6").intervals()[0][:4] == pytest.approx([0.25] * 4)


@pytest.mark.parametrize("rule", [rule for rule in COMBINATION_RULES if rule != "cautious"])  # which needs 2^M columns
def test_sparse_batches_stay_sparse(rule):
    sources = [set_labels(5000, seed) for seed in range(2)]
    tracemalloc.start()
    result = combine(sources, rule)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert as_dict(result[4321]) == as_dict(combine([source[4321] for source in sources], rule))


@pytest.mark.parametrize("rule", COMBINATION_RULES)
def test_blocks_of_rows_change_nothing(rule, monkeypatch):
    sources = [spread_masses(20, seed).discount(0.1) for seed in range(2)] + [spread_masses(1, 2)[0].discount(0.1)]
    whole = combine(sources, rule)
    monkeypatch.setattr(terms, "_PRODUCTS_AT_ONCE", 200)
    monkeypatch.setattr(combination, "_TERMS_AT_ONCE", 300)
    in_blocks = combine(sources, rule)
    assert in_blocks.focal_sets == whole.focal_sets
    assert in_blocks.values == pytest.approx(whole.values)
    assert len(combine([sources[0][:0], sources[2]], rule)) == 0


def test_200_simple_masses_combine_or_are_refused():
    sources = [Mass(range(4), [[k % 4], range(4)], [0.6, 0.4]) for k in range(200)]
    for rule in COMBINATION_RULES.keys() - {"pcr6"}:
        assert combine(sources, rule).pignistic() == pytest.approx([0.25] * 4)
    with pytest.raises(InputError, match="limit of 2,000,000"):
        combine(sources, "pcr6")


def test_tiles_of_focal_sets_change_nothing(monkeypatch):
    a, b = spread_masses(9, 0), spread_masses(9, 1)
    pairs = [(a, b), (a, a[3]), (a[0], b), (a[0], b[0]), (set_labels(200, 0), set_labels(200, 0)[5])]
    whole = [(jousselme(*pair), conflict(*pair)) for pair in pairs]
    monkeypatch.setattr(set_pairs, "_TILE", 4)
    monkeypatch.setattr(distances, "_CELLS_AT_ONCE", 10)
    for pair, expected in zip(pairs, whole, strict=True):
        assert np.allclose((jousselme(*pair), conflict(*pair)), expected, rtol=0, atol=1e-12)


def test_too_many_pairs_of_focal_sets_are_refused():
    m = Mass.from_powerset(np.full(2**15, 2.0**-15), range(15))
    with pytest.raises(InputError, match="the limit is 500,000,000"):
        jousselme(m, m.discount(0.5))
