"""Every way to the nearest neighbours agrees with the whole matrix of SciPy's distances."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from core import InputError
from core.rich_labels import nearest as module
from core.rich_labels.metrics import Distances

ROWS = 300


def scattered(rng, features):
    return rng.normal(size=(ROWS, features))


def on_a_grid(rng, features):
    return 1e3 + 0.1 * rng.integers(3, size=(ROWS, features))


def in_tight_clusters(rng, features):
    X = scattered(rng, features)
    X[:100] = 1e6 * X[np.arange(100) % 4] + 1e-3 * X[100:200]
    return X


def with_a_crowd(rng, features):
    """The first row has 5 near neighbours, and then 150 at one distance. The last 120 lie 0 apart."""
    X = scattered(rng, features)
    X *= np.r_[0, [0.5] * 5, [1] * 150, [9] * 144][:, None] / np.linalg.norm(X, axis=1, keepdims=True)
    X[-120:] = X[-1]
    return X


def by_whole_matrix(X, metric):
    D = cdist(X, X, metric)
    np.fill_diagonal(D, np.inf)
    tenth = np.sort(D, axis=1)[:, [9]]
    tied = np.isclose(D, tenth, rtol=1e-9, atol=0)
    nearer = (tenth > D) & ~tied
    count = tied.sum(axis=1, keepdims=True)
    return nearer + tied * (count <= 100) * (10 - nearer.sum(axis=1, keepdims=True)) / count


def found(X, metric="euclidean"):
    return module.nearest(np.arange(len(X)), Distances(X, metric)).toarray()


@pytest.fixture(autouse=True, params=[ROWS, ROWS - 1], ids=["few rows", "many rows"])
def either_size(request, monkeypatch):
    monkeypatch.setattr(module, "_FEW_ROWS", request.param)
    monkeypatch.setattr(module, "_QUERIES_AT_ONCE", 170)


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean", "cityblock", "chebyshev", "canberra"])
@pytest.mark.parametrize("features", [5, 20])
@pytest.mark.parametrize("draw", [scattered, on_a_grid, in_tight_clusters, with_a_crowd])
def test_the_neighbours_are_the_true_ones(draw, features, metric):
    X = draw(np.random.default_rng(0), features)
    np.testing.assert_allclose(found(X, metric), by_whole_matrix(X, metric))


@pytest.mark.parametrize("unit", [0.1, 1e-200, 1e200])
@pytest.mark.parametrize("features", [5, 20])
def test_order_and_units_change_no_tie(features, unit):
    rng = np.random.default_rng(0)
    X, order = on_a_grid(rng, features), rng.permutation(ROWS)
    np.testing.assert_allclose(found(X[order] * unit), found(X)[np.ix_(order, order)])


def test_neighbours_too_far_for_a_float_are_refused():
    with pytest.raises(InputError, match="infinite"):
        found(1.7e308 * np.random.default_rng(0).uniform(-1, 1, (ROWS, 8)), "cityblock")
