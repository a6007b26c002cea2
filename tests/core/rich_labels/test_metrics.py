"""MDRL depends neither on tiles nor on units, refuses bad input by name, and can be stopped."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial import distance

from core import InputError, Mass, combine, jousselme, mdrl, mdrl_report, mean_distance, noise_sweep, run_experiments
from core.interruption import interruptible
from core.rich_labels import Trial, noise_curve, pairwise
from core.rich_labels.baselines import kmeans_baseline

X = np.random.default_rng(0).normal(size=(300, 3)).cumsum(axis=0)
Y = np.arange(300) // 100
FEW, FEW_Y = X[::10], Y[::10]


@pytest.mark.parametrize("name", ["seuclidean", "mahalanobis"])
def test_a_metric_takes_its_parameters_from_all_the_rows(name):
    for metric in (name, name.upper(), getattr(distance, name)):
        assert mean_distance(X, metric) == pytest.approx(distance.pdist(X, name).mean())
        assert noise_sweep(X, Y, 0, [0], 1, metric=metric).mdrl[0] == pytest.approx(mdrl(X, Y, name)[0])


def test_a_callers_function_is_not_tiled_whatever_its_name_or_symmetry():
    def seuclidean(u, v, V=(4,)):
        return abs(u[0] - v[0]) / V[0] ** 0.5

    def uphill(u, v):
        return max(u[0] - v[0], 0)

    gap = distance.pdist(X[:, :1]).mean()
    assert mean_distance(X, seuclidean) == pytest.approx(gap / 2)
    assert mean_distance(X, uphill) == pytest.approx(gap / 2)


@pytest.mark.parametrize("unit", [1e-8, 1e-170, 1e150, 1e200])
def test_units_only_scale_the_result(unit):
    for metric in ("euclidean", "minkowski", "cityblock", distance.euclidean):
        assert mean_distance(FEW * unit, metric) / unit == pytest.approx(distance.pdist(FEW, metric).mean())
    for metric in ("cosine", "correlation", "seuclidean", "mahalanobis", "canberra"):
        assert mean_distance(FEW * unit, metric) == pytest.approx(distance.pdist(FEW, metric).mean())
    report, scaled = (mdrl_report(points, FEW_Y).drop(columns="weight") for points in (FEW, FEW * unit))
    assert np.allclose(scaled / unit, report, equal_nan=True)
    curve, scaled = (noise_curve(Trial(points, FEW_Y, 0), draws=3) for points in (FEW, FEW * unit))
    assert np.allclose(scaled.estimates() / unit, curve.estimates(), equal_nan=True)
    assert np.allclose(scaled.spreads / unit, curve.spreads, equal_nan=True)


@pytest.mark.parametrize("metric", ["seuclidean", "mahalanobis"])
def test_each_feature_may_have_its_own_unit_and_offset(metric):
    moved = X * [1e-170, 1, 1e150] + [0, 1e10, 0]
    assert mean_distance(moved, metric) == pytest.approx(distance.pdist(X, metric).mean())


def test_a_huge_constant_feature_hides_nothing():
    points = np.c_[FEW * 1e-170, np.full(len(FEW), 1e150)]
    assert mean_distance(points) / 1e-170 == pytest.approx(distance.pdist(FEW).mean())


def test_several_passes_over_the_classes_change_nothing(monkeypatch):
    whole, shares = mdrl_report(X, Y), []
    monkeypatch.setattr(pairwise, "_WEIGHTS_AT_ONCE", 600)
    assert np.allclose(mdrl_report(X, Y, progress=shares.append), whole)
    assert shares == [0.5, 1]


def test_sparse_features_work():
    assert mdrl(sparse.csr_matrix(X), Y).equals(mdrl(X, Y))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mdrl(X, Y, "nonsense"), "'nonsense' cannot be used"),
        (lambda: mdrl(X, Y, "mah"), "full name"),  # SciPy would estimate the covariance anew for each tile
        (lambda: mdrl(X, Y, lambda u: 0), "function of two rows"),
        (lambda: mdrl(X * 1e-170, Y, "sqeuclidean"), "too small"),
        (lambda: mdrl(X * 1e200, Y, "sqeuclidean"), "overflow"),
        (lambda: mdrl(np.c_[X, X[:, 0] + 1e9], Y, "mahalanobis"), "combination"),
        (lambda: mdrl(X * 1j, Y), "real numbers"),
        (lambda: mdrl(np.ma.masked_less(X, 0), Y), "masked"),
        (lambda: mdrl(sparse.eye(10**5), Y), "sparse matrix"),
        (lambda: mdrl(X[:2], pd.Series(["a", pd.NA], dtype="string")), "row 1 is missing"),
        (lambda: mdrl(X[:2], [1, pd.Timestamp(0)]), "cannot be sorted"),
        (lambda: noise_sweep(X, Mass.from_labels(Y), 0), "not a Mass"),
        (lambda: noise_sweep(X, Y, pd.NA), "Unknown class"),
        (lambda: noise_sweep(X, Y, np.arange(2)), "Unknown class"),
        (lambda: noise_sweep(X, Y, 0, random_state=-1), "random_state"),
        (lambda: mdrl_report(X, Y, random_state="one"), "random_state"),
        (lambda: mdrl_report(X, Y, progress=True), "progress"),
        (lambda: run_experiments(None), "None"),
        (lambda: Mass(["a"], None, [1]), "focal sets"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "work",
    [
        lambda: mean_distance(X),
        lambda: noise_sweep(X, Y, 0),
        lambda: kmeans_baseline(X, 3, 1.0, "euclidean", 0),
        lambda: combine([Mass.from_labels(Y)] * 3),
        lambda: jousselme(Mass.from_labels(Y), Mass.from_labels(Y[::-1])),
    ],
)
def test_long_work_can_be_stopped(work):
    def stop():
        raise TimeoutError

    with interruptible(stop), pytest.raises(TimeoutError):
        work()
