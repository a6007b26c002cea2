"""A map that keeps near rows near, for tables whose principal plane does not."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import pairwise_distances_argmin

from ..interruption import checkpoint
from .dataset import sample_rows
from .scaling import near_one, principal_plane, without_constants

_FEWEST_ROWS = 50
_ROWS_TO_JUDGE = 500
_TRUSTWORTHY = 0.9
_MOST_LAID_OUT = 2500
_PERPLEXITY = 30
_EXAGGERATIONS = (12, 1)  # t-SNE's two stages: the first gathers the clusters, and the second spreads each out
_STEPS = 250  # in each stage; scikit-learn takes no fewer
_FIRST_WIDTH = 1e-4  # the standard deviation from which scikit-learn starts
_SCATTER = 0.005  # of the map's width: how far a row lies from the one at which it is placed


def loses_much(X: ArrayLike, view: ArrayLike) -> bool:
    """Whether rows that are neighbours in the view often lie far apart in X, by the trustworthiness of a sample."""
    points = _centred(X)
    if len(points) < _FEWEST_ROWS or np.count_nonzero(points.any(axis=0)) <= 2:
        return False
    rows = sample_rows(np.zeros(len(points)), _ROWS_TO_JUDGE)
    return bool(trustworthiness(points[rows], _centred(view)[rows]) < _TRUSTWORTHY)


def tsne_plane(X: ArrayLike, progress: Callable[[float], object] | None = None) -> pd.DataFrame:
    """A t-SNE of at most 2,500 rows. Each other row lies beside the nearest of those."""
    points = _centred(X)
    rows = sample_rows(np.zeros(len(points)), _MOST_LAID_OUT)
    sample, start = points[rows], principal_plane(points[rows]).to_numpy()
    if len(rows) < _FEWEST_ROWS or not start.any():
        return principal_plane(X)
    laid_out, perplexity = _FIRST_WIDTH * start / start.std(), min(_PERPLEXITY, (len(rows) - 1) // 3)
    for stage, exaggeration in enumerate(_EXAGGERATIONS, start=1):
        checkpoint()
        tsne = TSNE(perplexity=perplexity, early_exaggeration=exaggeration, max_iter=_STEPS, init=laid_out, angle=0.8)
        laid_out = tsne.fit_transform(sample / sample.std())
        if progress:
            progress(stage / len(_EXAGGERATIONS))
    scatter = np.random.default_rng(0).normal(0, _SCATTER * np.ptp(laid_out), (len(points), 2))
    places = laid_out[pairwise_distances_argmin(points, sample)] + scatter
    places[rows] = laid_out
    return pd.DataFrame(places, columns=["t-SNE 1", "t-SNE 2"])


def _centred(X: ArrayLike) -> np.ndarray:
    """In a unit near 1, since a search by products loses its digits on a large offset."""
    points = near_one(without_constants(np.asarray(X, dtype=float)))[0]
    return near_one(points - points.mean(axis=0))[0]
