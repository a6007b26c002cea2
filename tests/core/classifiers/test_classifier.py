import pickle

import numpy as np
import pytest
from sklearn.covariance import EllipticEnvelope
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator, parametrize_with_checks

from core import UNKNOWN, CautiousClassifier, Mass, idm, jousselme, load_dataset, set_scorer, set_scores
from core.atypicality.scores import SCORES
from core.data.scaling import standardise
from core.rich_labels.noise import blur

IRIS = load_dataset("iris")
X, Y = make_blobs(300, 3, centers=3, cluster_std=3, random_state=0)
POINTS = np.random.default_rng(0).uniform(-8, 8, (200, 3))
FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)


@parametrize_with_checks([CautiousClassifier()])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [
        CautiousClassifier("tree", conformity="mahalanobis"),
        CautiousClassifier("radius", conformity="lof"),
        CautiousClassifier("eknn", conformity="ensemble"),
        CautiousClassifier(LogisticRegression()),
    ],
    ids=repr,
)
def test_other_evidence_and_scores_pass_them_too(model):
    check_estimator(model, on_skip=None)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (CautiousClassifier(s=0), KNeighborsClassifier(7)),
        (CautiousClassifier("tree", s=0), DecisionTreeClassifier(max_depth=3, random_state=0)),
    ],
)
def test_without_caution_it_is_scikit_learns_classifier(ours, theirs):
    assert ours.fit(X, Y).predict_proba(POINTS) == pytest.approx(theirs.fit(X, Y).predict_proba(POINTS))


def test_it_tunes_in_a_pipeline_on_a_dataframe_with_string_labels():
    pipeline = make_pipeline(StandardScaler(), CautiousClassifier())
    grid = {"cautiousclassifier__s": [1, 50]}
    search = GridSearchCV(pipeline, grid, scoring=set_scorer("u65"), cv=FOLDS).fit(IRIS.X, IRIS.y)
    assert search.best_params_ == {"cautiousclassifier__s": 1}
    assert search.cv_results_["mean_test_score"][1] == pytest.approx(1.6 / 3 - 0.6 / 9, abs=0.02)  # all three classes
    assert pickle.loads(pickle.dumps(set_scorer("neg_size")))(search, IRIS.X, IRIS.y) <= -1
    assert search.best_estimator_[-1].predict_mass(np.zeros((1, 4))).frame == (*sorted(set(IRIS.y)), UNKNOWN)
    assert (cross_val_predict(pipeline, IRIS.X, IRIS.y, cv=FOLDS) == IRIS.y).mean() > 0.9


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("name", ["glass", "post_operative"])
def test_few_ordinary_points_are_flagged_and_a_far_one_always_is(name, score):
    data, model = load_dataset(name), CautiousClassifier(conformity=score)
    scaled = standardise(data.X)
    assert -cross_val_score(model, scaled, data.y, cv=FOLDS, scoring=set_scorer("neg_false_alarm")).mean() <= 0.1
    far = np.vstack([np.eye(scaled.shape[1]) * 100, np.full(scaled.shape[1], -1e12)])
    assert model.fit(scaled, data.y).predict_set(far)[:, -1].all()


@pytest.mark.parametrize("score", [*SCORES, EllipticEnvelope()])
@pytest.mark.parametrize("share", [0.05, 0.3])
@pytest.mark.slow
def test_the_flagged_share_is_the_share_of_new_points_below_full_conformity(score, share):
    points, y = make_blobs(5000, 3, centers=3, random_state=1)
    model = CautiousClassifier(conformity=score, flag_share=share, calibration="score").fit(points[:1000], y[:1000])
    assert 0.5 * share < (model.score_samples(points[1000:]) < 1).mean() < share + 0.04


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize(
    ("points", "y"),
    [
        (np.ones((6, 2)), "aabbcc"),
        ([[0, 0]] * 40 + [[1, 0], [5, 0]], "a" * 41 + "b"),
        ([[0, 1], [2, 3]], "ab"),
        ([[1, 2]], "a"),
    ],
)
def test_duplicates_and_tiny_classes_give_finite_scores(score, points, y):
    model = CautiousClassifier(conformity=score).fit(points, list(y))
    on, near, far = model.score_samples([points[0], np.add(points[0], 0.3), [1e4, 1e4]])
    assert (on, far) == pytest.approx((1, 0), abs=1e-3)
    assert model.predict_set([points[0], [1e4, 1e4]])[:, -1].tolist() == [False, True]
    assert 0 <= near <= 1


def test_only_mahalanobis_sees_a_classes_own_dispersion():
    rng = np.random.default_rng(0)
    points = np.vstack([rng.normal(0, 0.05, (200, 2)), rng.normal(20, 2, (200, 2))])
    beside_the_tight_class = [[0.6, 0]]
    c = {s: CautiousClassifier(conformity=s).fit(points, np.arange(400) // 200) for s in ("distance", "mahalanobis")}
    assert c["mahalanobis"].score_samples(beside_the_tight_class) < 0.5 < c["distance"].score_samples([[0.6, 0]])


@pytest.mark.parametrize("evidence", ["neighbours", "tree", "radius"])
def test_hard_labels_as_masses_change_nothing_and_vague_ones_widen(evidence):
    hard = CautiousClassifier(evidence).fit(X, Y).predict_mass(POINTS)
    assert jousselme(CautiousClassifier(evidence).fit(X, Mass.from_labels(Y)).predict_mass(POINTS), hard).max() == 0
    vague = CautiousClassifier(evidence, refine=False).fit(X, blur(Mass.from_labels(Y), 0.6)).predict_mass(POINTS)
    assert np.subtract(*vague.intervals()).mean() < np.subtract(*hard.intervals()).mean()


def test_vague_labels_are_refined_into_useful_sets():
    vague = blur(IRIS.labels, 0.8)
    default, published = (CautiousClassifier(**given).fit(IRIS.X, vague) for given in ({}, {"refine": False}))
    assert (default.refined_, published.refined_) == (True, False)
    assert set_scorer("u65")(default, IRIS.X, IRIS.y) > 0.9 > set_scorer("u65")(published, IRIS.X, IRIS.y)


@pytest.mark.filterwarnings("error")
def test_labels_are_left_alone_if_they_are_hard_or_the_features_say_nothing():
    noise = np.random.default_rng(0).normal(size=IRIS.X.shape)
    for points, labels in [(IRIS.X, IRIS.y), (IRIS.X, IRIS.labels), (noise, blur(IRIS.labels, 0.5))]:
        assert not CautiousClassifier().fit(points, labels).refined_


def test_the_local_mass_sums_the_counted_labels():
    labels = Mass(["a", "b", "c"], [["a"], ["a", "b"], ["c"]], [[1, 0, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0, 1]])
    model = CautiousClassifier(n_neighbors=3, operator="cf1", calibration="score", refine=False).fit(
        [[0], [1], [2], [9]], labels
    )
    expected = Mass(labels.frame, [["a"], ["a", "b"], labels.frame], [1.5 / 5, 1.5 / 5, 2 / 5])
    assert jousselme(model.predict_mass([[1]]), expected) == pytest.approx(0, abs=1e-7)
    hard = model.fit([[0], [1], [2], [9]], list("aabc")).predict_mass([[1]])
    assert jousselme(hard, idm([2, 1, 0], frame=labels.frame)) == 0


def test_set_scores_by_hand():
    sets = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [1, 1, 1], [0, 1, 0], [0, 0, 0]]
    scores = set_scores(["a", "b", "a", "b", "new", "new", "other", "a"], sets, ["a", "b"])
    assert scores.to_dict() == pytest.approx(
        {
            "coverage": 5 / 8,
            "size": 11 / 8,
            "determinacy": 4 / 8,
            "u65": (2 + 2 * 0.65 + 7 / 15) / 8,
            "u80": (2 + 2 * 0.8 + 0.6) / 8,
            "detection": 2 / 3,
            "false_alarm": 1 / 5,
        }
    )
    assert np.isnan(set_scores(["a"], [[True, False]], ["a"]).detection)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: set_scores(["a"], [[True]], ["a", "b"]), "UNKNOWN last"),
        (lambda: set_scores([1], [[1, 0]], ["1"]), "only in its type"),
        (lambda: set_scores(["a"], [[0.7, 0.3]], ["a"]), "booleans"),
        (lambda: set_scorer("size"), "neg_size"),
        (lambda: set_scorer("u65")(KNeighborsClassifier(), X, Y), "no predict_set"),
        (lambda: CautiousClassifier(operator="cf4").fit(X, Y), "Unknown operator"),
        (lambda: CautiousClassifier(calibration="answer").fit(X, Y), "Unknown calibration"),
        (lambda: CautiousClassifier(radius=2).fit(X, Y), "radius has no effect with evidence='neighbours'"),
        (lambda: CautiousClassifier("tree", n_neighbors=3).fit(X, Y), "n_neighbors has no effect"),
        (lambda: CautiousClassifier("eknn", s=1).fit(X, Y), "s has no effect"),
        (lambda: CautiousClassifier().fit(X, Y).set_params(s=5).predict_set(X), "s was 2.0 in fit"),
        (lambda: CautiousClassifier().fit(X, Y).set_params(calibration="score").threshold_, "Fit the model again"),
        (lambda: CautiousClassifier().fit(X, Y).set_params(flag_share=5).predict_set(X), "between 0 and 1"),
        (lambda: CautiousClassifier().fit(X, Y).set_params(rule="vote").predict_set(X), "Unknown rule"),
        (lambda: CautiousClassifier(flag_share=1).fit(X, Y), "flag_share"),
        (lambda: CautiousClassifier().fit(X, Mass.from_labels(Y[:5])), "Mismatched"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
