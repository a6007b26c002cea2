"""The classifier and its scores give the right number in any units and at any size, or name the cause."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.ensemble import IsolationForest
from sklearn.exceptions import NotFittedError
from sklearn.metrics import get_scorer
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import (
    UNKNOWN,
    CautiousClassifier,
    EvidentialKNN,
    InputError,
    Mass,
    cf1,
    check_properties,
    compare_novelty,
    idm,
    load_dataset,
    set_scorer,
    set_scores,
)
from core.atypicality.operators import DECISION_RULES, OPERATORS
from core.atypicality.scores import SCORES
from core.belief.mass import categorical
from core.classifiers.cautious import assess
from core.interruption import interruptible
from core.rich_labels.noise import blur

IRIS = load_dataset("iris")
MODEL = CautiousClassifier().fit(IRIS.X, IRIS.y)
SETS = MODEL.predict_set(IRIS.X)
X, Y = make_blobs(120, 3, centers=3, cluster_std=3, random_state=0)
POINTS = np.random.default_rng(0).uniform(-20, 20, (100, 3))
DAYS = pd.date_range("2020-01-01", periods=3)


def within(radius, evidence):
    return {"radius": radius} if evidence == "radius" else {}


def set_labels(n_rows, n_classes=100):
    rng = np.random.default_rng(0)
    members = rng.random((n_rows, n_classes)).argsort(axis=1) < rng.integers(1, 5, (n_rows, 1))
    return rng.normal(size=(n_rows, 2)), categorical(tuple(range(n_classes)), members, np.arange(n_rows))


def test_certain_masses_are_true_classes():
    assert set_scorer("u65")(MODEL, IRIS.X, IRIS.labels) == pytest.approx(0.971, abs=5e-4)
    backwards = IRIS.labels.extend(IRIS.labels.frame[::-1])
    assert set_scores(backwards, SETS, MODEL.classes_).equals(set_scores(IRIS.y, SETS, MODEL.classes_))
    by_mass, by_name = (compare_novelty(IRIS.X, y, "setosa", shares=[0.1], splits=1) for y in (backwards, IRIS.y))
    assert by_mass.equals(by_name)


@pytest.mark.parametrize("unknown", [UNKNOWN, "unknown"])
def test_named_columns_of_sets_are_aligned(unknown):
    table = pd.DataFrame(SETS, columns=[*MODEL.classes_, unknown]).iloc[:, [3, 2, 0, 1]]
    assert set_scores(IRIS.y, table, MODEL.classes_).u65 == pytest.approx(0.971, abs=5e-4)


def test_unnamed_columns_are_not_taken_for_numbered_classes():
    assert set_scores([1], pd.DataFrame([[True, False, False]]), [1, 2]).coverage == 1


@pytest.mark.parametrize("truth", [DAYS, DAYS.to_numpy("datetime64[ns]"), pd.Series(DAYS), DAYS.date])
@pytest.mark.parametrize("classes", [DAYS, DAYS.to_numpy("datetime64[ns]"), DAYS.to_numpy("datetime64[D]")])
def test_dates_match_in_any_type(truth, classes):
    assert set_scores(truth, np.eye(3, 4), classes).coverage == 1


@pytest.mark.parametrize(("hidden", "classes"), [("rose", "ab"), (7, [0, 1]), (UNKNOWN, [0, 1])])
def test_a_hidden_class_alone_is_unknown(hidden, classes):
    assert set_scores([hidden], [[0, 0, 1]], list(classes)).u65 == 1


def scores(y, sets=SETS):
    return set_scores(y, sets, MODEL.classes_)


CODES = pd.factorize(IRIS.y)[0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: scores(CODES), "whole numbers, such as 0, but the classes are names"),
        (lambda: scores(CODES.astype(str)), "codes written as text"),
        (lambda: scores(DAYS[CODES]), "are dates"),
        (lambda: scores(IRIS.y.str.upper()), "capitals"),
        (lambda: scores(IRIS.y.replace("setosa", "setosa ")), "spaces"),
        (lambda: scores([{name} for name in IRIS.y]), "not sets of classes"),
        (lambda: scores(IRIS.labels[0]), "single mass"),
        (lambda: scores(IRIS.y, pd.DataFrame(SETS, columns=["setosa", "b", "c", "d"])), "do not name all"),
        (lambda: set_scores(IRIS.y, SETS, [0, 1, 2]), "are names"),
        (lambda: CautiousClassifier().fit(sparse.csr_array(X), Y), "toarray"),
        (lambda: CautiousClassifier().fit(X, Y).predict(sparse.csr_array(X)), "toarray"),
        (lambda: CautiousClassifier().fit(X[:3], pd.array(["a", pd.NA, "b"])), "row 1 is missing"),
        (lambda: CautiousClassifier().fit(X[:3], ["a", "b", np.nan]), "row 2 is missing"),
        (lambda: CautiousClassifier().fit(X * np.nan, Y), "NaN"),
        (lambda: CautiousClassifier().fit(X * np.nan, Mass.from_labels(Y)), "NaN"),
        (lambda: CautiousClassifier().fit(X, X[:, 0]), "continuous"),
        (lambda: CautiousClassifier(KNeighborsClassifier(10)).fit(X[:10], Y[:10]), "four fifths.*n_neighbors"),
        (lambda: CautiousClassifier(random_state="a").fit(X, Y), "seed"),
        (lambda: MODEL.predict_set(IRIS.X.iloc[:, ::-1]), "same order"),
        (lambda: MODEL.score_samples(IRIS.X.iloc[:, :2]), "missing"),
        (lambda: CautiousClassifier().fit(pd.DataFrame(X), Y).predict(pd.DataFrame(X)[[2, 1, 0]]), "same order"),
        (lambda: compare_novelty(IRIS.X, blur(IRIS.labels, 0.2)), "uncertain"),
        (lambda: compare_novelty(X[:3], pd.array(["a", pd.NA, "b"])), "missing"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("model", [CautiousClassifier(), EvidentialKNN()])
def test_an_unsorted_frame_is_sorted_as_scikit_learns_scores_assume(model):
    model.fit(IRIS.X, IRIS.labels.extend(["virginica", "setosa", "versicolor"]))
    assert model.classes_.tolist() == ["setosa", "versicolor", "virginica"]
    assert get_scorer("roc_auc_ovr")(model, IRIS.X, IRIS.y) > 0.99


@pytest.mark.parametrize("model", [CautiousClassifier(), EvidentialKNN()])
def test_a_series_is_matched_to_the_rows_by_its_index(model):
    ids = [f"flower {k}" for k in range(150)]
    table, species = IRIS.X.set_axis(ids), IRIS.y.set_axis(ids)
    shuffled = species.sample(frac=1, random_state=0)
    assert model.fit(table, shuffled).score(table, species) == model.score(table, shuffled) > 0.95
    with pytest.raises(InputError, match="by index or by position"):
        model.fit(IRIS.X, IRIS.y.sample(frac=1, random_state=0))


@pytest.mark.parametrize(
    ("evidence", "score"),
    [("neighbours", "distance"), ("tree", "isolation"), ("radius", "lof"), ("tree", "mahalanobis")],
)
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_no_answer_depends_on_the_unit(evidence, score, unit):
    flat = np.column_stack([X, np.full(len(X), 3.0)])
    points = np.column_stack([POINTS / 2, np.linspace(2, 4, len(POINTS))])
    plain, scaled = (
        CautiousClassifier(evidence, conformity=score, **within(4 * u, evidence)).fit(flat * u, Y) for u in (1, unit)
    )
    assert scaled.predict_proba(points * unit) == pytest.approx(plain.predict_proba(points))
    assert scaled.score_samples(points * unit) == pytest.approx(plain.score_samples(points), abs=1e-6)


def test_scale_free_methods_ignore_each_features_unit():
    units = np.array([1e-12, 1, 1e40])
    plain, scaled = (CautiousClassifier("tree").fit(X * u, Y).predict_proba(POINTS * u) for u in (1, units))
    assert scaled == pytest.approx(plain)
    for score in (SCORES["isolation"].estimator(0), SCORES["mahalanobis"].estimator()):
        plain, scaled = (score.fit(X * u, Y).score_samples(POINTS * u) for u in (1, units))
        assert scaled == pytest.approx(plain)


def test_your_own_score_sees_your_units():
    plain, scaled = (
        CautiousClassifier(conformity=KernelDensity(bandwidth=2.0 * u), calibration="score")
        .fit(X * u, Y)
        .score_samples(X * u)
        < 1
        for u in (1, 1000)
    )
    assert np.array_equal(plain, scaled)


def test_a_nested_score_is_seeded_and_left_untouched():
    score = make_pipeline(StandardScaler(), make_pipeline(IsolationForest(n_estimators=5)))
    first, again, other = (
        CautiousClassifier(conformity=score, random_state=seed).fit(X, Y).score_samples(POINTS) for seed in (0, 0, 1)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert score[-1][-1].random_state is None


@given(
    st.sampled_from(["neighbours", "tree", "radius"]),
    st.sampled_from([[(0,)], [(), (0,)], [(0,), (1,)], [(0,), (1,), (2,), (0, 1), (1, 2), (0, 1, 2), ()]]),
    st.sampled_from([0.5, 2]),
)
def test_answers_from_bounds_are_those_of_the_whole_mass(evidence, sets, s):
    frame = range(1 + max(max(classes, default=0) for classes in sets))
    sets = list(dict.fromkeys([(0,), *sets]))
    labels = Mass(frame, sets, np.random.default_rng(0).dirichlet(np.full(len(sets), 0.5), len(X)))
    model = CautiousClassifier(evidence, s=s, refine=False, **within(5, evidence)).fit(X, labels)
    reading = assess(model, POINTS)
    assert model.predict_proba(POINTS) == pytest.approx(reading.mass.pignistic())
    assert np.allclose(reading.bounds.intervals(), reading.mass.intervals())
    for operator in OPERATORS:
        for rule in DECISION_RULES:
            model.set_params(operator=operator, rule=rule)
            expected = DECISION_RULES[rule](model.predict_mass(POINTS), model.score_samples(POINTS))
            assert np.array_equal(model.predict_set(POINTS), expected)


@pytest.mark.parametrize("radius", [1, 12], ids=["sparse", "crowded"])
def test_a_radius_counts_the_samples_within_it(radius):
    counts = (cdist(POINTS / 2, X) <= radius) @ np.eye(3)[Y]
    model = CautiousClassifier("radius", radius=radius).fit(X, Y)
    assert model.predict_proba(POINTS / 2) == pytest.approx(idm(counts).pignistic())


@pytest.mark.parametrize("evidence", ["tree", "radius"])
def test_set_labels_on_many_classes_take_little_memory(evidence):
    points, labels = set_labels(6000)
    model = CautiousClassifier(evidence, refine=False, calibration="score", **within(2, evidence)).fit(points, labels)
    tracemalloc.start()
    try:
        sets = model.predict_set(points)
        with pytest.raises(InputError, match="more than 5,000,000 masses"):
            model.predict_mass(points)
        assert tracemalloc.get_traced_memory()[1] < 300e6
    finally:
        tracemalloc.stop()
    assert np.array_equal(sets[-20:], DECISION_RULES["dominance"](model.predict_mass(points[-20:]), 1))
    assert model.predict_proba(points[:100]) == pytest.approx(assess(model, points[:100]).mass.pignistic())


@pytest.mark.parametrize(
    "work", [lambda: CautiousClassifier().fit(X, Y), lambda: compare_novelty(X, Y), lambda: check_properties(cf1)]
)
def test_long_work_can_be_stopped_part_way(work):
    allowed = [1, 2, 3]
    with interruptible(allowed.pop), pytest.raises(IndexError, match="pop from empty"):
        work()


@pytest.mark.parametrize("classifier", [CautiousClassifier, EvidentialKNN])
def test_a_refused_fit_does_not_leave_the_old_model_under_the_new_names(classifier):
    model = classifier().fit(IRIS.X, IRIS.y)
    with pytest.raises(InputError, match="Mismatched lengths"):
        model.fit(IRIS.X, ["p", "q", "r"])
    with pytest.raises(NotFittedError):
        model.predict(IRIS.X)
