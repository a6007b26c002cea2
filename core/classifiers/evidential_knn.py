"""The evidential k-nearest-neighbour classifier (Denœux 1995), on hard or rich labels."""

from collections.abc import Iterator
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..atypicality.neighbour_search import NearestNeighbors
from ..belief.checks import as_count
from ..belief.decisions import interval_dominance
from ..belief.mass import Mass
from ..belief.set_pairs import spans
from ..errors import InputError
from .estimator import RichLabelClassifier
from .inputs import Labels
from .neighbour_masses import GAMMAS, NeighbourMasses, bandwidths

_NEIGHBOURS_AT_ONCE = 500_000


class EvidentialKNN(RichLabelClassifier):
    """Discount the labels of the K nearest samples by distance, and combine them by Dempster's rule (Denœux 1995).

    A neighbour at the distance d has the reliability 0.95·exp(−γ d²), and the rest of its mass goes to the whole
    frame. Features are not scaled: put ``AutoScaler`` before it in a ``Pipeline``.

    Parameters
    ----------
    n_neighbors : int
        K. A smaller training set is used whole.
    gamma : {"mdrl", "evclass"} or float
        ``"mdrl"`` is 1 / MDRL² of the neighbour's class, which does not depend on the unit of distance.
        ``"evclass"`` is 1 / MDRL, from which R's evclass starts on hard labels. A positive number is every
        neighbour's γ. For a rich label, the classes' MDRL are averaged by its pignistic probabilities. Past
        5,000 training rows, each class's MDRL comes from a fixed random sample of at most 1,000.
    refine : bool
        Sharpen rich training labels first, by ``refine_labels``. This is Belief Lab's extension.

    Attributes
    ----------
    classes_ : ndarray of shape (M,)
        The sorted labels, or the sorted frame of a ``Mass`` batch.
    refined_ : bool
        Whether ``fit`` sharpened the labels.
    n_features_in_ : int
        P, the number of features seen in ``fit``.

    Examples
    --------
    >>> from core import EvidentialKNN
    >>> model = EvidentialKNN(n_neighbors=2).fit([[0], [1], [10], [11]], list("aabb"))
    >>> model.predict_mass([[1]])[0]
    Mass({a}: 0.9675, {a, b}: 0.03253)
    >>> model.predict_set([[1], [100]]).tolist()  # a, b, UNKNOWN
    [[True, False, False], [True, True, False]]
    """

    def __init__(self, n_neighbors: int = 7, gamma: str | float = "mdrl", *, refine: bool = False) -> None:
        self.n_neighbors = n_neighbors
        self.gamma = gamma
        self.refine = refine

    def fit(self, X: ArrayLike, y: Labels) -> Self:
        """Learn from hard labels, or from a ``Mass`` batch with one row a sample.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The training samples: dense, finite numbers.
        y : array-like of shape (N,), or Mass
            Their classes, or a batch of N masses whose frame does not hold ``UNKNOWN``.

        Returns
        -------
        EvidentialKNN
            This classifier, fitted.
        """
        self._check_parameters()
        samples, labels = self._training_data(X, y)
        self._learn_row_names(X, len(samples))
        samples = self._learn_units(samples)
        self._index = NearestNeighbors(n_neighbors=min(self.n_neighbors, len(samples))).fit(samples)
        self._fitted = NeighbourMasses(labels, bandwidths(samples, labels, self.gamma, self._unit))
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """The class with the largest pignistic probability; in a tie, the first.

        Far from the data, where the probabilities round to equal, it is still the class that the neighbours favour.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N,)
            One of ``classes_`` for each point.
        """
        best = [self._fitted.best_classes(*block) for block in self._neighbours(X)]
        return self.classes_[np.concatenate(best)]

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """The pignistic probabilities of the combined mass.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N, M)
            Over the M ``classes_``. Each row adds up to 1.
        """
        return np.concatenate([m.pignistic() for m in self._masses(X)])

    def predict_mass(self, X: ArrayLike) -> Mass:
        """The combined masses. On labels that name sets of classes, it has the limits of ``combine``.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        Mass
            A batch of N, whose frame is ``classes_``.
        """
        points = self._points(X)
        distances, nearest = self._index.kneighbors(points)
        return self._fitted.mass(nearest, distances)

    def predict_set(self, X: ArrayLike) -> NDArray[np.bool_]:
        """The classes that interval dominance keeps. Far from the data, that is all of them.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of bool, of shape (N, M + 1)
            Over the M ``classes_``, then ``UNKNOWN``, which this classifier never keeps.
        """
        return np.concatenate([_decision(m) for m in self._masses(X)])

    def _proba_and_set(self, X: ArrayLike) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Both answers from one search, in blocks of rows."""
        return ((m.pignistic(), _decision(m)) for m in self._masses(X))

    def _masses(self, X: ArrayLike) -> Iterator[Mass]:
        for nearest, distances in self._neighbours(X):
            yield from self._fitted.masses(nearest, distances)

    def _neighbours(self, X: ArrayLike) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each point's nearest samples and their distances, in blocks of rows."""
        points = self._points(X)
        for rows in spans(len(points), max(1, _NEIGHBOURS_AT_ONCE // self._index.n_neighbors)):
            distances, nearest = self._index.kneighbors(points[rows])
            yield nearest, distances

    def _check_parameters(self) -> None:
        as_count(self.n_neighbors, "n_neighbors")
        gamma = self.gamma
        is_named = isinstance(gamma, str) and gamma in GAMMAS
        is_positive = isinstance(gamma, Real) and not isinstance(gamma, bool) and 0 < float(gamma) < np.inf
        if not (is_named or is_positive):
            raise InputError(f'gamma must be "mdrl", "evclass" or a positive number, not {gamma!r}.')


def _decision(m: Mass) -> np.ndarray:
    return np.column_stack([interval_dominance(m), np.zeros(len(m), dtype=bool)])
