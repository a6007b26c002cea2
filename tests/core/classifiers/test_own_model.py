"""Any classifier as the evidence, and labels that are refined within ``fit``."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from core import CautiousClassifier, EvidentialKNN, InputError, Mass, load_dataset, refine_labels
from core.rich_labels import blur

IRIS = load_dataset("iris")
X, Y = IRIS.X, np.asarray(IRIS.y)
VAGUE = blur(IRIS.labels, 0.6)
LINE = np.arange(8.0)[:, None]


def probabilities(model, points):
    """The evidence's own, from the masses of a model with s = 0."""
    return model.set_params(s=0).predict_proba(points)


@pytest.mark.parametrize("calibration", ["score", "decision"])
@pytest.mark.parametrize("operator", ["cf1", "cf2", "cf3"])
@pytest.mark.filterwarnings("ignore:Cf1 with")
def test_the_operators_revise_the_idm_of_k_times_the_probabilities(operator, calibration):
    own = make_pipeline(StandardScaler(), LogisticRegression())
    model = CautiousClassifier(own, n_neighbors=10, operator=operator, calibration=calibration).fit(X, Y)
    assert not hasattr(own[-1], "coef_")
    expected = model.score_samples(X)[:, None] * 10 * own.fit(X, Y).predict_proba(X) / 12
    assert model.predict_mass(X).intervals()[0][:, :3] == pytest.approx(expected)
    far = X.iloc[[-1]] * 50
    assert own.predict_proba(far).max() > 0.999
    kept = {"cf1": [1, 1, 1, 0], "cf2": [0, 0, 0, 1], "cf3": [1, 1, 1, 1]}
    assert model.predict_set(far)[0].tolist() == kept[operator]


def test_it_is_seeded_unless_it_has_a_seed():
    def fitted(own_seed, seed):
        own = make_pipeline(RandomForestClassifier(3, random_state=own_seed))
        return CautiousClassifier(own, random_state=seed).fit(X, Y).predict_proba(X).tolist()

    assert fitted(None, 0) == fitted(None, 0) != fitted(None, 1)
    assert fitted(5, 0) == fitted(5, 1)


def test_a_search_reaches_its_parameters():
    search = GridSearchCV(CautiousClassifier(LogisticRegression(max_iter=500)), {"evidence__C": [1e-6, 10]}, cv=2)
    assert search.fit(X, Y).best_params_ == {"evidence__C": 10}


def test_it_sees_the_columns_values_and_classes_as_they_were_given():
    table = X.assign(batch=np.resize([0.1, 0.7, 1e9], len(X))).set_axis(np.linspace(9, 0, len(X)))
    columns = make_column_transformer((OneHotEncoder(), ["batch"]), (StandardScaler(), list(X.columns[:2])))
    own = make_pipeline(columns, LogisticRegression(class_weight={"virginica": 9}))
    model = CautiousClassifier(own, calibration="decision").fit(table, pd.Series(Y, table.index))
    assert probabilities(model, table) == pytest.approx(own.fit(table, Y).predict_proba(table))


@pytest.mark.filterwarnings("ignore:No training label")
def test_a_rich_label_is_a_weighted_row_for_each_class_that_it_names():
    masses = {("a",): [1, 0.4, 0, 0], ("c",): [0, 0, 0, 1], ("a", "b"): [0, 0.6, 0, 0], ("a", "b", "c"): [0, 0, 1, 0]}
    model = CautiousClassifier(make_pipeline(make_pipeline(LogisticRegression())))
    model.fit(LINE[:4], Mass.from_dict({**masses, ("b",): [0] * 4}, list("abc")))
    by_hand = LogisticRegression().fit(LINE[[0, 1, 1, 3]], list("aabc"), sample_weight=[1, 0.7, 0.3, 1])
    assert probabilities(model, LINE) == pytest.approx(by_hand.predict_proba(LINE))


def test_without_sample_weight_it_learns_the_likeliest_class_and_says_so():
    labels = Mass.from_dict({("a",): [0.6, 0, 0.1], ("b",): [0.4, 0, 0.2], ("a", "b"): [0, 1, 0.7]}, list("ab"))
    with pytest.warns(UserWarning, match="takes no sample_weight"):
        model = CautiousClassifier(make_pipeline(KNeighborsClassifier(1))).fit([[0], [1.9], [2]], labels)
    assert probabilities(model, [[0], [1.9]]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.filterwarnings("ignore:No training label", "ignore:The labels' frame")
@pytest.mark.parametrize(("seen", "expected"), [("ccccaaaa", [1, 0, 0]), ("cccccccc", [1, 0, 0])])
def test_a_class_that_it_never_saw_has_no_probability(seen, expected):
    model = CautiousClassifier(KNeighborsClassifier(1)).fit(LINE, Mass.from_labels(list(seen), list("cba")))
    assert probabilities(model, [[0]]).tolist() == [expected]


@pytest.mark.filterwarnings("ignore:No training label")
def test_labels_that_say_nothing_keep_every_class():
    model = CautiousClassifier("logistic").fit(LINE, Mass.from_dict({("a", "b"): [1] * 8}, list("ab")))
    assert model.predict_set([[3]]).tolist() == [[True, True, False]]


@pytest.mark.parametrize(("own", "cause"), [(SVC(), "predict_proba"), (LogisticRegression, "instance")])
def test_what_gives_no_probabilities_is_refused(own, cause):
    with pytest.raises(InputError, match=cause):
        CautiousClassifier(own).fit(X, Y)


@pytest.mark.slow
@pytest.mark.parametrize("model", [CautiousClassifier(LogisticRegression(), refine=True), EvidentialKNN(refine=True)])
def test_the_estimator_checks_pass(model):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results = check_estimator(model, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize("model", [CautiousClassifier(), CautiousClassifier("logistic"), EvidentialKNN()])
def test_each_fold_refines_its_own_training_labels_and_no_others(model):
    folds = list(KFold(2, shuffle=True, random_state=0).split(X))
    points = X.to_numpy()
    for train, test in folds:
        refining = clone(model).set_params(refine=True).fit(points[train], VAGUE[train])
        by_hand = clone(model).fit(points[train], refine_labels(points[train], VAGUE[train], guarded=True))
        leaky = clone(model).fit(points[train], refine_labels(points, VAGUE, guarded=True)[train])
        found = refining.predict_proba(points[test])
        assert found == pytest.approx(by_hand.predict_proba(points[test]))
        assert found != pytest.approx(leaky.predict_proba(points[test]))
        assert found[:1] == pytest.approx(refining.predict_proba(points[test[:1]]))


def test_refining_leaves_hard_labels_alone_and_takes_only_a_flag():
    plain, refining = (cross_val_predict(CautiousClassifier(refine=flag), X, Y, cv=2) for flag in (False, True))
    assert plain.tolist() == refining.tolist()
    with pytest.raises(InputError, match="True or False"):
        EvidentialKNN(refine="no").fit(X, Y)
