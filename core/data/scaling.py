"""Standard scores, and two-dimensional views of a table."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from ..belief.type_aliases import Floats

DOMINANT = 0.9
ROUNDING = 4 * np.finfo(float).eps  # a feature that varies by no more than this share of its size is constant
_NARROW = 1e-6  # one that varies by less than this share loses digits to the rounding of its mean


def near_one(values: np.ndarray, axis: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """``values`` over the power of 2 that brings the largest near 1, which rounds nothing; and its exponent."""
    exponent = np.frexp(np.abs(values).max(axis=axis, keepdims=True, initial=0))[1]
    return np.ldexp(values, -exponent), exponent


def without_constants(X: np.ndarray) -> np.ndarray:
    """X with 0 for each constant feature, whose size says nothing about the size of the distances."""
    varies = (X[:1] != X).any(axis=0)
    return X if varies.all() else np.where(varies, X, 0)


def offset_and_scale(X: np.ndarray, kind: str) -> tuple[np.ndarray, np.ndarray]:
    """By feature, for the kinds of ``AutoScaler``. A constant one takes the median scale of the others."""
    if kind == "none":
        return np.zeros(X.shape[1]), np.ones(X.shape[1])
    small, exponents = near_one(X, axis=0)  # the squares of tiny or huge units fit in no float
    extent = np.ptp(small, axis=0)
    offset, scale = (small.min(axis=0), extent) if kind == "range" else (small.mean(axis=0), small.std(axis=0))
    offset, scale = np.ldexp([offset, scale], exponents)
    varies = extent > ROUNDING
    return offset, np.where(varies, scale, np.median(scale[varies]) if varies.any() else 1.0)


def standardise(X: ArrayLike) -> Floats:
    """Each feature with mean 0 and variance 1, as in the MDRL paper. A constant one stays 0."""
    scaled = near_one(np.asarray(X, dtype=float), axis=0)[0]  # the squares of tiny or huge units fit in no float
    extent = np.ptp(scaled, axis=0)
    scaled -= np.where(extent < _NARROW, scaled[0], 0)
    scaled[:, extent <= ROUNDING] = 0
    return StandardScaler().fit_transform(scaled)


def principal_plane(X: ArrayLike) -> pd.DataFrame:
    """The first two principal components, named with their share of the variance."""
    X, exponent = near_one(without_constants(np.asarray(X, dtype=float)))
    points, shares = np.zeros((len(X), 2)), np.zeros(2)
    if np.ptp(X, axis=0).any():
        pca = PCA(min(2, *X.shape), random_state=0)
        found = pca.fit_transform(X - X.mean(axis=0))
        shares[: found.shape[1]] = pca.explained_variance_ratio_
        points[:, : found.shape[1]] = np.ldexp(found, exponent)
        points[:, shares < 1e-12] = 0  # rounding error, which a later scaling would blow up
    return pd.DataFrame(points, columns=[f"PC{k + 1} ({share:.0%} of variance)" for k, share in enumerate(shares)])


def flat_view(X: pd.DataFrame, scaled: bool) -> pd.DataFrame:
    """The two features of a table that has two, or else its principal plane."""
    if X.shape[1] == 2:
        return X
    return principal_plane(standardise(X) if scaled else X)


def dominant_feature(X: pd.DataFrame) -> Hashable | None:
    """The one among several features that holds more than ``DOMINANT`` of their variance, or None."""
    scaled = near_one(without_constants(X.to_numpy(dtype=float)))[0]
    variances = pd.DataFrame(scaled, columns=X.columns).var(ddof=0)
    return variances.idxmax() if len(variances) > 1 and variances.max() > DOMINANT * variances.sum() else None
