"""What our classifiers share: checks on features and labels, their units, and a ``score`` for rich labels."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..atypicality.units import common_unit
from ..belief.alignment import in_row_order
from ..belief.decisions import most_probable
from ..belief.frames import UNKNOWN, Frame, encode
from ..belief.mass import Mass, as_labels, assemble, restacked
from ..errors import InputError
from ..rich_labels.refined import refine_if_safe
from ..version import __version__
from .inputs import Features, Labels, matched_to_rows, refusing, require_dense, require_present, row_weights
from .label_matching import as_classes, class_chances, positions

_FARTHEST = 1e100  # in units of the training data; its square is still a float


class RichLabelClassifier(ClassifierMixin, BaseEstimator):
    """A subclass keeps what it fits in ``_fitted``."""

    classes_: np.ndarray
    predict: Any
    refine: bool
    refined_: bool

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

    def _training_data(self, X: ArrayLike, y: Labels) -> tuple[np.ndarray, Mass]:
        if not isinstance(self.refine, bool | np.bool_):
            raise InputError(f"refine must be True or False, not {self.refine!r}.")
        require_dense(X)
        self._columns = list(X.columns) if isinstance(X, pd.DataFrame) else []
        self.refined_ = False
        was_batch = isinstance(y, Mass)
        y = restacked(in_row_order(y, X))
        if isinstance(y, Mass):
            with refusing():
                points = validate_data(self, X, dtype=np.float64)
            if UNKNOWN in y.frame:
                raise InputError("Training labels cannot have UNKNOWN in their frame.")
            labels = as_labels(y, len(points))
            if not was_batch:
                _require_every_class(labels)
            in_order = encode(_as_array(labels.frame))[0]  # scikit-learn's scores assume sorted classes
            self.classes_ = _as_array(in_order)
            if labels.frame != in_order:
                labels = labels.extend(in_order)
            if self.refine:
                labels, self.refined_ = refine_if_safe(points, labels)
            return points, labels
        with refusing():
            require_present(y)
            points, classes = validate_data(self, X, y, dtype=np.float64)
            check_classification_targets(classes)
            self.classes_ = np.unique(classes)
        return points, Mass.from_labels(classes, self.classes_)

    def _learn_row_names(self, X: ArrayLike, n_rows: int) -> None:
        self._row_names = X.index if isinstance(X, pd.DataFrame) else pd.RangeIndex(n_rows)

    def _learn_units(self, samples: np.ndarray) -> np.ndarray:
        """The samples shifted by their medians and divided by ``_unit``, as ``_points`` gives later points."""
        # Trees and brute-force neighbours lose their digits on features with a large offset.
        self._origin = np.quantile(samples, 0.5, axis=0, method="lower")
        shifted = samples - self._origin
        self._unit = common_unit(shifted)
        return shifted / self._unit

    def _points(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "_fitted")
        require_dense(X)
        with refusing():
            points = validate_data(self, X, dtype=np.float64, reset=False)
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


def _as_array(frame: Frame) -> np.ndarray:
    return pd.Index(frame, tupleize_cols=False).to_numpy()
