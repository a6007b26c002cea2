import numpy as np
import pytest
from sklearn import neighbors

from core.atypicality.neighbour_search import LocalOutlierFactor, NearestNeighbors

NORMAL = np.random.default_rng(0).normal(size=(1_300, 12))
CLOUDS = {
    "plain": NORMAL,
    "ties": NORMAL.round(),
    "offset": NORMAL + 1e9,
    "copies": np.vstack([NORMAL, NORMAL[[300] * 9], NORMAL[:50]]),
}


@pytest.mark.parametrize("name", CLOUDS)
def test_brute_force_gives_the_answers_of_the_tree(name):
    points, samples = np.vstack([CLOUDS[name][:200], np.full(12, 1e100)]), CLOUDS[name][200:]
    ours, tree = (search(n_neighbors=5).fit(samples) for search in (NearestNeighbors, neighbors.NearestNeighbors))
    assert ours._quick is not None
    for asked in (points, None):
        (distances, nearest), expected = ours.kneighbors(asked), tree.kneighbors(asked)
        np.testing.assert_array_equal(nearest, expected[1])
        np.testing.assert_allclose(distances, expected[0], rtol=1e-15)


def test_the_outlier_factor_is_that_of_scikit_learn():
    ours, theirs = (lof(novelty=True).fit(NORMAL[200:]) for lof in (LocalOutlierFactor, neighbors.LocalOutlierFactor))
    np.testing.assert_allclose(ours.score_samples(NORMAL[:200]), theirs.score_samples(NORMAL[:200]), rtol=1e-14)


def test_features_that_move_together_keep_the_tree():
    assert NearestNeighbors().fit(NORMAL[:, :1] + NORMAL / 100)._quick is None
