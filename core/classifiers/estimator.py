"""What our classifiers share: how they check their features and labels, and the units in which they work."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..belief.frames import UNKNOWN
from ..belief.mass import Mass, as_labels, restacked
from ..errors import InputError
from .accuracy import RichLabelClassifierMixin
from .annotations import Labels
from .inputs import refusing, require_dense, require_present
from .units import common_unit

_FARTHEST = 1e100  # in units of the training data; its square is still a float


class RichLabelClassifier(RichLabelClassifierMixin, BaseEstimator):
    """A subclass keeps what it fits in ``_learnt``."""

    def _training_data(self, X: ArrayLike, y: Labels) -> tuple[np.ndarray, Mass]:
        require_dense(X)
        self._columns = list(X.columns) if isinstance(X, pd.DataFrame) else []
        y = restacked(y)
        if isinstance(y, Mass):
            with refusing():
                points = validate_data(self, X, dtype=np.float64)
            if UNKNOWN in y.frame:
                raise InputError("Training labels cannot have UNKNOWN in their frame.")
            self.classes_ = pd.Index(y.frame, tupleize_cols=False).to_numpy()
            return points, as_labels(y, len(points))
        with refusing():
            require_present(y)
            points, classes = validate_data(self, X, y, dtype=np.float64)
            check_classification_targets(classes)
            self.classes_ = np.unique(classes)
        return points, Mass.from_labels(classes, self.classes_)

    def _learn_units(self, samples: np.ndarray) -> np.ndarray:
        """The samples shifted by their medians and divided by ``_unit``, as ``_points`` gives later points."""
        # Trees and brute-force neighbours lose their digits on features with a large offset.
        self._origin = np.quantile(samples, 0.5, axis=0, method="lower")
        shifted = samples - self._origin
        self._unit = common_unit(shifted)
        return shifted / self._unit

    def _points(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self, "_learnt")
        require_dense(X)
        with refusing():
            points = validate_data(self, X, dtype=np.float64, reset=False)
        columns = list(X.columns) if isinstance(X, pd.DataFrame) else self._columns
        if columns != self._columns and set(columns) == set(self._columns):  # scikit-learn checks only text
            raise InputError(f"The columns of X must be in the same order as in fit: {self._columns}.")
        with np.errstate(over="ignore"):
            return np.clip((points - self._origin) / self._unit, -_FARTHEST, _FARTHEST)
