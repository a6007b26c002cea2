"""Belief Lab's extension: sets with a stated coverage, by split conformal prediction."""

from copy import deepcopy
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from scipy.stats import binom
from sklearn.base import BaseEstimator
from sklearn.frozen import FrozenEstimator

from ..belief.alignment import in_row_order
from ..belief.frames import UNKNOWN, Frame
from ..belief.type_aliases import Booleans
from ..errors import InputError
from .estimator import RichLabelClassifier
from .evidence.model import Evidence
from .inputs import Labels
from .label_matching import as_classes, positions
from .set_prediction import innermost

_TIE_BREAKERS = 30  # training samples
_DECIMALS = 10  # scores that differ only by rounding are tied
_SLIGHT = 1e-5  # the weight of the last tie-breaker
_ROW_DECIMALS = 5  # a transformer may round a row differently in fit and afterwards
_CHANCE = 0.001  # at most this share of honest splits is taken for rows that the model learnt from
_MANY_VALUES = 10


class Covering(FrozenEstimator):
    """A frozen classifier whose sets hold each class with a (support, nearness) of at least its column of ``cut``."""

    def __init__(self, estimator: BaseEstimator, cut: np.ndarray) -> None:
        super().__init__(estimator)
        self.cut = cut

    def predict_set(self, X: ArrayLike) -> Booleans:
        """Booleans of shape (N, M + 1): over the M ``classes_``, then ``UNKNOWN``."""
        support, nearness = _scores(self.estimator, X)
        least_support, least_nearness = self.cut
        return (support > least_support) | ((support == least_support) & (nearness >= least_nearness))


def with_coverage(
    fitted: BaseEstimator, X: ArrayLike, y: Labels, coverage: float = 0.9, *, by_class: bool = False
) -> Covering:
    """A copy of a classifier whose ``predict_set`` holds the true class as often as asked. This is our extension.

    The guarantee is that of split conformal prediction: it holds on average over these rows and new ones, if all are
    drawn alike. A set always holds the class of ``predict``, and ``UNKNOWN`` where the classifier's own set does.

    Parameters
    ----------
    fitted : fitted estimator
        A ``CautiousClassifier`` or ``EvidentialKNN``, perhaps inside pipelines and searches. It is not changed.
    X : array-like of shape (N, P)
        At least coverage / (1 − coverage) rows. Rows that it has learnt from are refused.
    y : array-like of shape (N,)
        Their true classes. One that the classifier never saw counts as ``UNKNOWN``.
    coverage : float
        The share of sets that should hold the true class, strictly between 0 and 1.
    by_class : bool
        Reach that share within each class, a rare one too. Each class then needs that many rows.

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
    if not isinstance(by_class, bool | np.bool_):
        raise InputError(f"by_class must be True or False, not {by_class!r}.")
    classifier, points = unwrapped(fitted, X)
    frame = as_classes(classifier.classes_)
    truth = positions(in_row_order(y, X), frame)
    if len(truth) < needed:
        raise InputError(
            f"A coverage of {float(coverage):g} needs at least {needed:,} held-out rows with a true class, "
            f"not {len(truth):,}. Give more rows, or ask for less."
        )
    support, nearness = _scores(fitted, X)
    if len(support) != len(truth):
        raise InputError(f"Mismatched lengths: X has {len(support):,} rows, and y has {len(truth):,}.")
    _refuse_learnt_rows(classifier, points)
    rows = np.arange(len(truth))
    of_truth = np.column_stack([support[rows, truth], nearness[rows, truth]])
    if by_class:
        _require_each_class(truth, frame, coverage)
        cuts = [_cut(of_truth[truth == k], coverage) for k in range(len(frame) + 1)]
    else:
        cuts = [_cut(of_truth, coverage)]
    return Covering(deepcopy(fitted), np.transpose(cuts))


def _cut(scores: np.ndarray, coverage: float) -> list[float]:
    """The (support, nearness) at the conformal rank. With no row, only what every set holds passes it."""
    if not len(scores):
        return [np.inf, 0]
    return sorted(scores.tolist(), reverse=True)[ceil((len(scores) + 1) * _exact(coverage)) - 1]


def _require_each_class(truth: np.ndarray, frame: Frame, coverage: float) -> None:
    needed, counts = rows_needed(coverage), np.bincount(truth, minlength=len(frame))
    named = zip((*frame, UNKNOWN), counts, strict=False)  # UNKNOWN has a count only if some row is of no known class
    if short := [f"{label!r} has {count}" for label, count in named if count < needed]:
        raise InputError(
            f"A coverage of {float(coverage):g} by class needs at least {needed:,} held-out rows of each class, "
            f"but {', '.join(short)}. Give more rows, or ask for less."
        )


def _refuse_learnt_rows(classifier: RichLabelClassifier, X: Any) -> None:
    """Where both tables have ids, even one shared row is found. Ids that name other features are another table's."""
    learnt, held, ids = classifier._fitted.samples, classifier._points(X), classifier._row_names
    n_shared = _too_many_shared(learnt, held)
    if isinstance(X, pd.DataFrame) and classifier._columns and ids.is_unique:
        rows = ids.get_indexer(X.index)
        if np.allclose(learnt[rows[rows >= 0]], held[rows >= 0], rtol=0, atol=10.0**-_ROW_DECIMALS):
            n_shared = n_shared or int((rows >= 0).sum())
    if n_shared:
        raise InputError(
            f"{n_shared:,} of these {len(held):,} rows are rows that the model learnt from, so its "
            "sets would cover new rows less often than asked. Set rows aside before fit, and give only those."
        )


def _too_many_shared(learnt: np.ndarray, held: np.ndarray) -> int:
    """How many held rows equal a learnt one, or 0 if chance explains them.

    Rows may repeat by nature. But then chance alone decides whether two equal rows lie on different sides.
    """
    distinct, kinds = np.unique(np.vstack([learnt, held]).round(_ROW_DECIMALS), axis=0, return_inverse=True)
    sides = np.split(kinds.ravel(), [len(learnt)])
    in_learnt, in_held = (np.bincount(side, minlength=len(distinct)) for side in sides)
    is_pair = in_learnt + in_held == 2
    chance_apart = 2 * len(learnt) * len(held) / (len(kinds) * (len(kinds) - 1))
    too_many_apart = binom.sf((in_held[is_pair] == 1).sum() - 1, is_pair.sum(), chance_apart) < _CHANCE
    is_same_table = np.array_equal(sides[0], sides[1]) or (
        len(distinct) >= _MANY_VALUES and (in_learnt == in_held).all()
    )
    return int(in_held[in_learnt > 0].sum()) if too_many_apart or is_same_table else 0


def rows_needed(coverage: float) -> int:
    """The least N for which the rank ⌈(N + 1) · coverage⌉ is at most N."""
    if not isinstance(coverage, Real) or not 0 < float(coverage) < 1:
        raise InputError(f"coverage must lie strictly between 0 and 1, such as 0.9, not {coverage!r}.")
    return ceil(_exact(coverage) / (1 - _exact(coverage)))


def _exact(share: float) -> Fraction:
    """The decimal as it was typed. In floats, 0.9 / (1 − 0.9) is more than 9."""
    return Fraction(str(share))


def unwrapped(estimator: Any, X: Any) -> tuple[RichLabelClassifier, Any]:
    """Our own classifier within, and X as it reaches that classifier."""
    classifier, points = innermost(estimator, X)
    if isinstance(classifier, Covering):
        return unwrapped(classifier.estimator, points)
    if not isinstance(classifier, RichLabelClassifier):
        raise InputError(f"This needs a CautiousClassifier or an EvidentialKNN, not {type(classifier).__name__}.")
    classifier._check_fitted()
    return classifier, points


def _scores(estimator: BaseEstimator, X: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Each class's support, and the nearness that breaks its ties. Both have ``UNKNOWN`` as their last column.

    The support is the probability, but infinite for what every set holds. Any other ``UNKNOWN`` comes last.
    """
    classifier, points = unwrapped(estimator, X)
    opinion = classifier._assess(points)
    unknown = np.where(opinion.decision()[:, -1], np.inf, -np.inf)
    support = np.column_stack([opinion.pignistic().round(_DECIMALS), unknown])
    support[np.arange(len(support)), opinion.best_classes()] = np.inf
    nearness = _nearness(opinion.evidence, opinion.query.points).round(_DECIMALS)
    return support, np.where(support == np.inf, 0, nearness)


def _nearness(evidence: Evidence, points: np.ndarray) -> np.ndarray:
    """Each class's share of the nearest labels, weighed by 1 / distance. For ``UNKNOWN``, the least distance.

    A rare class often has no share at all, so the distance to its centre counts slightly too.
    """
    distances, nearest = evidence.index.kneighbors(points, min(_TIE_BREAKERS, len(evidence.labels)))
    weights, stated = 1 / (distances + 10.0**-_DECIMALS), evidence.labels.pignistic()
    votes = sum(weights[:, [k]] * stated[nearest[:, k]] for k in range(nearest.shape[1]))
    centres = stated.T @ evidence.samples / np.maximum(stated.sum(axis=0), _SLIGHT)[:, None]
    shares = votes / weights.sum(axis=1, keepdims=True) + _SLIGHT / (1 + cdist(points, centres))
    return np.column_stack([shares, distances[:, 0]])
