"""Take any classifier's probabilities as the shares of K samples, and give the IDM of those counts."""

from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.dummy import DummyClassifier

from ...atypicality.units import feature_units, for_trees
from ...belief.decisions import largest_by_lot
from ...belief.frames import Frame
from ...belief.idm import idm
from ...belief.mass import Mass
from ...errors import InputError
from ..inputs import refusing
from .classifier_parts import is_frozen, seeded, takes_copies, weight_keyword
from .model import Evidence, Query, Training

_LEAST_WEIGHT = 1e-6


class Probabilities(Evidence):
    """The classifier learns each row once for each class that its label names, with that class's weight.

    Where such copies are not known to be safe, it learns each row once, as its likeliest class.
    """

    is_idm = True

    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.names = _class_names(self.labels.frame)
        self.classifier = self._taught(training)
        if not (hasattr(self.classifier, "predict_proba") and hasattr(self.classifier, "classes_")):
            raise InputError(f"The evidence needs predict_proba and classes_, which {training.classifier!r} lacks.")
        names, learnt = self.names.tolist(), np.asarray(self.classifier.classes_).tolist()
        if not set(learnt) <= set(names):
            raise InputError(f"The evidence knows the classes {learnt}, but the labels have the classes {names}.")
        self.columns = [names.index(name) for name in learnt]

    def _taught(self, training: Training) -> Any:
        with refusing():
            classifier = seeded(clone(training.classifier), training.seed)
        weights = _weights(self.labels)
        is_rich = bool(((weights > 0) & (weights < 1 - _LEAST_WEIGHT)).any()) and not is_frozen(classifier)
        keyword = weight_keyword(classifier) if is_rich else None
        needs_copies = np.count_nonzero(weights, axis=1).max() > 1
        self.hardens_labels = is_rich and (keyword is None or (needs_copies and not takes_copies(classifier)))
        rows, classes = np.nonzero(_likeliest(weights, training.seed) if self.hardens_labels else weights)
        if len(set(classes)) < 2 and not is_frozen(classifier):  # many classifiers refuse this
            named = self.names[classes] if len(classes) else self.names
            return DummyClassifier().fit(named, named)
        weighting = {keyword: weights[rows, classes]} if keyword else {}
        with refusing(), config_context(enable_metadata_routing=False):
            classifier.fit(training.features.take(rows, axis=0), self.names[classes], **weighting)
        return classifier

    def counted(self, query: Query) -> sparse.csr_array:
        """No sample has a say of its own. The neighbours only stand as examples."""
        return sparse.csr_array((len(query.points), len(self.labels)))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.zeros(len(query.points))

    def mass(self, query: Query, s: float) -> Mass:
        probabilities = np.zeros((len(query.points), len(self.names)))  # a class that it never saw keeps 0
        with refusing():
            probabilities[:, self.columns] = self.classifier.predict_proba(query.features)
        return idm(min(self.size, len(self.labels)) * probabilities, s, self.labels.frame)


class Unitless(Probabilities):
    """Our own classifiers see each feature in a unit taken from the data, so the user's units change nothing."""

    def __init__(self, training: Training, size: int) -> None:
        self.units = feature_units(training.X)
        super().__init__(training._replace(features=for_trees(training.X, self.units)), size)

    def mass(self, query: Query, s: float) -> Mass:
        return super().mass(query._replace(features=for_trees(query.points, self.units)), s)


def _weights(labels: Mass) -> np.ndarray:
    """By row and class, the pignistic probability without the mass on the whole frame, which says nothing."""
    ignorance = labels._total(labels._members.all(axis=1))
    weights = labels.pignistic() - ignorance[:, None] / len(labels.frame)
    return np.where(weights > _LEAST_WEIGHT, weights, 0)


def _likeliest(weights: np.ndarray, seed: int) -> np.ndarray:
    """A mask of each row's heaviest class. A tie is drawn by lot."""
    heaviest = largest_by_lot(weights, np.random.default_rng(seed).random(weights.shape))
    return (heaviest[:, None] == np.arange(weights.shape[1])) & (weights > 0)


def _class_names(frame: Frame) -> np.ndarray:
    """The user's own where scikit-learn takes them, so that a ``class_weight`` can name them. Or else positions."""
    are_texts = all(isinstance(label, str) for label in frame)
    are_whole = all(isinstance(label, Real) and float(label).is_integer() for label in frame)
    return np.array(frame) if are_texts or are_whole else np.arange(len(frame))
