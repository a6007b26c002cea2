"""Belief Lab's extension: sets with a stated coverage, by split conformal prediction."""

from copy import deepcopy
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.frozen import FrozenEstimator
from sklearn.utils.validation import check_is_fitted

from ..belief.type_aliases import Booleans
from ..errors import InputError
from .cautious import CautiousClassifier
from .evidential_knn import EvidentialKNN
from .inputs import Labels
from .label_matching import as_classes, positions
from .set_prediction import innermost

_TIE_BREAKERS = 30  # training samples
_DECIMALS = 10  # scores that differ only by rounding are tied


class Covering(FrozenEstimator):
    """A frozen classifier whose sets hold each class with a (support, nearness) of at least ``cut``."""

    def __init__(self, estimator: BaseEstimator, cut: tuple[float, float]) -> None:
        super().__init__(estimator)
        self.cut = cut

    def predict_set(self, X: ArrayLike) -> Booleans:
        """Booleans of shape (N, M + 1): over the M ``classes_``, then ``UNKNOWN``."""
        support, nearness = _scores(self.estimator, X)
        least_support, least_nearness = self.cut
        return (support > least_support) | ((support == least_support) & (nearness >= least_nearness))


def with_coverage(fitted: BaseEstimator, X: ArrayLike, y: Labels, coverage: float = 0.9) -> Covering:
    """A copy of a classifier whose ``predict_set`` holds the true class as often as asked. This is our extension.

    The guarantee is that of split conformal prediction: it holds on average over these rows and new ones, if all are
    drawn alike. A set always holds the class of ``predict``, and ``UNKNOWN`` where the classifier's own set does.

    Parameters
    ----------
    fitted : fitted estimator
        A ``CautiousClassifier`` or ``EvidentialKNN``, perhaps inside pipelines and searches. It is not changed.
    X : array-like of shape (N, P)
        Rows that it has not learnt from, at least coverage / (1 − coverage) of them.
    y : array-like of shape (N,)
        Their true classes, by position. One that the classifier never saw counts as ``UNKNOWN``.
    coverage : float
        The share of sets that should hold the true class, strictly between 0 and 1.

    Returns
    -------
    fitted estimator
        Only its ``predict_set`` differs from that of ``fitted``. It is frozen: ``fit`` does nothing.

    Examples
    --------
    >>> from core import CautiousClassifier, with_coverage
    >>> model = CautiousClassifier(n_neighbors=4, s=20).fit([[x] for x in range(8)], list("aaaabbbb"))
    >>> model.predict_set([[1]]).tolist()  # a, b, UNKNOWN
    [[True, True, False]]
    >>> with_coverage(model, [[0.5], [1.5], [5.5], [6.5]], list("aabb"), coverage=0.8).predict_set([[1]]).tolist()
    [[True, False, False]]
    """
    needed = rows_needed(coverage)
    classifier = _unwrapped(fitted, X)[0]
    truth = positions(y, as_classes(classifier.classes_))
    if len(truth) < needed:
        raise InputError(
            f"A coverage of {float(coverage):g} needs at least {needed:,} held-out rows with a true class, "
            f"not {len(truth):,}. Give more rows, or ask for less."
        )
    support, nearness = _scores(fitted, X)
    if len(support) != len(truth):
        raise InputError(f"Mismatched lengths: X has {len(support):,} rows, and y has {len(truth):,}.")
    rows = np.arange(len(truth))
    of_truth = sorted(zip(support[rows, truth].tolist(), nearness[rows, truth].tolist(), strict=True), reverse=True)
    rank = ceil((len(truth) + 1) * _exact(coverage))
    return Covering(deepcopy(fitted), of_truth[rank - 1])


def rows_needed(coverage: float) -> int:
    """The least N for which the rank ⌈(N + 1) · coverage⌉ is at most N."""
    if not isinstance(coverage, Real) or not 0 < float(coverage) < 1:
        raise InputError(f"coverage must lie strictly between 0 and 1, such as 0.9, not {coverage!r}.")
    return ceil(_exact(coverage) / (1 - _exact(coverage)))


def _exact(share: float) -> Fraction:
    """The decimal as it was typed. In floats, 0.9 / (1 − 0.9) is more than 9."""
    return Fraction(str(share))


def _unwrapped(estimator: Any, X: Any) -> tuple[Any, Any]:
    classifier, points = innermost(estimator, X)
    if isinstance(classifier, FrozenEstimator):
        return _unwrapped(classifier.estimator, points)
    if not isinstance(classifier, CautiousClassifier | EvidentialKNN):
        raise InputError(f"This needs a CautiousClassifier or an EvidentialKNN, not {type(classifier).__name__}.")
    check_is_fitted(classifier, "_fitted")
    return classifier, points


def _scores(estimator: BaseEstimator, X: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Each class's support, and the nearness that breaks its ties. Both have ``UNKNOWN`` as their last column.

    The support is the probability, but infinite for what every set holds. Any other ``UNKNOWN`` comes last.
    """
    classifier, points = _unwrapped(estimator, X)
    unknown = np.where(classifier.predict_set(points)[:, -1], np.inf, -np.inf)
    support = np.column_stack([classifier.predict_proba(points).round(_DECIMALS), unknown])
    predicted = positions(classifier.predict(points), as_classes(classifier.classes_))
    support[np.arange(len(support)), predicted] = np.inf
    nearness = _nearness(classifier, points).round(_DECIMALS)
    return support, np.where(support == np.inf, 0, nearness)


def _nearness(classifier: Any, X: ArrayLike) -> np.ndarray:
    """Each class's share of the nearest labels, weighed by 1 / distance. For ``UNKNOWN``, the least distance."""
    parts = classifier._fitted
    if isinstance(classifier, CautiousClassifier):
        index, labels = parts.index, parts.evidence.labels
    else:
        index, labels = classifier._index, parts.labels
    distances, nearest = index.kneighbors(classifier._points(X), min(_TIE_BREAKERS, len(labels)))
    weights, stated = 1 / (distances + 10.0**-_DECIMALS), labels.pignistic()
    votes = sum(weights[:, [k]] * stated[nearest[:, k]] for k in range(nearest.shape[1]))
    return np.column_stack([votes / weights.sum(axis=1, keepdims=True), distances[:, 0]])
