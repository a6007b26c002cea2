"""Any classifier as the evidence, and labels that are refined within ``fit``."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier, StackingClassifier, VotingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core import CautiousClassifier, EvidentialKNN, InputError, Mass, load_dataset, refine_labels
from core.classifiers.cautious import assess
from core.rich_labels import blur

IRIS = load_dataset("iris")
X, Y = IRIS.X, np.asarray(IRIS.y)
VAGUE = blur(IRIS.labels, 0.6)
LINE = np.arange(8.0)[:, None]


def probabilities(model, points):
    """The evidence's own, which the beliefs are proportional to."""
    bel = assess(model, points).mass.intervals()[0]
    return bel / bel.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("operator", ["cf1", "cf2", "cf3"])
def test_the_operators_revise_the_idm_of_k_times_the_probabilities(operator):
    own = make_pipeline(StandardScaler(), LogisticRegression())
    model = CautiousClassifier(own, n_neighbors=10, operator=operator).fit(X, Y)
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
    search = GridSearchCV(CautiousClassifier(DecisionTreeClassifier()), {"evidence__max_depth": [1, 3]}, cv=2)
    assert search.fit(X, Y).best_params_ == {"evidence__max_depth": 3}


def test_it_sees_the_columns_values_and_classes_as_they_were_given():
    table = X.assign(batch=np.resize([0.1, 0.7, 1e9], len(X))).set_axis(np.linspace(9, 0, len(X)))
    columns = make_column_transformer((OneHotEncoder(), ["batch"]), (StandardScaler(), list(X.columns[:2])))
    own = make_pipeline(columns, LogisticRegression(class_weight={"virginica": 9}))
    model = CautiousClassifier(own, calibration="decision").fit(table, pd.Series(Y, table.index))
    assert probabilities(model, table) == pytest.approx(own.fit(table, Y).predict_proba(table))


def test_a_rich_label_is_a_weighted_row_for_each_class_that_it_names():
    masses = {("a",): [1, 0.4, 0, 0], ("c",): [0, 0, 0, 1], ("a", "b"): [0, 0.6, 0, 0], ("a", "b", "c"): [0, 0, 1, 0]}
    model = CautiousClassifier(make_pipeline(make_pipeline(LogisticRegression())), refine=False)
    model.fit(LINE[:4], Mass.from_dict({**masses, ("b",): [0] * 4}, list("abc")))
    by_hand = LogisticRegression().fit(LINE[[0, 1, 1, 3]], list("aabc"), sample_weight=[1, 0.7, 0.3, 1])
    assert probabilities(model, LINE) == pytest.approx(by_hand.predict_proba(LINE))


def test_without_sample_weight_it_learns_the_likeliest_class_and_says_so():
    labels = Mass.from_dict({("a",): [0.6, 0, 0.1], ("b",): [0.4, 0, 0.2], ("a", "b"): [0, 1, 0.7]}, list("ab"))
    with pytest.warns(UserWarning, match="likeliest class"):
        model = CautiousClassifier(make_pipeline(KNeighborsClassifier(1))).fit([[0], [1.9], [2]], labels)
    assert probabilities(model, [[0], [1.9]]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(("seen", "expected"), [("ccccaaaa", [0, 0, 1]), ("cccccccc", [0, 0, 1])])
def test_a_class_that_it_never_saw_has_no_probability(seen, expected):
    model = CautiousClassifier(KNeighborsClassifier(1)).fit(LINE, Mass.from_labels(list(seen), list("cba")))
    assert probabilities(model, [[0]]).tolist() == [expected]


def test_labels_that_say_nothing_keep_every_class():
    model = CautiousClassifier("logistic").fit(LINE, Mass.from_dict({("a", "b"): [1] * 8}, list("ab")))
    assert model.predict_set([[3]]).tolist() == [[True, True, False]]


@pytest.mark.parametrize(("own", "cause"), [(SVC(), "predict_proba"), (LogisticRegression, "instance")])
def test_what_gives_no_probabilities_is_refused(own, cause):
    with pytest.raises(InputError, match=cause):
        CautiousClassifier(own).fit(X, Y)


@pytest.mark.parametrize("model", [CautiousClassifier(), CautiousClassifier("logistic"), EvidentialKNN()])
def test_each_fold_refines_its_own_training_labels_and_no_others(model):
    folds = list(KFold(2, shuffle=True, random_state=0).split(X))
    points = X.to_numpy()
    for train, test in folds:
        refining = clone(model).set_params(refine=True).fit(points[train], VAGUE[train])
        by_hand = clone(model).set_params(refine=False).fit(points[train], refine_labels(points[train], VAGUE[train]))
        leaky = clone(model).set_params(refine=False).fit(points[train], refine_labels(points, VAGUE)[train])
        found = refining.predict_proba(points[test])
        assert found == pytest.approx(by_hand.predict_proba(points[test]))
        assert found != pytest.approx(leaky.predict_proba(points[test]))
        assert found[:1] == pytest.approx(refining.predict_proba(points[test[:1]]))


def test_refining_leaves_hard_labels_alone_and_takes_only_a_flag():
    plain, refining = (cross_val_predict(CautiousClassifier(refine=flag), X, Y, cv=2) for flag in (False, True))
    assert plain.tolist() == refining.tolist()
    with pytest.raises(InputError, match="True or False"):
        EvidentialKNN(refine="no").fit(X, Y)


def half_on_a_pair(seed):
    other = (pd.factorize(Y)[0] + np.random.default_rng(seed).integers(1, 3, len(Y))) % 3
    frame = IRIS.labels.frame
    return Mass.stack(
        Mass.from_dict({(own,): 0.5, (own, frame[k]): 0.5}, frame) for own, k in zip(Y, other, strict=True)
    )


class Subclass(RandomForestClassifier):
    pass


@pytest.mark.parametrize(
    "own",
    [
        CalibratedClassifierCV(RandomForestClassifier(5)),
        make_pipeline(StandardScaler(), CalibratedClassifierCV(DecisionTreeClassifier())),
        StackingClassifier([("tree", DecisionTreeClassifier()), ("bayes", GaussianNB())]),
        GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 3, None]}),
        VotingClassifier([("near", KNeighborsClassifier()), ("bayes", GaussianNB())], voting="soft"),
        Subclass(5),
    ],
    ids=lambda own: type(own).__name__,
)
def test_what_may_split_its_rows_learns_each_row_once(own):
    with pytest.warns(UserWarning, match="likeliest class"):
        model = CautiousClassifier(own, refine=False, calibration="score").fit(X[::2], half_on_a_pair(0)[::2])
    assert model.score(X[1::2], Y[1::2]) > 0.9


@pytest.mark.filterwarnings("error")
def test_a_vote_learns_rich_labels_as_its_members_do():
    vote = VotingClassifier([("bayes", GaussianNB())], voting="soft")
    voted, alone = (CautiousClassifier(own, refine=False).fit(X, half_on_a_pair(0)) for own in (vote, GaussianNB()))
    assert voted.predict_proba(X) == pytest.approx(alone.predict_proba(X))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("wrap", [lambda frozen: frozen, make_pipeline])
def test_a_frozen_classifier_keeps_what_it_knows(wrap):
    own = KNeighborsClassifier().fit(X[::2], Y[::2])
    for labels in (Y, half_on_a_pair(0), IRIS.labels.discount(1)):
        model = CautiousClassifier(wrap(FrozenEstimator(own))).fit(X, labels)
        assert probabilities(model, X) == pytest.approx(own.predict_proba(X))
    with pytest.raises(InputError, match="knows the classes"):
        CautiousClassifier(wrap(FrozenEstimator(own))).fit(X, pd.factorize(Y)[0])


def test_the_folds_and_the_grid_of_a_search_are_seeded():
    grid = {"model": [RandomForestClassifier(2)], "model__max_depth": [2, 3, 4]}
    search = GridSearchCV(Pipeline([("model", GaussianNB())]), grid, cv=KFold(2, shuffle=True))
    first, second = (CautiousClassifier(search, calibration="score").fit(X, Y).predict_proba(X) for _ in range(2))
    assert first.tolist() == second.tolist()
    assert search.cv.random_state is None and grid["model"][0].random_state is None


@pytest.mark.parametrize("evidence", ["forest", "logistic"])
def test_the_units_of_the_features_change_nothing(evidence):
    def predicted(unit):
        return CautiousClassifier(evidence, calibration="score").fit(X[::2] * unit, Y[::2]).predict(X[1::2] * unit)

    usual = predicted(1)
    assert (usual == Y[1::2]).mean() > 0.9
    for unit in (1e-8, 1e50):
        assert (predicted(unit) == usual).mean() > 0.98
