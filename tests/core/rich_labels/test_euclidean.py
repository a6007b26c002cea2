"""Euclidean MDRL by matrix products is exact, repeatable and small, and leaves the BLAS setting as it was."""

import math
import os
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist
from threadpoolctl import threadpool_info, threadpool_limits

from core import mdrl, mean_distance
from core.interruption import interruptible
from core.rich_labels.blas import one_blas_thread
from core.rich_labels.euclidean import EuclideanTiles

EVERY_ROW = slice(None)
seeds = st.integers(0, 2**32)


def clusters(seed, rows, features, count, spread, offset=0.0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(rows) % count
    return offset + rng.normal(size=(count, features))[y] + spread * rng.normal(size=(rows, features)), y


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.fixture
def three_threads():
    if not blas_threads():
        pytest.skip("This BLAS has no setting for its threads.")
    with threadpool_limits(3, "blas"):
        yield


@given(seeds, st.integers(1, 6), st.integers(-14, 0), st.sampled_from([0, 1e3, 1e12]))
def test_each_distance_matches_that_of_the_differences(seed, features, tightness, offset):
    X, _ = clusters(seed, 32, features, 16, 10.0**tightness, offset)
    exact = [[math.dist(a, b) for b in X.tolist()] for a in X.tolist()]
    np.testing.assert_allclose(EuclideanTiles(X).block(EVERY_ROW, EVERY_ROW), exact, rtol=1e-9)


@settings(max_examples=30)
@given(
    seeds,
    st.sampled_from([1, 2, 8, 100]),
    st.sampled_from([1, 3, 15, 40]),
    st.integers(-13, 0),
    st.sampled_from([0, 1e9]),
    st.sampled_from([-900, -90, 0, 60, 900]),
    st.booleans(),
)
def test_a_class_inside_a_tight_cluster_matches_pdist(seed, features, count, tightness, offset, exponent, by_class):
    X, y = clusters(seed, 600, features, count, 10.0**tightness, offset)
    order = np.argsort(y) if by_class else EVERY_ROW
    found = mdrl(np.ldexp(X[order], exponent), y[order])
    np.testing.assert_allclose(np.ldexp(found, -exponent), [pdist(X[y == k]).mean() for k in range(count)], rtol=1e-9)


@pytest.mark.parametrize("spread", [1e-1, 1e-2, 1e-3, 1e-4, 1e-8])
def test_many_features_keep_the_tolerance(spread):
    X, _ = clusters(0, 200, 512, 20, spread, 1e6)
    np.testing.assert_allclose(EuclideanTiles(X).block(EVERY_ROW, EVERY_ROW), cdist(X, X), rtol=1e-9)


@pytest.mark.parametrize("count", [1, 2, 30])
def test_duplicates_are_exactly_zero_apart(count):
    X, y = clusters(0, 700, 9, count, 0, 1e5)
    assert (mdrl(X, y) == 0).all()


def test_a_crowded_tile_among_ordinary_ones_is_exact():
    X = np.random.default_rng(0).normal(size=(1500, 4))
    X[:300] = 50 + 1e-9 * X[:300]
    assert EuclideanTiles(X).saves_time()
    np.testing.assert_allclose(mdrl(X, np.arange(1500) >= 300), [pdist(X[:300]).mean(), pdist(X[300:]).mean()], 1e-9)


def test_products_are_kept_for_an_outlier_and_dropped_for_a_few_tight_clusters():
    X, _ = clusters(0, 600, 3, 1, 1)
    X[0] = 1e15
    assert EuclideanTiles(X).saves_time()
    assert not EuclideanTiles(clusters(0, 600, 3, 3, 1e-9)[0]).saves_time()


def test_the_number_of_cores_changes_no_digit(monkeypatch):
    X, y = clusters(0, 1400, 70, 20, 1e-3)
    results = set()
    for cores in (1, 2, 3, 16):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        with threadpool_limits(min(cores, 3), "blas"):
            results.add(tuple(mdrl(X, y)))
    assert len(results) == 1


@pytest.mark.parametrize("count", [2, 12])
def test_repairs_take_little_memory(count):
    X, y = clusters(0, 600, 1024, count, 1e-9)
    tracemalloc.start()
    try:
        mdrl(X, y)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 40e6


def test_limits_that_overlap_restore_the_setting(three_threads):
    first, second = one_blas_thread(), one_blas_thread()
    first.__enter__()
    second.__enter__()
    assert blas_threads() == {1}
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert blas_threads() == {3}


def test_another_callers_passing_limit_is_not_put_back(three_threads):
    theirs = threadpool_limits(1, "blas")
    with one_blas_thread():
        theirs.restore_original_limits()
    assert blas_threads() == {3}


def test_several_callers_at_once_agree_and_restore_the_setting(three_threads):
    X, _ = clusters(0, 600, 4, 3, 1)
    with ThreadPoolExecutor(4) as callers:
        assert set(callers.map(mean_distance, [X] * 8)) == {mean_distance(X)}
    assert blas_threads() == {3}


def test_stopping_midway_restores_the_setting(three_threads):
    passed = []

    def stop_at_the_third():
        passed.append(True)
        if len(passed) == 3:
            raise TimeoutError

    with interruptible(stop_at_the_third), pytest.raises(TimeoutError):
        mean_distance(clusters(0, 3000, 20, 3, 1)[0])
    assert blas_threads() == {3}
