"""Refined MDRL: a plain oracle, its limit cases, and what must not change it."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist

from core import (
    InputError,
    Mass,
    load_dataset,
    mdrl,
    mdrl_report,
    mean_distance,
    noise_sweep,
    refine_labels,
    refined_mdrl,
    run_experiments,
)
from core.data import standardise
from core.rich_labels import blur


def sample(n=90):
    rng = np.random.default_rng(0)
    y = np.arange(n) % 3
    return rng.normal(size=(n, 3)) + 4 * np.eye(3)[y], y, blur(Mass.from_labels(y), 0.6)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine", "mahalanobis", lambda u, v: abs(u - v).max()])
def test_it_equals_the_formula_on_whole_matrices(metric):
    X, _, labels = sample()
    labels = labels.discount(0.2)
    D = cdist(X, X, metric, **({"VI": np.linalg.inv(np.cov(X.T))} if metric == "mahalanobis" else {}))
    chosen = np.zeros_like(D)
    np.put_along_axis(chosen, D.argsort(axis=1)[:, 1:11], 1, axis=1)
    links, stated = (chosen + chosen.T) / 2, labels.pignistic()
    favours = np.isclose(stated, stated.max(axis=1, keepdims=True))
    kept = stated * (favours + links @ favours > 0)
    w = kept / kept.sum(axis=1, keepdims=True)
    for _ in range(10):
        share = w.mean(axis=0)
        w = kept * (links @ w + share) ** 2 / share
        w /= w.sum(axis=1, keepdims=True)
    w = w**2 / (w**2).sum(axis=1, keepdims=True)
    assert refine_labels(X, labels, metric, guarded=False).pignistic() == pytest.approx(w)
    expected = (w * (D @ w)).sum(axis=0) / (w.sum(axis=0) ** 2 - (w**2).sum(axis=0))
    assert refined_mdrl(X, labels, metric, guarded=False).to_numpy() == pytest.approx(expected)


def test_hard_labels_give_equation_3_and_ignorance_the_global_mean():
    X, y, _ = sample()
    assert refined_mdrl(X, y).tolist() == mdrl(X, y).tolist()
    vacuous = Mass.from_labels(y).discount(1)
    assert refined_mdrl(X, vacuous, guarded=False).tolist() == pytest.approx(3 * [mean_distance(X)])


@pytest.mark.parametrize("n", [90, 2400])
def test_it_is_far_closer_to_the_truth_and_revives_no_class(n):
    X, y, labels = sample(n)
    truth = mdrl(X, y)
    assert (refined_mdrl(X, labels) - truth).abs().mean() < 0.2 * (mdrl(X, labels) - truth).abs().mean()
    assert not refine_labels(X, labels).pignistic()[labels.pignistic() == 0].any()


@pytest.mark.parametrize("unit", [1, 0.1, 1e-200, 1e200])
def test_order_and_units_change_nothing_among_ties_and_duplicates(unit):
    X, _, labels = sample(300)
    X, order = X.round(), np.random.default_rng(1).permutation(300)
    expected = refine_labels(X, labels).pignistic()[order]
    assert refine_labels(X[order] * unit, labels[order]).pignistic() == pytest.approx(expected)


def test_no_distant_row_joins_a_rare_class_among_many_rows():
    X = np.random.default_rng(0).normal(size=(6000, 4))
    y = (np.arange(len(X)) < 40).astype(int)
    X[y == 1, 0] += 12
    labels = Mass.from_labels(y).discount(0.3)
    assert (refine_labels(X, labels).pignistic().argmax(axis=1) == y).all()
    assert refined_mdrl(X, labels)[1] == pytest.approx(pdist(X[y == 1]).mean(), abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(("doubt", "seed"), [("discount", 0), ("ignorance", 2), ("uneven", 3)])
def test_a_rare_class_does_not_grow_on_the_border_of_two_others(doubt, seed):
    rng = np.random.default_rng(seed)
    y = np.r_[np.arange(29_970) % 2, [2] * 30]
    X = rng.normal(size=(len(y), 3)) + np.array([[0, 0, 0], [6, 0, 0], [0, 14, 0]])[y]
    hard = Mass.from_labels(y)
    if doubt == "uneven":
        labels = Mass(range(3), [[0], [1], [2]], 0.7 * np.eye(3)[y] + 0.3 * rng.dirichlet([3] * 3, len(y)))
    else:
        labels = hard.discount(0.3) if doubt == "discount" else blur(hard, 0.6, doubt, rng)
    assert np.array_equal(refine_labels(X, labels).pignistic().argmax(axis=1) == 2, y == 2)


def test_a_class_that_its_labels_mostly_mistake_for_another_does_not_vanish():
    rng, y = np.random.default_rng(1), np.arange(200) % 5
    X = rng.normal(size=(200, 2)) + np.c_[np.array([0, 3, 10, 20, 30])[y], np.zeros(200)]
    own, rival = np.where(y == 0, rng.normal(0.4, 0.1, 200), 0.8)[:, None], np.where(y == 1, 0, 1)
    labels = Mass(range(5), [[k] for k in range(5)], own * np.eye(5)[y] + (1 - own) * np.eye(5)[rival])
    before, after = ((m.pignistic().argmax(axis=1)[y == 0] == 0).sum() for m in (labels, refine_labels(X, labels)))
    assert after > 2 * before


def test_one_place_and_a_class_that_no_label_allows():
    labels = Mass(["a", "b", "c"], [["a", "b"]], np.ones((4, 1)))
    found = refined_mdrl(np.ones((4, 2)), labels, guarded=False)
    assert found.tolist() == pytest.approx([0, 0, np.nan], nan_ok=True)


def test_an_undefined_distance_is_refused():
    X, _, labels = sample()
    X[0] = 0
    with pytest.raises(InputError, match="cosine"):
        refine_labels(X, labels, "cosine")


def test_the_report_and_the_sweep_add_it_only_when_asked():
    X, y, labels = sample()
    report = mdrl_report(X, labels, y, refined=True)
    pd.testing.assert_frame_equal(report.drop(columns="refined"), mdrl_report(X, labels, y))
    assert report.refined.tolist() == pytest.approx(refined_mdrl(X, labels).tolist())
    sweep = noise_sweep(X, y, 1, [0.6, 0], draws=2, refined=True)
    pd.testing.assert_frame_equal(sweep.drop(columns="refined"), noise_sweep(X, y, 1, [0.6, 0], draws=2))
    assert sweep.refined[[0, 2]].tolist() == pytest.approx([report.refined[1], report.truth[1]])


def test_the_experiments_average_the_sweeps_draws():
    iris = load_dataset("iris")
    table = run_experiments("iris", draws=2, refined=True).set_index(["method", "noise"])
    sweep = noise_sweep(standardise(iris.X), iris.y, "setosa", [0.5], draws=2, refined=True)
    assert table.estimate["refined", 0.5] == pytest.approx(sweep.refined.mean())
