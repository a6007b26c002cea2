import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import CautiousClassifier, EvidentialKNN, InputError, Mass, predict_set, set_scorer, with_coverage


def blobs(n, seed, apart=1.0):
    random = np.random.default_rng(seed)
    y = random.integers(4, size=n)
    return random.normal(size=(n, 2)) + apart * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])[y], y


@pytest.mark.parametrize("n_rows", [9, 39])
@pytest.mark.parametrize(
    "model", [CautiousClassifier(n_neighbors=3), CautiousClassifier("tree", max_depth=2), EvidentialKNN()], ids=repr
)
@pytest.mark.slow
def test_the_mean_coverage_is_the_one_asked_for_even_where_scores_tie(model, n_rows):
    """With these N, (N + 1) · 0.9 is whole, so the theory gives 0.9 exactly. A rank one too low gives 0.8 or 0.875."""
    model, repeats = clone(model).fit(*blobs(200, 0)), 150
    X, y = blobs(repeats * (n_rows + 100), 1)
    found = [
        set_scorer("coverage")(with_coverage(model, X[rows[:n_rows]], y[rows[:n_rows]]), X[new], y[new])
        for rows in np.split(np.arange(len(X)), repeats)
        for new in [rows[n_rows:]]
    ]
    assert np.mean(found) == pytest.approx(0.9, abs=3 * np.std(found) / np.sqrt(repeats))


@pytest.mark.parametrize(("n_rows", "coverage", "held"), [(99, 0.9, 90), (100, 0.9, 91), (99, 0.95, 95)])
def test_the_cut_is_at_the_conformal_rank(n_rows, coverage, held):
    X, y = blobs(n_rows, 1)
    covering = with_coverage(CautiousClassifier().fit(*blobs(200, 0)), X, y, coverage)
    assert covering.predict_set(X)[np.arange(n_rows), y].sum() == held


def test_sets_shrink_and_grow_and_always_hold_the_prediction():
    (X, y), held_out, (new, _) = blobs(300, 0), blobs(200, 1), blobs(200, 2)
    vague, sure = CautiousClassifier().fit(X, Mass.from_labels(y).discount(0.7)), EvidentialKNN().fit(X, y)
    assert with_coverage(vague, *held_out).predict_set(new).sum() < 0.6 * vague.predict_set(new).sum()
    low, middle, high = (with_coverage(sure, *held_out, share).predict_set(new) for share in (0.1, 0.9, 0.99))
    assert middle.sum() > sure.predict_set(new).sum()
    assert (low <= middle).all() and (middle <= high).all()
    assert (low == np.eye(5, dtype=bool)[sure.predict(new)]).all()


@pytest.mark.parametrize("coverage", [0.5, 0.99])
def test_unknown_stays_where_it_was(coverage):
    model, new = CautiousClassifier().fit(*blobs(200, 0)), 3 * blobs(100, 2)[0]
    unknown = model.predict_set(new)[:, -1]
    assert 0 < unknown.sum() < len(new)
    assert (with_coverage(model, *blobs(100, 1), coverage).predict_set(new)[:, -1] == unknown).all()


def test_a_class_that_the_model_never_saw_is_covered_by_unknown():
    X, y = blobs(300, 0)
    covering = with_coverage(EvidentialKNN().fit(X[y < 3], y[y < 3]), *blobs(500, 1))
    assert set_scorer("coverage")(covering, *blobs(2000, 2)) == pytest.approx(0.9, abs=0.04)


def test_it_works_through_wrappers_and_shares_nothing_with_the_original():
    (X, y), held_out, (new, _) = blobs(100, 0), blobs(50, 1), blobs(50, 2)
    pipeline = make_pipeline(StandardScaler(), CautiousClassifier()).fit(X, y)
    search = GridSearchCV(pipeline, {"cautiousclassifier__s": [2.0]}, cv=2).fit(X, y)
    own = predict_set(pipeline, new)
    covering = with_coverage(pipeline, *held_out)
    sets = covering.predict_set(new)
    assert (predict_set(pipeline, new) == own).all() and (sets != own).any()
    assert (covering.predict(new) == pipeline.predict(new)).all()
    for wrapped in (search, FrozenEstimator(pipeline), with_coverage(search, *held_out, 0.5)):
        assert (predict_set(with_coverage(wrapped, *held_out), new) == sets).all()
    pipeline.fit(X, y[::-1])
    for same in (covering, clone(covering).fit(X, y), pickle.loads(pickle.dumps(covering))):
        assert (predict_set(same, new) == sets).all()
    assert (covering.predict_set(new[7:8]) == sets[7]).all()
    assert "CautiousClassifier" in repr(covering)


@pytest.mark.parametrize(("coverage", "needed"), [(0.5, 1), (0.8, 4), (0.9, 9), (0.95, 19), (0.99, 99)])
def test_too_few_rows_are_told_how_many_are_needed(coverage, needed):
    model = EvidentialKNN().fit(*blobs(50, 0))
    with_coverage(model, *blobs(needed, 1), coverage)
    with pytest.raises(InputError, match=f"at least {needed} "):
        with_coverage(model, *blobs(needed - 1, 1), coverage)


def test_bad_input_is_refused():
    X, y = blobs(50, 0)
    model = EvidentialKNN().fit(X, y)
    for coverage in (0, 1, 90, np.nan, "0.9", None):
        with pytest.raises(InputError, match="between 0 and 1"):
            with_coverage(model, X, y, coverage)
    with pytest.raises(InputError, match="Mismatched"):
        with_coverage(model, X, y[1:])
    with pytest.raises(InputError, match="one true class a row"):
        with_coverage(model, X, Mass.from_labels(y).discount(0.5))
    with pytest.raises(InputError, match="no predict_set"):
        with_coverage(LogisticRegression().fit(X, y), X, y)
    with pytest.raises(NotFittedError):
        with_coverage(EvidentialKNN(), X, y)
