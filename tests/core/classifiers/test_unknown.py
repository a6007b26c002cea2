"""The raw score, calibration on the decision, and the ensemble score."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator

from core import CautiousClassifier, InputError, Mass, compare_novelty
from core.atypicality import DECISION_RULES, OPERATORS, decide_on_bounds
from core.atypicality.scores.ensemble import Whitening
from core.classifiers import EVIDENCE


def blobs(n, seed, features=2):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 3
    return rng.normal(size=(n, features)) + 5 * np.eye(3, features)[y], y


def both(**parameters):
    return CautiousClassifier(conformity="ensemble", calibration="decision", **parameters)


def test_strangeness_ranks_points_whose_c_is_1():
    model = CautiousClassifier().fit(np.arange(20.0)[:, None], np.arange(20) // 10)
    points = [[5], [5.25], [5.5]]
    assert model.score_samples(points).tolist() == [1, 1, 1]
    strangeness = model.strangeness(points)
    assert strangeness / strangeness[0] == pytest.approx([1, 2.25 / 2, 2.5 / 2])


@pytest.mark.parametrize("evidence", EVIDENCE)
def test_the_flagged_share_is_the_share_of_answers_with_unknown(evidence):
    model = CautiousClassifier(evidence, calibration="decision", flag_share=0.15).fit(*blobs(1500, 0))
    fresh = blobs(3000, 1)[0]
    held = model._fitted.false_alarms
    for operator, rule in product(OPERATORS, DECISION_RULES):
        alarms = model.set_params(operator=operator, rule=rule).predict_set(fresh)[:, -1].mean()
        if (OPERATORS[operator].world, rule) == ("closed", "dominance"):
            assert alarms == 0
            continue
        threshold = held.threshold(0.15, operator, rule)
        c = held.conformity.by_score(held.scores, threshold)
        flagged = decide_on_bounds(held.bounds, c, operator, rule)[:, -1].sum()
        # The threshold lies just past the quantile, so the samples that tie with it are not flagged.
        tied = np.isclose(held.limits(operator, rule), threshold, rtol=0, atol=1.5e-6 * held.conformity.spread).sum()
        assert tied in (1, 2)
        assert flagged + tied == 0.15 * 1500
        # A fold learns from four fifths of the samples, so fresh points find nearer neighbours, and alarm less.
        assert alarms == pytest.approx(0.15 * 4 / 5, abs=0.03), (operator, rule)


def test_cf1_takes_the_conformity_of_cf2():
    X, y = blobs(90, 0)
    closed, opened = (both(operator=operator).fit(X, y).score_samples(2 * X) for operator in ("cf1", "cf2"))
    assert closed.min() < 0.5
    assert closed.tolist() == opened.tolist()


def test_a_share_that_cannot_be_met_is_reported():
    with pytest.warns(UserWarning, match="cannot be met"):
        both(evidence="radius", radius=0.05).fit(*blobs(90, 0))
    with pytest.raises(InputError, match="calibration"):
        CautiousClassifier(calibration="answer").fit(*blobs(9, 0))


def test_whitening_undoes_its_covariance():
    rows = np.random.default_rng(0).normal(size=(3, 5))
    root = Whitening(rows, 0.3)(np.eye(5))
    assert root @ root == pytest.approx(np.linalg.inv(rows.T @ rows + 0.3 * np.eye(5)))


def test_the_ensemble_ignores_each_features_unit_and_origin():
    X, y = blobs(60, 0, features=3)
    points, units = 2 * blobs(20, 1, features=3)[0], np.array([1e-9, 3, 1e12])
    moved = both().fit((X + 7) * units, y).strangeness((points + 7) * units)
    assert moved == pytest.approx(both().fit(X, y).strangeness(points))


X, Y = blobs(30, 0)
AWKWARD = {
    "one row": (X[:1], Y[:1]),
    "a row a class": (X[:3], Y[:3]),
    "a tiny class": (X, np.r_[9, Y[1:]]),
    "one class": (X, np.zeros(30, dtype=int)),
    "a constant feature": (np.c_[X, np.ones(30)], Y),
    "only constants": (np.ones((30, 2)), Y),
    "copies": (np.tile(X[:3], (10, 1)), Y),
    "wide": blobs(12, 0, features=300),
    "rich labels": (X, Mass(["a", "b", "c"], [["a"], ["b"], ["a", "c"]], np.eye(3)[Y] * 0.7 + 0.1)),
}


@pytest.mark.filterwarnings("ignore:flag_share")
@pytest.mark.parametrize("case", AWKWARD)
def test_the_ensemble_copes(case):
    samples, labels = AWKWARD[case]
    model = both().fit(samples, labels)
    points = np.vstack([samples, samples[:1] + 1000, samples[:1] + 1e300])
    strangeness, unknown = model.strangeness(points), model.predict_set(points)[:, -1]
    assert np.isfinite(strangeness).all()
    assert strangeness[-2] > strangeness[:-2].max()
    assert unknown[-2:].all()
    assert unknown[:-2].mean() <= 0.1


@pytest.mark.filterwarnings("ignore")
def test_estimator_checks():
    results = check_estimator(both(), on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_rejection_on_the_same_score_only_adds_rows():
    arguments = {"X": X, "y": Y, "hidden": 2, "shares": [0.1], "splits": 2}
    plain, asked = compare_novelty(**arguments), compare_novelty(**arguments, same_score=True)
    pd.testing.assert_frame_equal(asked[asked.method != "rejection-score"].reset_index(drop=True), plain)
    scores = asked.set_index(["method", "split"])
    pd.testing.assert_frame_equal(scores.loc["rejection-score"], scores.loc["rejection"])
