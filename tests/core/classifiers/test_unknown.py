"""The raw score, calibration on the decision, and the ensemble score."""

from itertools import product

import numpy as np
import pytest

from core import CautiousClassifier, Mass
from core.atypicality import DECISION_RULES, OPERATORS
from core.atypicality.scores.ensemble import Whitening
from core.classifiers import EVIDENCE


def blobs(n, seed, features=2):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 3
    return rng.normal(size=(n, features)) + 5 * np.eye(3, features)[y], y


def both(**parameters):
    return CautiousClassifier(conformity="ensemble", **parameters)


def test_strangeness_ranks_points_whose_c_is_1():
    model = CautiousClassifier(calibration="score").fit(np.arange(20.0)[:, None], np.arange(20) // 10)
    points = [[5], [5.25], [5.5]]
    assert model.score_samples(points).tolist() == [1, 1, 1]
    strangeness = model.strangeness(points)
    assert strangeness / strangeness[0] == pytest.approx([1, 2.25 / 2, 2.5 / 2])


@pytest.mark.parametrize("evidence", [key for key in EVIDENCE if key != "forest"])  # it is calibrated as "logistic" is
def test_the_flagged_share_is_the_share_of_answers_with_unknown(evidence):
    model = CautiousClassifier(evidence, flag_share=0.15).fit(*blobs(1500, 0))
    fresh = blobs(3000, 1)[0]
    for operator, rule in product(OPERATORS, DECISION_RULES):
        alarms = model.set_params(operator=operator, rule=rule).predict_set(fresh)[:, -1].mean()
        if (OPERATORS[operator].world, rule) == ("closed", "dominance"):
            assert alarms == 0
            continue
        # A fold learns from four fifths of the samples, so fresh points find nearer neighbours, and alarm less.
        assert alarms == pytest.approx(0.15 * 4 / 5, abs=0.03), (operator, rule)


def test_cf1_takes_the_conformity_of_cf2():
    X, y = blobs(90, 0)
    closed, opened = (both(operator=operator).fit(X, y).score_samples(2 * X) for operator in ("cf1", "cf2"))
    assert closed.min() < 0.5
    assert closed.tolist() == opened.tolist()


@pytest.mark.parametrize("calibration", ["decision", "score"])
def test_the_share_the_operator_and_the_rule_need_no_new_fit(calibration):
    (X, y), points = blobs(150, 0), blobs(300, 1)[0]
    changes = {"flag_share": 0.3, "operator": "cf3", "rule": "trigger"}
    changed = CautiousClassifier(calibration=calibration).fit(X, y)
    before = changed.threshold_
    refitted = CautiousClassifier(calibration=calibration, **changes).fit(X, y)
    assert changed.set_params(**changes).threshold_ == refitted.threshold_ < before
    assert np.array_equal(changed.predict_set(points), refitted.predict_set(points))
    assert np.array_equal(changed.score_samples(points) < 1, changed.strangeness(points) > changed.threshold_)


@pytest.mark.parametrize(("n", "copies"), [(6, 1), (20, 1), (30, 10)])
def test_few_rows_and_copies_of_rows_keep_the_flagged_share(n, copies):
    fresh = blobs(300, 99)[0]
    trainings = [[np.repeat(part, copies, axis=0) for part in blobs(n, seed)] for seed in range(8)]
    assert np.mean([CautiousClassifier().fit(*rows).predict_set(fresh)[:, -1] for rows in trainings]) < 0.07


def test_many_rows_keep_the_flagged_share():
    model = CautiousClassifier().fit(*blobs(30_000, 0))
    assert 0.03 < model.predict_set(blobs(5000, 1)[0])[:, -1].mean() < 0.055


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("parameters", [{"operator": "cf1"}, {"operator": "cf3"}, *({"evidence": e} for e in EVIDENCE)])
def test_one_choice_among_the_defaults_fits_quietly_even_on_a_few_rows(parameters):
    X, y = blobs(9, 0)
    assert CautiousClassifier(**parameters).fit(X, y).predict_set(X)[np.arange(9), y].all()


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
