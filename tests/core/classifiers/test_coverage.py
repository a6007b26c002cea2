import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import AutoScaler, CautiousClassifier, EvidentialKNN, InputError, Mass, predict_set, set_scorer, with_coverage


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
    vague, sure = CautiousClassifier(refine=False).fit(X, Mass.from_labels(y).discount(0.7)), EvidentialKNN().fit(X, y)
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


@pytest.mark.parametrize(
    "model", [CautiousClassifier(), make_pipeline(StandardScaler(), PCA(), EvidentialKNN())], ids=["alone", "pipeline"]
)
@pytest.mark.parametrize("rows", [range(100), range(9), range(88, 138)], ids=["all", "few", "some"])
def test_rows_that_the_model_learnt_from_are_refused(model, rows):
    X, y = blobs(150, 0)
    with pytest.raises(InputError, match=f"{sum(row < 100 for row in rows)} of these {len(rows)} rows"):
        with_coverage(clone(model).fit(X[:100], y[:100]), X[rows], y[rows])


def test_ids_reveal_a_single_learnt_row_and_do_not_accuse_another_table():
    X, y = blobs(150, 0)
    table = pd.DataFrame(X, columns=["u", "v"])
    model = make_pipeline(AutoScaler(), CautiousClassifier()).fit(table[:100], y[:100])
    with pytest.raises(InputError, match="1 of these 51 rows"):
        with_coverage(model, table[99:], y[99:])
    with_coverage(model, table[100:], y[100:])
    with_coverage(model, table[100:].reset_index(drop=True), y[100:])


@pytest.mark.parametrize("n_columns", [2, 4, 6, None])
def test_rows_that_repeat_by_nature_are_not_taken_for_learnt_ones(n_columns):
    for seed in range(10):
        random = np.random.default_rng(seed)
        X, y = load_iris(return_X_y=True)
        if n_columns:
            X = random.integers(3, size=(len(y), n_columns))
        train, held = np.split(random.permutation(len(y)), [100])
        model = EvidentialKNN().fit(X[train], y[train])
        assert set_scorer("coverage")(with_coverage(model, X[held], y[held]), X[held], y[held]) >= 0.9
        with pytest.raises(InputError, match="learnt from"):
            with_coverage(model, X[train], y[train])


@pytest.mark.parametrize("gap", ["?", "", " NA", "-"])
def test_a_missing_true_class_is_refused_unless_the_model_has_that_class(gap):
    (X, y), (held, truth) = blobs(100, 0), blobs(50, 1)
    names = np.array(["a", "b", "c", gap])
    with_coverage(EvidentialKNN().fit(X, names[y]), held, names[truth])
    with pytest.raises(InputError, match="missing class"):
        with_coverage(EvidentialKNN().fit(X[y < 3], names[y[y < 3]]), held, names[truth])


def test_the_true_classes_follow_the_index_of_the_rows():
    model, (X, y) = make_pipeline(StandardScaler(), EvidentialKNN()).fit(*blobs(100, 0)), blobs(50, 1)
    table, mixed = pd.DataFrame(X, range(100, 150)), pd.Series(y, range(100, 150))[::-1]
    assert (with_coverage(model, table, mixed).predict_set(X) == with_coverage(model, X, y).predict_set(X)).all()


def with_a_rare_class(n, seed):
    random = np.random.default_rng(seed)
    y = random.choice(3, n, p=[0.465, 0.465, 0.07])
    return random.normal(size=(n, 2)) + np.array([[-1.5, 0], [1.5, 0], [0, 1.5]])[y], np.array(["a", "b", "rare"])[y]


@pytest.mark.parametrize("model", [CautiousClassifier(), EvidentialKNN()], ids=repr)
def test_by_class_covers_a_rare_class_too(model):
    model, (X, y) = clone(model).fit(*with_a_rare_class(500, 0)), with_a_rare_class(6000, 1)
    plain, each = (with_coverage(model, *with_a_rare_class(4000, 2), by_class=flag) for flag in (False, True))
    assert plain.predict_set(X[y == "rare"])[:, 2].mean() < 0.7
    sets = each.predict_set(X)
    assert [sets[y == name, k].mean() for k, name in enumerate(model.classes_)] == pytest.approx([0.9] * 3, abs=0.05)
    assert (sets[:, -1] == model.predict_set(X)[:, -1]).all()


def test_by_class_names_the_class_with_too_few_rows():
    model, (X, y) = EvidentialKNN().fit(*with_a_rare_class(500, 0)), with_a_rare_class(60, 1)
    with pytest.raises(InputError, match=f"at least 9 .* 'rare' has {(y == 'rare').sum()}"):
        with_coverage(model, X, y, by_class=True)
    with pytest.raises(InputError, match=r"'rare' has 0, UNKNOWN has \d"):
        with_coverage(model, X, np.where(y == "rare", "new", y), by_class=True)


def test_by_class_keeps_a_rare_class_out_of_sets_far_from_it():
    X, y = with_a_rare_class(500, 0)
    learnt = (y != "rare") | (np.cumsum(y == "rare") <= 2)  # so most rows have no neighbour of that class
    held, truth = with_a_rare_class(3000, 2)
    covering = with_coverage(CautiousClassifier().fit(X[learnt], y[learnt]), held, truth, by_class=True)
    has_rare = covering.predict_set(held)[:, 2]
    assert has_rare[truth == "rare"].mean() == pytest.approx(0.9, abs=0.01)
    assert has_rare.mean() < 0.9
