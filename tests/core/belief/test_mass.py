import pickle

import numpy as np
import pytest
from hypothesis import given

from core import UNKNOWN, Mass, cf2, idm, jousselme
from core.belief.distances import conflict, jousselme_to_classes, pignistic_distance
from core.belief.mass import categorical
from tests.strategies import FRAME, as_dict, masses, shares, subsets, to_pyds

AB = ["a", "b"]


@given(masses(empty=True), subsets)
def test_belief_and_plausibility_match_pyds(m, classes):
    assert m.bel(classes) == pytest.approx(to_pyds(m).bel(classes))
    assert m.pl(classes) == pytest.approx(to_pyds(m).pl(classes))


@given(masses())
def test_intervals_and_pignistic_match_pyds(m):
    oracle, (bel, pl) = to_pyds(m), m.intervals()
    assert bel == pytest.approx([oracle.bel({k}) for k in FRAME])
    assert pl == pytest.approx([oracle.pl({k}) for k in FRAME])
    assert m.pignistic() == pytest.approx([oracle.pignistic()[{k}] for k in FRAME])


@given(masses(), subsets)
def test_conditioning_is_unnormalised(m, classes):
    assert as_dict(m.condition(classes)) == pytest.approx(dict(to_pyds(m).condition(classes, False)))


@given(masses(), shares)
def test_discounting_moves_a_share_to_the_frame(m, rate):
    (bel, pl), (new_bel, new_pl) = m.intervals(), m.discount(rate).intervals()
    assert new_bel == pytest.approx((1 - rate) * bel)
    assert new_pl == pytest.approx((1 - rate) * pl + rate)


@given(masses(empty=True), masses(empty=True))
def test_jousselme_follows_its_definition(m1, m2):
    a, b = as_dict(m1), as_dict(m2)
    gap = {s: a.get(s, 0) - b.get(s, 0) for s in {*a, *b}}
    square = sum(gap[s] * gap[t] * (len(s & t) / len(s | t) if s | t else 1) for s in gap for t in gap)
    assert jousselme(m1, m2) == pytest.approx(np.sqrt(square / 2))
    assert jousselme(m1, m1.extend(FRAME[::-1])) == 0


@given(masses(), masses())
def test_other_dissimilarities_match_pyds(m1, m2):
    joint = to_pyds(m1).combine_conjunctive(to_pyds(m2), normalization=False)
    assert conflict(m1, m2) == pytest.approx(joint[frozenset()])
    p, q = to_pyds(m1).pignistic(), to_pyds(m2).pignistic()
    widest = max(abs(p.bel(s) - q.bel(s)) for s in to_pyds(Mass(FRAME, [FRAME], [1])).all())
    assert pignistic_distance(m1, m2) == pytest.approx(widest)


def test_a_batch_behaves_like_its_rows():
    batch = Mass.from_powerset(np.random.default_rng(0).dirichlet(np.ones(8), 5), ["a", "b", "c"])
    rates = np.linspace(0, 1, 5)
    for k, row in enumerate(batch):
        assert batch.discount(rates).pignistic()[k] == pytest.approx(row.discount(rates[k]).pignistic())
        assert jousselme(batch[-1], batch)[k] == pytest.approx(jousselme(batch[4], row))
        assert jousselme_to_classes(batch)[k, 1] == pytest.approx(jousselme(row, idm([0, 1, 0], 0, batch.frame)))
    assert len(batch[1:3]) == len(batch[np.array([True, False, True, False, False])]) == 2


def test_many_focal_sets_are_stored_sparsely_with_the_same_results():
    members = np.random.default_rng(0).random((600, 100)) < 0.1
    thin = categorical(tuple(range(100)), members, np.arange(600))
    full = Mass(thin.frame, thin.focal_sets, thin.values)
    assert len(pickle.dumps(thin)) < len(pickle.dumps(full)) / 10
    rates = np.linspace(0, 1, 600)
    for act in (lambda m: m.discount(rates), lambda m: cf2(m, 0.3), lambda m: m.condition(range(50))):
        assert np.allclose(act(thin).intervals(), act(full).intervals())
    assert np.allclose(jousselme(thin[3], thin), jousselme(full[3], full))
    assert np.allclose(jousselme_to_classes(thin), jousselme_to_classes(full))


def test_constructors():
    assert as_dict(Mass.from_powerset([0, 0.5, 0.2, 0.3], AB)) == {
        frozenset("a"): 0.5,
        frozenset("b"): 0.2,
        frozenset("ab"): 0.3,
    }
    labels = Mass.from_labels(["virginica", "setosa", "virginica"])
    assert labels.frame == ("setosa", "virginica")
    assert labels.bel("setosa").tolist() == [0, 1, 0]
    assert Mass.from_labels(np.array([2, 1]), frame=[2, 1, 0]).pignistic().tolist() == [[1, 0, 0], [0, 1, 0]]


def test_a_mass_is_immutable_and_pickles():
    values = np.array([0.8, 0.2])
    m = Mass(AB, [["a"], AB], values)
    values[0] = 0
    with pytest.raises(ValueError, match="read-only"):
        m.values[0] = 0
    assert m.bel(["a"]) == 0.8
    assert pickle.loads(pickle.dumps(cf2(m, 0.5))).frame[-1] is UNKNOWN


def test_it_prints_readably():
    assert repr(Mass(AB, [["a"], AB], [0.8, 0.2])) == "Mass({a}: 0.8, {a, b}: 0.2)"
    batch = Mass.from_labels(["<b>", "x"] * 500)
    assert len(repr(batch).splitlines()) == 12
    assert "&lt;b&gt;" in batch._repr_html_()


def test_idm_is_equation_5():
    bel, pl = idm([3, 1, 0], s=2).intervals()
    assert (bel * 6).tolist() == [3, 1, 0]
    assert pl * 6 == pytest.approx([5, 3, 2])
    assert as_dict(idm([0, 0], frame=AB)) == {frozenset(AB): 1}
    assert idm([4]).bel([0]) == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Mass(AB, [["a"], ["b"]], [np.nan, 1]), "NaN"),
        (lambda: Mass(AB, [["a"], ["b"]], [1.2, -0.2]), "negative"),
        (lambda: Mass(AB, [["a"], ["b"]], [[1, 0], [0.5, 0.2]]), "row 1 sums to 0.7"),
        (lambda: Mass(AB, [["z"]], [1]), "Unknown class 'z'"),
        (lambda: Mass(AB, [["a"]], [0.5, 0.5]), "Mismatched lengths"),
        (lambda: Mass(AB, [["a"], ["a"]], [0.5, 0.5]), "twice"),
        (lambda: Mass(["a", "a"], [["a"]], [1]), "twice"),
        (lambda: Mass("ab", [["a"]], [1]), "list of classes"),
        (lambda: Mass(AB, [[]], [1]).pignistic(), "empty set"),
        (lambda: Mass.from_labels(["a", None]), "row 1 is missing"),
        (lambda: Mass.from_labels(AB).discount([0.1, 0.2, 0.3]), "Mismatched lengths"),
        (lambda: Mass.from_labels(AB).extend(["a"]), "lacks the class 'b'"),
        (lambda: jousselme(idm([1, 2]), idm([1, 2, 3])), "different frames"),
        (lambda: idm([0, 0], s=0), "no samples and s = 0"),
        (lambda: idm([1, -1]), "negative"),
        (lambda: idm([1, 1], s=-1), "non-negative"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
