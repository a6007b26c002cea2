"""Scores for predictions that are sets of classes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from ..belief.checks import one_of
from ..errors import InputError
from .annotations import Labels
from .inputs import refusing
from .label_matching import as_classes, in_class_order, positions

# The utility a·x − b·x² of a discounted accuracy x. It is worth 0.65 or 0.80 at x = ½, and 1 at x = 1.
_UTILITIES = {"u65": (1.6, 0.6), "u80": (2.2, 1.2)}
ScorerName = Literal["coverage", "neg_size", "determinacy", "u65", "u80", "detection", "neg_false_alarm"]


def set_scores(y_true: Labels, sets: ArrayLike, classes: Iterable[Hashable]) -> pd.Series:
    """Score set-valued predictions.

    ``UNKNOWN`` counts as one more label. It adds 1 to the size of a set that holds it, and it is the
    right answer for a row whose true class is not among ``classes``.

    Parameters
    ----------
    y_true : array-like of shape (N,), or Mass
        The true classes, or a batch of N certain labels.
    sets : array-like of bool, of shape (N, M + 1)
        Over ``classes``, then ``UNKNOWN``, as ``predict_set`` gives them. A DataFrame whose
        columns name the classes may have them in any order.
    classes : iterable of M labels
        The known classes, such as a model's ``classes_``.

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
    truth = positions(y_true, frame)
    with refusing():
        sets = np.asarray(in_class_order(sets, frame))
    if sets.shape != (len(truth), len(frame) + 1):
        raise InputError(
            f"Mismatched lengths: {len(truth)} labels and {len(frame)} classes need sets of shape "
            f"{(len(truth), len(frame) + 1)}, with UNKNOWN last, not {sets.shape}."
        )
    if pd.isna(sets).any() or not np.isin(sets, (0, 1)).all():
        raise InputError("The sets must be booleans.")
    return pd.Series(scores_by_position(truth, sets.astype(bool)))


def scores_by_position(truth: np.ndarray, sets: np.ndarray) -> dict[str, float]:
    """As ``set_scores``, where ``truth`` holds each row's right column."""
    size, hit = sets.sum(axis=1), sets[np.arange(len(sets)), truth]
    novel, discounted = truth == sets.shape[1] - 1, hit / np.maximum(size, 1)
    values = {
        "coverage": hit,
        "size": size,
        "determinacy": size == 1,
        **{name: a * discounted - b * discounted**2 for name, (a, b) in _UTILITIES.items()},
        "detection": sets[novel, -1],
        "false_alarm": sets[~novel, -1],
    }
    return {name: float(rows.mean()) if len(rows) else np.nan for name, rows in values.items()}


@dataclass(frozen=True)
class _Scorer:
    name: str

    def __call__(self, estimator: Any, X: ArrayLike, y: Labels) -> float:
        while not hasattr(estimator, "predict_set"):
            if isinstance(estimator, Pipeline):
                X, estimator = estimator[:-1].transform(X) if len(estimator) > 1 else X, estimator[-1]
            elif hasattr(estimator, "best_estimator_"):
                estimator = estimator.best_estimator_
            else:
                raise InputError(f"{type(estimator).__name__} has no predict_set.")
        value = set_scores(y, estimator.predict_set(X), estimator.classes_)[self.name.removeprefix("neg_")]
        return float(-value if self.name.startswith("neg_") else value)


def set_scorer(name: ScorerName) -> Callable[[BaseEstimator, ArrayLike, Labels], float]:
    """One of ``set_scores`` for scikit-learn's ``scoring=``. It sees through a ``Pipeline`` or a search.

    Parameters
    ----------
    name : {"coverage", "determinacy", "u65", "u80", "detection", "neg_size", "neg_false_alarm"}
        The last two are negated, since scikit-learn takes greater for better.

    Returns
    -------
    callable
        ``scorer(estimator, X, y)``, which gives one number.

    Examples
    --------
    >>> from core import CautiousClassifier, set_scorer
    >>> X, y = [[0], [1], [2], [3], [10], [11], [12], [13]], list("aaaabbbb")
    >>> set_scorer("coverage")(CautiousClassifier(n_neighbors=4).fit(X, y), X, y)
    1.0
    """
    one_of(name, get_args(ScorerName), "score")
    return _Scorer(name)
