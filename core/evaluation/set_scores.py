"""Scores for predictions that are sets of classes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.metadata_routing import MetadataRequest

from ..belief.checks import one_of
from ..belief.frames import UNKNOWN
from ..belief.mass import selector
from ..classifiers.inputs import Labels, matched_to_rows, refusing, row_weights
from ..classifiers.label_matching import as_classes, class_chances, in_class_order
from ..classifiers.set_prediction import innermost
from ..errors import InputError

# The utility a·x − b·x² of a discounted accuracy x. It is worth 0.65 or 0.80 at x = ½, and 1 at x = 1.
_UTILITIES = {"u65": (1.6, 0.6), "u80": (2.2, 1.2)}
ScorerName = Literal["coverage", "neg_size", "determinacy", "u65", "u80", "detection", "neg_false_alarm"]


def set_scores(
    y_true: Labels, sets: ArrayLike, classes: Iterable[Hashable], *, sample_weight: ArrayLike | None = None
) -> pd.Series:
    """Score set-valued predictions.

    ``UNKNOWN`` counts as one more label. It adds 1 to the size of a set that holds it, and it is the
    right answer for a row whose true class is not among ``classes``.

    Against a rich label, a score is the one to expect if the true class is drawn from the
    label's pignistic probabilities. ``detection`` and ``false_alarm`` weigh each row by its chance
    of being novel, or known.

    Parameters
    ----------
    y_true : array-like of shape (N,), or Mass
        The true classes, or a batch of N labels, certain or not.
    sets : array-like of bool, of shape (N, M + 1) or (N, M)
        Over ``classes``, then ``UNKNOWN``, as ``predict_set`` gives them. With M columns, no set
        holds ``UNKNOWN``. A DataFrame whose columns name the classes may have them in any order.
        A Series of labels or weights is matched to its index.
    classes : iterable of M labels
        The known classes, such as a model's ``classes_``.
    sample_weight : array-like of shape (N,), optional
        How much each row counts.

    Returns
    -------
    Series
        ``coverage``, the share of sets that hold the right answer; their mean ``size``;
        ``determinacy``, the share of size 1; ``u65`` and ``u80``, the utilities of Zaffalon, Corani
        and Mauá (2012); ``detection``, the share of novel rows whose set holds ``UNKNOWN``; and
        ``false_alarm``, that share among the others. A rate over no rows is NaN.

    Examples
    --------
    >>> from core import set_scores
    >>> scores = set_scores(["a", "b"], [[True, False, False], [True, True, False]], ["a", "b"])
    >>> scores[["coverage", "size", "u65"]].round(3).tolist()
    [1.0, 1.5, 0.825]
    """
    frame = as_classes(classes)
    if frame[-1] is UNKNOWN:  # as in the frame of a mass that Cf2 revised
        frame = frame[:-1]
    y_true, sample_weight = matched_to_rows(sets, y_true, sample_weight)
    chances = class_chances(y_true, frame)
    names_unknown = isinstance(sets, pd.DataFrame) and UNKNOWN in list(sets.columns)
    with refusing():
        sets = np.asarray(in_class_order(sets, frame))
    if sets.shape == (chances.shape[0], len(frame)) and not names_unknown:
        sets = np.column_stack([sets, np.zeros(len(sets), dtype=bool)])
    if sets.shape != chances.shape:
        raise InputError(
            f"Mismatched lengths: {chances.shape[0]} labels and {len(frame)} classes need sets of shape "
            f"{chances.shape}, with UNKNOWN last, or without that column, not {sets.shape}."
        )
    if pd.isna(sets).any() or not np.isin(sets, (0, 1)).all():
        raise InputError("The sets must be booleans.")
    return pd.Series(_expected_scores(chances, sets.astype(bool), row_weights(sample_weight, len(sets))))


def scores_by_position(truth: np.ndarray, sets: np.ndarray) -> dict[str, float]:
    """As ``set_scores``, where ``truth`` holds each row's right column."""
    return _expected_scores(selector(truth, sets.shape[1]), sets, np.ones(len(sets)))


def _expected_scores(chances: sparse.csr_array, sets: np.ndarray, weights: np.ndarray) -> dict[str, float]:
    size, hit = sets.sum(axis=1), (chances * sets).sum(axis=1)
    discounted = 1 / np.maximum(size, 1)  # what a set earns if it holds the right answer
    novel, known = chances[:, -1:].sum(axis=1), chances[:, :-1].sum(axis=1)
    return {
        "coverage": _mean(hit, weights),
        "size": _mean(size, weights),
        "determinacy": _mean(size == 1, weights),
        **{name: _mean(hit * (a * discounted - b * discounted**2), weights) for name, (a, b) in _UTILITIES.items()},
        "detection": _mean(sets[:, -1], weights * novel),
        "false_alarm": _mean(sets[:, -1], weights * known),
    }


def _mean(values: np.ndarray, weights: np.ndarray) -> float:
    return float(np.average(values, weights=weights)) if weights.sum() else np.nan


@dataclass(unsafe_hash=True)
class _Scorer:
    name: str
    weight_request: bool | str | None = field(default=None, compare=False, repr=False)

    def __call__(self, estimator: Any, X: ArrayLike, y: Labels, sample_weight: ArrayLike | None = None) -> float:
        y, sample_weight = matched_to_rows(X, y, sample_weight)
        estimator, X = innermost(estimator, X)
        scores = set_scores(y, estimator.predict_set(X), estimator.classes_, sample_weight=sample_weight)
        value = scores[self.name.removeprefix("neg_")]
        return float(-value if self.name.startswith("neg_") else value)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Under metadata routing: whether to take the weights, or the name under which they come."""
        self.weight_request = sample_weight
        return self

    def get_metadata_routing(self) -> MetadataRequest:
        request = MetadataRequest(owner=repr(self))
        request.score.add_request(param="sample_weight", alias=self.weight_request)
        return request

    def _accept_sample_weight(self) -> bool:
        """Without routing, a search asks this of each scorer in a dict."""
        return True


def set_scorer(name: ScorerName) -> _Scorer:
    """One of ``set_scores`` for scikit-learn's ``scoring=``. It sees through a ``Pipeline`` or a search.

    Parameters
    ----------
    name : {"coverage", "determinacy", "u65", "u80", "detection", "neg_size", "neg_false_alarm"}
        The last two are negated, since scikit-learn takes greater for better.

    Returns
    -------
    callable
        ``scorer(estimator, X, y, sample_weight=None)``, which gives one number. Under metadata routing, its
        ``set_score_request(sample_weight=True)`` asks for the weights.

    Examples
    --------
    >>> from core import CautiousClassifier, set_scorer
    >>> X, y = [[0], [1], [2], [3], [10], [11], [12], [13]], list("aaaabbbb")
    >>> set_scorer("coverage")(CautiousClassifier(n_neighbors=4).fit(X, y), X, y)
    1.0
    """
    one_of(name, get_args(ScorerName), "score")
    return _Scorer(name)
