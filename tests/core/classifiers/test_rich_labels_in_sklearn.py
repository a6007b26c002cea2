"""A Mass batch goes wherever scikit-learn takes labels."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import load_iris, load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core import (
    CautiousClassifier,
    EvidentialKNN,
    InputError,
    Mass,
    cf1,
    cf2,
    idm,
    interval_dominance,
    load_dataset,
    mdrl,
    predict_set,
    set_scorer,
    set_scores,
)

X, Y = load_iris(return_X_y=True)
HARD = Mass.from_labels(Y)
RICH = HARD.discount(np.linspace(0, 0.6, len(Y)))
FOLDS = list(StratifiedKFold(3, shuffle=True, random_state=0).split(X, Y))


def model():
    return make_pipeline(StandardScaler(), CautiousClassifier())


def test_a_split_gives_batches_of_the_same_rows():
    _, rows, _, labels = train_test_split(np.arange(len(Y)), RICH, stratify=Y, random_state=0)
    np.testing.assert_array_equal(labels.values, RICH.values[rows])


@pytest.mark.parametrize("scoring", [None, set_scorer("u65")])
def test_certain_masses_score_as_their_classes(scoring):
    expected = cross_val_score(model(), X, Y, cv=FOLDS, scoring=scoring)
    assert cross_val_score(model(), X, HARD, cv=FOLDS, scoring=scoring) == pytest.approx(expected)


@pytest.mark.parametrize("load", [load_iris, load_wine])
def test_a_plain_number_of_folds_is_stratified(load):
    features, classes = load(return_X_y=True)
    found = cross_val_score(model(), features, Mass.from_labels(classes), cv=3)
    assert found == pytest.approx(cross_val_score(model(), features, classes, cv=3))
    assert found.mean() > 0.93


def test_splitters_see_the_likeliest_classes_and_the_model_still_gets_masses():
    for splitter in (StratifiedKFold(3), StratifiedShuffleSplit(2, random_state=0)):
        assert [b.tolist() for _, b in splitter.split(X, RICH)] == [b.tolist() for _, b in splitter.split(X, Y)]
    _, rows, _, labels = train_test_split(np.arange(len(Y)), RICH, stratify=RICH, test_size=30, random_state=0)
    assert np.bincount(Y[rows]).tolist() == [10, 10, 10]
    assert labels.isclose(RICH[rows]).all()
    search = GridSearchCV(EvidentialKNN(), {"n_neighbors": [5]}, cv=3).fit(X, RICH)
    by_hand = [EvidentialKNN(5).fit(X[a], RICH[a]).score(X[b], RICH[b]) for a, b in StratifiedKFold(3).split(X, Y)]
    assert search.best_score_ == pytest.approx(np.mean(by_hand))


@pytest.mark.parametrize(
    "plain", [LogisticRegression(), RandomForestClassifier(), KNeighborsClassifier(), GaussianNB(), SVC()]
)
def test_no_plain_classifier_hardens_a_mass(plain):
    with pytest.raises(ValueError, match=r"hard labels|Unknown label type"):
        plain.fit(X, RICH)
    with pytest.raises(ValueError, match=r"hard labels|Unknown label type"):
        cross_val_score(plain, X, RICH, cv=3, error_score="raise")


@pytest.mark.parametrize("scoring", ["accuracy", "f1_macro", "neg_log_loss", "roc_auc_ovr"])
def test_no_plain_score_hardens_a_mass(scoring):
    with pytest.raises(ValueError, match=r"hard labels|unknown|Unknown"):
        cross_val_score(EvidentialKNN(), X, RICH, cv=3, scoring=scoring, error_score="raise")


def test_labels_and_weights_follow_the_index_of_the_rows():
    ids = [f"flower {k}" for k in range(len(Y))]
    table, y, weights = pd.DataFrame(X, ids), pd.Series(Y, ids), pd.Series(np.arange(len(Y)), ids)
    mixed_y, mixed_weights = y.sample(frac=1, random_state=0), weights[::-1]
    fitted, scorer = EvidentialKNN().fit(table, mixed_y), set_scorer("u65")
    assert fitted.score(table, mixed_y, mixed_weights) == fitted.score(X, Y, weights.to_numpy()) > 0.9
    scaled = model().fit(table, y)
    expected = scorer(scaled, table, Y, weights.to_numpy())
    assert scorer(scaled, table, mixed_y, mixed_weights) == pytest.approx(expected)
    sets = predict_set(scaled, table)
    for labels, given in ((mixed_y, pd.DataFrame(sets, ids)), (y, sets)):
        assert set_scores(labels, given, [0, 1, 2], sample_weight=mixed_weights).u65 == pytest.approx(expected)
    with pytest.raises(InputError, match="before any split"):
        cross_val_score(EvidentialKNN(), table, mixed_y, cv=3, error_score="raise")


@pytest.mark.slow
def test_workers_predict_as_a_loop_does():
    predicted = cross_val_predict(model(), X, RICH, cv=FOLDS, n_jobs=2)
    for train, test in FOLDS:
        assert predicted[test].tolist() == model().fit(X[train], RICH[train]).predict(X[test]).tolist()


def test_sets_come_through_nested_pipelines_and_searches():
    inner = make_pipeline("passthrough", make_pipeline(CautiousClassifier()))
    search = GridSearchCV(inner, {"pipeline__cautiousclassifier__s": [1, 2]}, cv=FOLDS, scoring=set_scorer("u65"))
    with pytest.raises(NotFittedError):
        predict_set(search, X)
    outer = make_pipeline(StandardScaler(), search).fit(X, RICH)
    scaled = StandardScaler().fit_transform(X)
    direct = CautiousClassifier(s=next(iter(search.best_params_.values()))).fit(scaled, RICH)
    np.testing.assert_array_equal(predict_set(outer, X), direct.predict_set(scaled))
    with pytest.raises(InputError, match="refit=True"):
        predict_set(clone(search).set_params(refit=False).fit(X, RICH), X)


@pytest.mark.parametrize("form", [list, np.asarray, lambda batch: pd.Series(list(batch))])
def test_single_masses_count_as_their_batch(form):
    pd.testing.assert_series_equal(mdrl(X, form(RICH)), mdrl(X, RICH))
    assert model().fit(X, form(RICH)).score(X, form(RICH)) == pytest.approx(model().fit(X, RICH).score(X, RICH))


def test_masses_mixed_with_classes_are_refused():
    with pytest.raises(InputError, match="one single mass a row"):
        mdrl(X[:2], [RICH[0], 1])


def test_a_mass_is_still_no_array_of_numbers():
    for m in (RICH, RICH[0]):
        with pytest.raises(InputError, match="must be numbers"):
            RICH.discount(m)
    assert np.array([RICH[0], RICH[1]])[1].frame == RICH.frame


def test_score_is_the_pignistic_probability_of_the_prediction():
    fitted = CautiousClassifier(n_neighbors=2).fit([[0], [1], [10], [11]], list("aabb"))
    labels = Mass(["b", "a"], [["a"], ["a", "b"]], [[0.6, 0.4], [0.2, 0.8]])
    assert fitted.score([[0], [10]], labels) == pytest.approx((0.8 + 0.4) / 2)
    assert fitted.score([[0], [10]], labels, sample_weight=[3, 1]) == pytest.approx(0.7)


def test_set_scores_are_those_of_classes_drawn_from_the_labels():
    labels = Mass(["a", "b", "new"], [["a"], ["a", "b"], ["b", "new"]], [[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]])
    drawn = ["a", "a", "a", "b", "a", "b", "b", "new", "b", "b", "new", "new"]
    sets = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1]])
    expected = set_scores(drawn, np.repeat(sets, 4, axis=0), ["a", "b"])
    pd.testing.assert_series_equal(set_scores(labels, sets, ["a", "b"]), expected)


@pytest.mark.parametrize("n_classes", [3, 200])
def test_stack_keeps_every_row(n_classes):
    batch = Mass.from_labels(np.arange(n_classes)).discount(0.25)
    reordered = batch[1].extend(batch.frame[::-1])
    stacked = Mass.stack([batch, batch[:0], reordered, *batch[:2]])
    np.testing.assert_allclose(stacked.pignistic(), batch[[*range(n_classes), 1, 0, 1]].pignistic())


@pytest.mark.parametrize("masses", [[], RICH, [RICH, 1], [RICH, Mass.from_labels(["a"])], 3])
def test_stack_refuses_what_is_no_list_of_masses_on_one_frame(masses):
    with pytest.raises(InputError):
        Mass.stack(masses)


@pytest.mark.filterwarnings("error")
def test_a_model_fitted_by_another_version_warns_as_it_opens(monkeypatch):
    stored = pickle.dumps(EvidentialKNN().fit(X, Y))
    pickle.loads(stored)
    monkeypatch.setattr("core.classifiers.estimator.__version__", "99")
    with pytest.warns(UserWarning, match="Fit it again"):
        pickle.loads(stored)


def test_cross_validated_probabilities_are_refused_with_the_remedy():
    with pytest.raises(InputError, match="loop over the folds"):
        cross_val_predict(model(), X, RICH, cv=FOLDS, method="predict_proba")


def test_sets_come_through_a_frozen_pipeline():
    fitted = model().fit(X, Y)
    for frozen in (FrozenEstimator(fitted), make_pipeline(FrozenEstimator(fitted))):
        np.testing.assert_array_equal(predict_set(frozen, X), predict_set(fitted, X))


def test_a_weight_counts_as_copies_of_its_row():
    truth, sets, weights = (
        ["a", "b", "new", "new"],
        np.array([[1, 0, 1], [1, 0, 0], [0, 0, 1], [1, 1, 0]]),
        [3, 1, 2, 5],
    )
    copied = set_scores(np.repeat(truth, weights), np.repeat(sets, weights, axis=0), ["a", "b"])
    pd.testing.assert_series_equal(set_scores(truth, sets, ["a", "b"], sample_weight=weights), copied)


def test_weights_are_routed_to_a_scorer_that_asks_for_them():
    weights, scorer = (Y == 1).astype(float), set_scorer("u65")
    expected = [scorer(EvidentialKNN().fit(X[a], Y[a]), X[b][Y[b] == 1], Y[b][Y[b] == 1]) for a, b in FOLDS]
    options = {"cv": FOLDS, "scoring": scorer, "params": {"sample_weight": weights}}
    with config_context(enable_metadata_routing=True):
        with pytest.raises(ValueError, match="not explicitly set"):
            cross_val_score(EvidentialKNN(), X, Y, **options)
        scorer.set_score_request(sample_weight=True)
        assert cross_val_score(EvidentialKNN(), X, Y, **options) == pytest.approx(expected)


def test_the_sets_of_interval_dominance_are_scored_with_or_without_unknown():
    m = idm([[9, 0], [1, 1]], frame=["a", "b"])
    closed = set_scores(["a", "b"], interval_dominance(cf1(m, 1)), m.frame)
    assert closed[["u65", "size", "false_alarm"]].tolist() == pytest.approx([0.825, 1.5, 0])
    opened = cf2(m, 0)
    assert set_scores(["a", "new"], interval_dominance(opened), opened.frame).detection == 1


def test_an_unstratified_fold_of_single_masses_is_refused_and_not_scored():
    data = load_dataset("iris")
    with pytest.raises(InputError, match=r"favours 'setosa'.*Mass\.stack"):
        cross_val_score(CautiousClassifier(), data.X, list(data.labels), cv=3, error_score="raise")
