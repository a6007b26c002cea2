"""explain agrees with the classifier's other answers, and with a brute-force search."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from core import (
    UNKNOWN,
    AutoScaler,
    CautiousClassifier,
    EvidentialKNN,
    InputError,
    Mass,
    explain,
    predict_set,
    with_coverage,
)
from core.atypicality.operators import PAIRS
from core.classifiers import EVIDENCE, REASONS, assess, neighbours_of, own_reasons

CLASSES = ["ant", "bee", "cat"]
_X, _y = make_blobs(260, centers=[[0, 0], [3, 0], [0, 3]], random_state=0)
X = pd.DataFrame(_X[:120], [f"r{k}" for k in range(120)], ["u", "v"])
NEW = pd.DataFrame(np.vstack([_X[120:200], 3 * _X[200:]]), [f"n{k}" for k in range(140)], ["u", "v"])
Y, NEW_Y = np.array(CLASSES)[_y[:120]], np.array(CLASSES)[_y[120:]]
_VAGUENESS = np.random.default_rng(0).random(120) * np.where(_X[:120, 1] < 0.5, 1, 0.2)
RICH = Mass(
    CLASSES,
    [["ant"], ["bee"], ["cat"], ["ant", "bee"]],
    np.column_stack([np.eye(3)[_y[:120]] * (1 - _VAGUENESS[:, None]), _VAGUENESS]),
)


class NeverStrange:
    def fit(self, X, y):
        return self

    def score_samples(self, X):
        return np.ones(len(X))


def sets_of(members):
    return [frozenset(c for c, kept in zip([*CLASSES, UNKNOWN], row, strict=True) if kept) for row in members]


def assert_agrees(model):
    table, mass = explain(model, NEW), model.predict_mass(NEW)
    assert table.index.equals(NEW.index)
    assert table.decision.tolist() == sets_of(model.predict_set(NEW))
    assert table.likeliest.tolist() == model.predict(NEW).tolist()
    ends = [f"{end}({c})" for c in mass.frame for end in ("bel", "pl")]
    assert list(table) == ["decision", "likeliest", "conformity", "reason", "neighbours", *ends]
    np.testing.assert_allclose([table[ends[::2]], table[ends[1::2]]], mass.intervals(), atol=1e-12)
    return table


@pytest.mark.parametrize("labels", [Y, RICH], ids=["hard", "rich"])
@pytest.mark.parametrize("evidence", EVIDENCE)
def test_every_evidence_agrees_with_its_predictions_and_a_full_search(evidence, labels):
    model = CautiousClassifier(evidence, refine=False, calibration="score").fit(X, labels)
    table, assessment = assert_agrees(model), assess(model, NEW)
    np.testing.assert_array_equal(table.conformity, model.score_samples(NEW))
    distances = cdist(NEW, X)
    if evidence in ("tree", "radius"):
        distances[assessment.counted().toarray() == 0] = np.inf
    nearest = [np.argsort(row)[: min(7, np.isfinite(row).sum())].tolist() for row in distances]
    assert table.neighbours.map(list).tolist() == [X.index[rows].tolist() for rows in nearest]
    assert [rows.tolist() for rows in neighbours_of(assessment)] == nearest


@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_reasons_follow_their_definitions(pair):
    model = CautiousClassifier(operator=pair.operator, rule=pair.rule, refine=False).fit(X, RICH)
    table, assessment = assert_agrees(model), assess(model, NEW)
    unrevised = sets_of(pair.decide(assessment.mass, 1.0))
    on_sets = assessment.mass.values[:, [len(focal) > 1 for focal in assessment.mass.focal_sets]].sum(axis=1)
    own = [
        "clear" if len(kept) == 1 else "vague" if share > 0.5 else "mixed"
        for kept, share in zip(unrevised, on_sets, strict=True)
    ]
    assert [REASONS[k] for k in own_reasons(assessment)] == own
    expected = [
        "atypical" if UNKNOWN in now or now != before else reason
        for now, before, reason in zip(table.decision, unrevised, own, strict=True)
    ]
    assert table.reason.tolist() == expected
    assert set(expected) == set(REASONS)


@pytest.mark.parametrize("labels", [Y, RICH], ids=["hard", "rich"])
def test_evidential_knn_is_vague_and_never_atypical_far_away(labels):
    model = EvidentialKNN(5).fit(X, labels)
    table = assert_agrees(model)
    assert table.neighbours.map(list).tolist() == X.index.to_numpy()[cdist(NEW, X).argsort()[:, :5]].tolist()
    assert (table.conformity == 1).all()
    assert explain(model, NEW[:1] + 100).reason.tolist() == ["vague"]


def test_it_reaches_through_pipelines_searches_and_frozen_models():
    pipeline = make_pipeline(AutoScaler("standard"), CautiousClassifier()).fit(X, Y)
    search = GridSearchCV(pipeline, {"cautiousclassifier__n_neighbors": [7]}, cv=2).fit(X, Y)
    expected = explain(pipeline[1], pipeline[0].transform(NEW))
    assert set(expected.neighbours.explode()) <= set(X.index)
    frozen_steps = make_pipeline(*map(FrozenEstimator, pipeline))
    for model in (pipeline, search, FrozenEstimator(search), frozen_steps):
        pd.testing.assert_frame_equal(explain(model, NEW), expected)


@pytest.mark.parametrize("inner", [CautiousClassifier(), EvidentialKNN()], ids=["cautious", "evidential"])
def test_with_coverage_gives_the_decision_and_so_the_reason(inner):
    pipeline = make_pipeline(AutoScaler(), inner).fit(X, Y)
    covering, plain = with_coverage(pipeline, NEW[:80], NEW_Y[:80], 0.98), explain(pipeline, NEW)
    for model in (covering, FrozenEstimator(covering), make_pipeline(covering)):
        table = explain(model, NEW)
        assert table.decision.tolist() == sets_of(predict_set(covering, NEW)) != plain.decision.tolist()
        assert (table.reason == "atypical").tolist() == [UNKNOWN in kept for kept in table.decision]
        assert (table.reason == "clear").tolist() == [len(kept) == 1 for kept in table.decision]
        pd.testing.assert_frame_equal(*(each.drop(columns=["decision", "reason"]) for each in (table, plain)))


def test_arrays_give_positions_and_a_class_called_unknown_keeps_its_own_columns():
    model = CautiousClassifier(n_neighbors=2).fit([[0], [1], [5], [6]], ["UNKNOWN", "UNKNOWN", "b", "b"])
    table = explain(model, [[0.2], [5.9]])
    assert table.neighbours.map(list).to_dict() == {0: [0, 1], 1: [3, 2]}
    assert table.loc[0, ["bel('UNKNOWN')", "bel(UNKNOWN)"]].tolist() == [0.5, 0]


def test_a_deep_tree_in_many_features_names_the_nearest_of_its_leaf():
    points, classes = make_blobs(300, 12, cluster_std=9, random_state=0)
    model, new = CautiousClassifier("tree", max_depth=6).fit(points[:200], classes[:200]), points[200:]
    distances = np.where(assess(model, new).counted().toarray(), cdist(new, points[:200]), np.inf)
    expected = [np.argsort(row)[: min(7, np.isfinite(row).sum())].tolist() for row in distances]
    assert explain(model, new).neighbours.map(list).tolist() == expected


def test_other_models_are_refused():
    with pytest.raises(InputError, match="LogisticRegression"):
        explain(LogisticRegression().fit(X, Y), NEW)
    with pytest.raises(NotFittedError):
        explain(CautiousClassifier(), NEW)


@pytest.mark.parametrize("seed", range(3))
def test_c_fades_past_twice_the_widest_gap_whatever_the_score(seed):
    points = np.random.default_rng(seed).integers(0, 40, (900, 2)) ** 1.1
    distances = cdist(points, points)
    widest = np.where(distances > 0, distances, np.inf).min(axis=1).max()
    model = CautiousClassifier(conformity=NeverStrange(), calibration="score", random_state=seed)
    model.fit(points, np.arange(900) % 2)
    beyond = points[points[:, 0].argmax()] + [[2 * widest, 0], [3 * widest, 0]]
    assert model.score_samples(beyond) == pytest.approx([1, 0.5])
