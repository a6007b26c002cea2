"""Standard scores, and two-dimensional views of a table."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

DOMINANT = 0.9


def standardise(X: Any) -> np.ndarray:
    """Each feature with mean 0 and variance 1, as in the MDRL paper. A constant one stays 0."""
    return StandardScaler().fit_transform(np.asarray(X, dtype=float))


def principal_plane(X: Any) -> pd.DataFrame:
    """The first two principal components, named with their share of the variance."""
    X = np.asarray(X, dtype=float)
    points, shares = np.zeros((len(X), 2)), np.zeros(2)
    if np.ptp(X, axis=0).any():
        pca = PCA(min(2, *X.shape), random_state=0)
        found = pca.fit_transform(X - X.mean(axis=0))
        shares[: found.shape[1]] = pca.explained_variance_ratio_
        points[:, : found.shape[1]] = found
        points[:, shares < 1e-12] = 0  # rounding error, which a later scaling would blow up
    return pd.DataFrame(points, columns=[f"PC{k + 1} ({share:.0%} of variance)" for k, share in enumerate(shares)])


def flat_view(X: pd.DataFrame, scaled: bool) -> pd.DataFrame:
    """The two features of a table that has two, or else its principal plane."""
    if X.shape[1] == 2:
        return X
    return principal_plane(standardise(X) if scaled else X)


def dominant_feature(X: pd.DataFrame) -> Any:
    """The one among several features that holds more than ``DOMINANT`` of their variance, or None."""
    variances = X.var(ddof=0)
    return variances.idxmax() if len(variances) > 1 and variances.max() > DOMINANT * variances.sum() else None
