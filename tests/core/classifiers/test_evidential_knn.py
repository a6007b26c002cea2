from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_wine, make_blobs
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from core import UNKNOWN, CautiousClassifier, EvidentialKNN, InputError, Mass, cf2, combine, interval_dominance, mdrl
from core.classifiers.evidence.eknn import class_scales

X, Y = make_blobs(60, 2, centers=3, cluster_std=3, random_state=0)
POINTS = X[:12] + 0.7


def random_labels(sets, n_classes=3, rows=60):
    return Mass(range(n_classes), sets, np.random.default_rng(0).dirichlet(np.full(len(sets), 0.4), rows))


LABELS = {
    "hard": Mass.from_labels(Y),
    "doubtful": random_labels([[0], [1], [2], [0, 1, 2]]),
    "sets": random_labels([[0], [1], [0, 1], [1, 2], [0, 1, 2]]),
    "with the empty set": random_labels([[], [0], [1, 2]]),
}


@parametrize_with_checks([EvidentialKNN()])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_equals_evclass_on_wine():
    """The reference is the output of EkNNval, in Thierry Denœux's R package evclass, with its defaults and K = 5."""
    wine, classes = load_wine(return_X_y=True)
    wine = StandardScaler().fit_transform(wine)
    m = EvidentialKNN(5, "evclass").fit(wine[::2], classes[::2]).predict_mass(wine[1::2])
    expected = pd.read_csv(Path(__file__).parent / "references" / "eknn_wine.csv").to_numpy()
    assert m.focal_sets == ((0,), (1,), (2,), (0, 1, 2))
    assert np.abs(m.values - expected).max() < 1e-9


@pytest.mark.parametrize("gamma", ["mdrl", "evclass", 0.3])
@pytest.mark.parametrize("kind", LABELS)
def test_it_combines_the_discounted_labels(kind, gamma):
    labels = LABELS[kind]
    scales = labels.pignistic() @ mdrl(X, labels).to_numpy()
    gammas = {"mdrl": scales**-2, "evclass": 1 / scales, 0.3: np.full(len(X), 0.3)}[gamma]
    model = EvidentialKNN(4, gamma).fit(X, labels)
    found = zip(model.predict_mass(POINTS), model.predict_proba(POINTS), model.predict_set(POINTS), strict=True)
    for distances, (m, probabilities, kept) in zip(cdist(POINTS, X), found, strict=True):
        trust = 0.95 * np.exp(-gammas * distances**2)
        expected = combine([labels[i].discount(1 - trust[i]) for i in distances.argsort()[:4]])
        assert np.array(m.intervals()) == pytest.approx(np.array(expected.intervals()), abs=1e-12)
        assert probabilities == pytest.approx(expected.pignistic(), abs=1e-12)
        assert kept.tolist() == [*interval_dominance(expected), False]


@pytest.mark.parametrize("factor", [1e-200, 37, 1e200])
def test_the_default_does_not_depend_on_units(factor):
    expected = EvidentialKNN().fit(X, Y).predict_proba(POINTS)
    assert EvidentialKNN().fit(X * factor, Y).predict_proba(POINTS * factor) == pytest.approx(expected)


@pytest.mark.parametrize("first", [[0], [0, 1]])
def test_hundreds_of_witnesses_in_conflict_do_not_underflow(first):
    labels = Mass(range(3), [first, [2]], np.repeat(np.eye(2), [300, 301], axis=0))
    m = EvidentialKNN(1000).fit(np.zeros((601, 1)), labels).predict_mass([[0]])
    assert m.bel([2]) == pytest.approx([20 / 21])


@pytest.mark.parametrize("labels", [list("aabb"), Mass(["a", "b", "c"], [["a", "c"], ["b"]], np.eye(2)[[0, 0, 1, 1]])])
def test_far_points_are_ignorant_and_still_get_the_nearer_class(labels):
    model = EvidentialKNN().fit([[0], [1], [10], [11]], labels)
    far = [[-1e6], [25], [1e6]]
    assert model.predict(far).tolist() == ["a", "b", "b"]
    assert model.predict_set([*far, [1e300]])[:, :-1].all()


def test_classes_are_sorted_whatever_the_frame():
    model = EvidentialKNN().fit(X, Mass.from_labels(Y, [2, 0, 1]))
    assert model.classes_.tolist() == [0, 1, 2]
    assert model.predict_proba(POINTS) == pytest.approx(EvidentialKNN().fit(X, Y).predict_proba(POINTS))


def test_a_class_without_a_mean_distance_takes_the_global_one():
    points = np.array([[0.0], [2], [5], [5], [9]])
    overall = pdist(points).mean()
    assert class_scales(points, Mass.from_labels(list("aabbc"))) == pytest.approx([2, overall, overall])


def test_a_large_training_set_is_sampled_and_a_rare_class_is_not():
    points = np.random.default_rng(0).normal(size=(50_000, 1))
    common, rare = class_scales(points, Mass.from_labels(np.arange(50_000) < 5))
    assert common == pytest.approx(2 / np.sqrt(np.pi), rel=0.06)
    assert rare == pytest.approx(pdist(points[:5]).mean())


def test_too_many_sets_are_refused():
    sets = [np.flatnonzero(row).tolist() for row in np.random.default_rng(0).random((200, 60)) < 0.8]
    model = EvidentialKNN().fit(X, random_labels(sets, 60))
    with pytest.raises(InputError, match="Lower n_neighbors"):
        model.predict_proba(POINTS)


@pytest.mark.parametrize(
    ("parameters", "labels", "cause"),
    [
        *(({"gamma": gamma}, Y, "gamma must be") for gamma in ("auto", 0, np.nan, None, True, [1, 2])),
        ({"n_neighbors": 0}, Y, "n_neighbors must be"),
        ({}, [None, *Y[1:]], "row 0 is missing"),
        ({}, LABELS["sets"][:5], "Mismatched lengths"),
        ({}, LABELS["sets"].extend([0, 1, 2, UNKNOWN]), "UNKNOWN"),
    ],
)
def test_bad_input_is_named(parameters, labels, cause):
    with pytest.raises(InputError, match=cause):
        EvidentialKNN(**parameters).fit(X, labels)


@pytest.mark.parametrize("kind", ["hard", "sets"])
def test_the_cautious_classifier_revises_the_same_mass(kind):
    points = np.vstack([POINTS, POINTS * 3, POINTS * 100])
    plain = EvidentialKNN(2).fit(X, LABELS[kind])
    cautious = CautiousClassifier("eknn", n_neighbors=2).fit(X, LABELS[kind])
    revised = cf2(plain.predict_mass(points), cautious.score_samples(points))
    assert cautious.predict_mass(points).values == pytest.approx(revised.values)
    assert cautious.predict_proba(points) == pytest.approx(plain.predict_proba(points))
    assert np.array_equal(cautious.predict_set(points), interval_dominance(revised))
    assert np.array_equal(cautious.predict(points), plain.predict(points))
