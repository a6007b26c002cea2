"""``score`` for classifiers that take rich labels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin

from ..belief.checks import as_numbers
from ..belief.mass import Mass, as_labels, restacked
from ..errors import InputError
from .annotations import Labels
from .label_matching import as_classes, class_chances, positions


class RichLabelClassifierMixin(ClassifierMixin):
    """As ``ClassifierMixin``, with a ``score`` that also takes a ``Mass`` batch."""

    classes_: np.ndarray
    predict: Any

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
        labels = restacked(y)
        if not isinstance(labels, Mass):
            return super().score(X, y, sample_weight)
        frame = as_classes(self.classes_)
        predicted = positions(self.predict(X), frame)
        chances = class_chances(as_labels(labels, len(predicted)), frame)
        earned = chances[np.arange(len(predicted)), predicted]
        weights = np.ones(len(earned)) if sample_weight is None else as_numbers(sample_weight, "sample_weight")
        if weights.shape != earned.shape or not weights.sum():
            raise InputError(f"sample_weight must hold {len(earned)} numbers, one a row, that do not add up to 0.")
        return float(np.average(earned, weights=weights))
