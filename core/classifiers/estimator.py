"""What our classifiers share: the checks and units of what they are given, and the answers that they give."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from ..atypicality.units import unit_of
from ..belief.decisions import most_probable
from ..belief.frames import UNKNOWN
from ..belief.mass import Mass, as_labels, assemble, restacked
from ..errors import InputError
from ..rich_labels.refined import refine_if_safe
from ..version import __version__
from .assessment import Opinion, queries, query
from .evidence.model import Evidence, Query
from .inputs import (
    Features,
    Labels,
    checked_features,
    checked_labels,
    class_array,
    matched_to_rows,
    row_weights,
    with_sorted_frame,
)
from .label_matching import as_classes, class_chances, positions

_FARTHEST = 1e100  # in units of the training data; its square is still a float


class RichLabelClassifier(ClassifierMixin, BaseEstimator, ABC):
    classes_: np.ndarray
    refine: bool
    _fitted: Evidence

    @abstractmethod
    def _check_parameters(self) -> None: ...

    @abstractmethod
    def _fit(self, samples: np.ndarray, features: Features, labels: Mass) -> None:
        """Set ``_fitted``. The samples are the features shifted by their medians, and divided by ``_unit``."""

    def _opinion(self, query: Query) -> Opinion:
        return Opinion(self._fitted, query, s=0.0, operator="cf1", rule="dominance")  # at C = 1, Cf1 changes nothing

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
        classifier
            This classifier, fitted.
        """
        self.__dict__.pop("_fitted", None)  # a refused fit must not leave the old model under new classes or units
        self._check_parameters()
        if not isinstance(self.refine, bool | np.bool_):
            raise InputError(f"refine must be True or False, not {self.refine!r}.")
        samples = checked_features(self, X, reset=True)
        self._columns = list(X.columns) if isinstance(X, pd.DataFrame) else []
        self._row_names = X.index if isinstance(X, pd.DataFrame) else pd.RangeIndex(len(samples))
        labels = self._training_labels(X, y, samples)
        # Trees and brute-force neighbours lose their digits on features with a large offset.
        self._origin = np.quantile(samples, 0.5, axis=0, method="lower")
        shifted = samples - self._origin
        self._unit = unit_of(np.abs(shifted).max(axis=1))  # one for all features, which keeps the ratios of distances
        self._fit(shifted / self._unit, self._features(X), labels)
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """The known class with the largest pignistic probability; in a tie, the first.

        Where evidential k-NN is so far from the data that they round to equal, it is what the neighbours favour.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N,)
            One of ``classes_`` for each point, never ``UNKNOWN``.
        """
        best = self._in_blocks(X, Opinion.best_classes)
        return self.classes_[best]

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """The pignistic probabilities of the evidence's mass, before any operator revises it.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N, M)
            Over the M ``classes_``. Each row adds up to 1.
        """
        return self._in_blocks(X, Opinion.pignistic)

    def predict_mass(self, X: ArrayLike) -> Mass:
        """The evidence's masses, revised by the operator if the classifier has one.

        Counted labels may give five million masses, or one a row and class. Evidential k-NN has ``combine``'s limits.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        Mass
            A batch of N. Its frame is ``classes_``, followed by ``UNKNOWN`` if an operator opens the world.
        """
        return self._assess(X).revised()

    def predict_set(self, X: ArrayLike) -> NDArray[np.bool_]:
        """The set of classes that the decision rule keeps at each point.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of bool, of shape (N, M + 1)
            Over the M ``classes_``, then ``UNKNOWN``.
        """
        return self._in_blocks(X, Opinion.decision)

    def score(self, X: ArrayLike, y: Labels, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of ``predict``. Against a mass, a prediction earns its pignistic probability.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.
        y : array-like of shape (N,), or Mass
            Their true classes, or a batch of N labels.
        sample_weight : array-like of shape (N,), optional
            How much each row counts.

        Returns
        -------
        float
            In [0, 1]: the accuracy to expect if each true class is drawn from its label's pignistic probabilities.
        """
        y, sample_weight = matched_to_rows(X, y, sample_weight)
        labels = restacked(y)
        if not isinstance(labels, Mass):
            return super().score(X, labels, sample_weight)
        frame = as_classes(self.classes_)
        predicted = positions(self.predict(X), frame)
        chances = class_chances(as_labels(labels, len(predicted)), frame)
        earned = chances[np.arange(len(predicted)), predicted]
        return float(np.average(earned, weights=row_weights(sample_weight, len(earned))))

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_pickled_by": __version__}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("_pickled_by", None) != __version__ and "_fitted" in state:
            warnings.warn(
                f"This {type(self).__name__} was fitted by another version of Belief Lab than {__version__}, "
                "and may fail or answer wrongly. Fit it again.",
                stacklevel=2,
            )
        super().__setstate__(state)

    def _training_labels(self, X: ArrayLike, y: Labels, samples: np.ndarray) -> Mass:
        """The labels to learn from, on the frame of ``classes_``."""
        given, self.refined_ = checked_labels(X, y), False
        if not isinstance(given, Mass):
            self.classes_ = np.unique(given)
            return as_labels(Mass.from_labels(given, self.classes_), len(samples))
        if UNKNOWN in given.frame:
            raise InputError("Training labels cannot have UNKNOWN in their frame.")
        labels = with_sorted_frame(as_labels(given, len(samples)))
        if not isinstance(y, Mass):
            _require_every_class(labels)
        self.classes_ = class_array(labels.frame)
        if self.refine:
            labels, self.refined_ = refine_if_safe(samples, labels)
        return labels

    def _check_fitted(self) -> None:
        check_is_fitted(self, "_fitted")

    def _points(self, X: ArrayLike) -> np.ndarray:
        """X in the units of the samples."""
        self._check_fitted()
        points = checked_features(self, X, reset=False)
        columns = list(X.columns) if isinstance(X, pd.DataFrame) else self._columns
        if columns != self._columns and set(columns) == set(self._columns):  # scikit-learn checks only text
            raise InputError(f"The columns of X must be in the same order as in fit: {self._columns}.")
        with np.errstate(over="ignore"):
            return np.clip((points - self._origin) / self._unit, -_FARTHEST, _FARTHEST)

    def _features(self, X: ArrayLike) -> Features:
        """An ``X`` that has passed the checks, in its own units, and with column names if ``fit`` had them."""
        columns = self._columns or list(getattr(self, "feature_names_in_", []))
        if columns and isinstance(X, pd.DataFrame):
            return X.set_axis(columns, axis=1).reset_index(drop=True)
        values = np.asarray(X, dtype=np.float64)
        return pd.DataFrame(values, columns=columns) if columns else values

    def _in_blocks(self, X: ArrayLike, answer: Callable[[Any], np.ndarray]) -> np.ndarray:
        points = self._points(X)
        blocks = queries(self._fitted, points, self._features(X))
        return np.concatenate([answer(self._opinion(block)) for block in blocks])

    def _assess(self, X: ArrayLike) -> Opinion:
        """All points at once, from one search for neighbours."""
        points = self._points(X)
        return self._opinion(query(self._fitted.index, points, self._features(X)))


def numbered(labels: Mass) -> Mass:
    """The labels with each class's position as its name, so that a classifier's sorted classes keep their order."""
    return assemble(tuple(range(len(labels.frame))), labels._members, labels._values, len(labels))


def _require_every_class(labels: Mass) -> None:
    """scikit-learn cannot stratify a list of single masses, so a fold of sorted rows may lack a whole class."""
    likeliest = most_probable(labels)
    is_favoured = likeliest[~likeliest.all(axis=1)].any(axis=0)
    if is_favoured.any() and not is_favoured.all():
        raise InputError(
            f"No training label favours {labels.frame[is_favoured.argmin()]!r}. scikit-learn cannot stratify a list "
            "of single masses, so a split may have lost that class. Give the labels as Mass.stack(labels)."
        )
