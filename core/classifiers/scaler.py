"""A scaling of the features that the labels choose."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.validation import check_is_fitted

from ..belief.checks import one_of
from ..belief.mass import Mass, as_labels
from ..data.dataset import sample_rows
from ..data.scaling import near_one, offset_and_scale
from ..errors import InputError
from ..interruption import checkpoint
from .inputs import Labels, checked_features, checked_labels

_KINDS = ("range", "none", "standard")  # the first is taken unless another is clearly better
SCALINGS = ("auto", *_KINDS)
_NEIGHBOURS = 7
_MOST_ROWS = 2000
_STANDARD_ERRORS = 2


class AutoScaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Scale the features in the way under which near rows have the most similar labels. This is our extension.

    It tries three ways on at most 2,000 rows. A row's agreement is its pignistic probabilities times the mean of
    those of its 7 neighbours. It takes ``"range"``, unless another way agrees better by two standard errors.

    Parameters
    ----------
    kind : {"auto", "range", "none", "standard"}
        ``"range"`` brings each feature between 0 and 1, ``"none"`` leaves it as it is, and ``"standard"`` gives it
        a mean of 0 and a standard deviation of 1. ``"auto"`` chooses one of them from the labels.

    Attributes
    ----------
    kind_ : str
        The way that it uses: ``"range"``, ``"none"`` or ``"standard"``.
    offset_, scale_ : ndarray of shape (P,)
        A row becomes ``(row - offset_) / scale_``. A constant feature takes the median scale of the others.

    Examples
    --------
    >>> scaler = AutoScaler().fit([[0, 10], [1, 30], [4, 50]], ["a", "a", "b"])
    >>> scaler.kind_, scaler.transform([[2, 20]]).tolist()
    ('range', [[0.5, 0.25]])
    """

    def __init__(self, kind: str = "auto") -> None:
        self.kind = kind

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.kind == "auto"
        return tags

    def fit(self, X: ArrayLike, y: Labels | None = None) -> Self:
        """Choose the way to scale, and measure each feature.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The training samples: dense, finite numbers.
        y : array-like of shape (N,), or Mass
            Their labels, hard or rich. Only ``kind="auto"`` needs them.

        Returns
        -------
        AutoScaler
            This scaler, fitted.
        """
        one_of(self.kind, SCALINGS, "scaling")
        samples = checked_features(self, X, reset=True)
        self.kind_ = _best_kind(samples, _labels(X, y, len(samples))) if self.kind == "auto" else self.kind
        self.offset_, self.scale_ = offset_and_scale(samples, self.kind_)
        return self

    def transform(self, X: ArrayLike) -> np.ndarray | pd.DataFrame:
        """The scaled features.

        Parameters
        ----------
        X : array-like of shape (N, P)
            Rows with the features of ``fit``.

        Returns
        -------
        ndarray or DataFrame of shape (N, P)
            A DataFrame keeps its index and columns, so that the next step knows each row by its id.
        """
        check_is_fitted(self)
        scaled = (checked_features(self, X, reset=False) - self.offset_) / self.scale_
        return pd.DataFrame(scaled, X.index, X.columns, copy=False) if isinstance(X, pd.DataFrame) else scaled


def _labels(X: ArrayLike, y: Labels | None, n_rows: int) -> Mass:
    if y is None:
        raise InputError('AutoScaler requires y to be passed, but the target y is None. Give labels, or kind="range".')
    return as_labels(checked_labels(X, y), n_rows)


def _best_kind(samples: np.ndarray, labels: Mass) -> str:
    rows = sample_rows(np.zeros(len(samples)), _MOST_ROWS)
    if len(rows) <= _NEIGHBOURS + 1:  # every row is every other's neighbour
        return _KINDS[0]
    chances = labels[rows].pignistic()
    agreements = []
    for kind in _KINDS:
        checkpoint()
        offset, scale = offset_and_scale(samples, kind)
        agreements.append(_agreement((samples[rows] - offset) / scale, chances))
    best = int(np.mean(agreements, axis=1).argmax())
    gains = agreements[best] - agreements[0]
    is_clear = gains.mean() > _STANDARD_ERRORS * gains.std(ddof=1) / np.sqrt(len(gains))
    return _KINDS[best if is_clear else 0]


def _agreement(points: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """For each row, the chance that it has the class of one of its neighbours."""
    centred = near_one(points - points[0])[0]  # a search by products loses its digits on a large offset
    nearest = NearestNeighbors(n_neighbors=_NEIGHBOURS, algorithm="brute").fit(centred).kneighbors()[1]
    return (chances * chances[nearest].mean(axis=1)).sum(axis=1)
