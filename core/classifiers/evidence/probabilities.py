"""Take any classifier's probabilities as the shares of K samples, and give the IDM of those counts."""

from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import has_fit_parameter

from ...atypicality.bounds import Bounds
from ...belief.decisions import at_least
from ...belief.frames import Frame
from ...belief.idm import idm
from ...belief.mass import Mass
from ..inputs import refusing
from . import neighbours
from .model import Evidence, EvidenceModel, Query, Training

_LEAST_WEIGHT = 1e-6


class Probabilities(Evidence):
    """The classifier learns each row once for each class that its label names, with that class's weight."""

    is_idm = True

    def __init__(self, training: Training, size: int) -> None:
        super().__init__(training, size)
        self.k = min(size, len(self.labels))
        weights = _weights(self.labels)
        is_rich = bool(((weights > 0) & (weights < 1 - _LEAST_WEIGHT)).any())
        keyword = _weight_keyword(training.classifier)
        self.hardens_labels = is_rich and keyword is None
        if self.hardens_labels:
            weights = _likeliest(weights, training.seed)
        rows, classes = np.nonzero(weights)
        self.names = _class_names(self.labels.frame)
        if len(set(classes)) < 2:  # many classifiers refuse this, and there is nothing to tell apart
            named = self.names[classes] if len(classes) else self.names
            self.classifier = DummyClassifier().fit(named, named)
            return
        self.classifier = _seeded(training.classifier, training.seed)
        weighting = {keyword: weights[rows, classes]} if is_rich and keyword else {}
        with refusing(), config_context(enable_metadata_routing=False):
            self.classifier.fit(training.features.take(rows, axis=0), self.names[classes], **weighting)

    def counted(self, query: Query) -> sparse.csr_array:
        return sparse.csr_array((len(query.points), len(self.labels)))

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.zeros(len(query.points))

    def mass(self, query: Query, s: float) -> Mass:
        probabilities = np.zeros((len(query.points), len(self.names)))  # a class that it never saw keeps 0
        with refusing():
            learnt = [self.names.tolist().index(name) for name in self.classifier.classes_]
            probabilities[:, learnt] = self.classifier.predict_proba(query.features)
        return idm(self.k * probabilities, s, self.labels.frame)

    def bounds_and_sizes(self, query: Query, s: float) -> tuple[Bounds, np.ndarray]:
        return super().bounds_and_sizes(query, s)[0], np.full(len(query.points), float(self.k))


def _weights(labels: Mass) -> np.ndarray:
    """By row and class, the pignistic probability without the mass on the whole frame, which says nothing."""
    ignorance = labels._total(labels._members.all(axis=1))
    weights = labels.pignistic() - ignorance[:, None] / len(labels.frame)
    return np.where(weights > _LEAST_WEIGHT, weights, 0)


def _likeliest(weights: np.ndarray, seed: int) -> np.ndarray:
    """A mask of each row's heaviest class. A tie is drawn by lot, or else the first class would win them all."""
    leads = at_least(weights, weights.max(axis=1, keepdims=True)) & (weights > 0)
    lots = leads * np.random.default_rng(seed).random(weights.shape)
    return leads & (lots == lots.max(axis=1, keepdims=True))


def _weight_keyword(classifier: Any) -> str | None:
    if not isinstance(classifier, Pipeline):
        return "sample_weight" if has_fit_parameter(classifier, "sample_weight") else None
    name, last = classifier.steps[-1]
    keyword = _weight_keyword(last)
    return keyword and f"{name}__{keyword}"


def _class_names(frame: Frame) -> np.ndarray:
    """The user's own where scikit-learn takes them, so that a ``class_weight`` can name them. Or else positions."""
    are_texts = all(isinstance(label, str) for label in frame)
    are_whole = all(isinstance(label, Real) and float(label).is_integer() for label in frame)
    return np.array(frame) if are_texts or are_whole else np.arange(len(frame))


def _seeded(classifier: Any, seed: int) -> Any:
    with refusing():
        copy = clone(classifier)
    unset = [name for name, value in copy.get_params().items() if name.endswith("random_state") and value is None]
    return copy.set_params(**dict.fromkeys(unset, seed))


def described(classifier: Any, name: str = "Your classifier", how: str = "") -> EvidenceModel:
    return EvidenceModel(
        name=name,
        caption=f"{how} It counts no samples: its probabilities p stand for the shares of K samples.",
        formula="m(ω) = K p(ω) / (K + s), m(Ω) = s / (K + s)",
        evidence=Probabilities,
        size=neighbours.MODEL.size._replace(label="Worth K samples"),
        classifier=classifier,
    )


LOGISTIC = described(
    make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "Logistic regression",
    "Logistic regression draws straight borders between classes, and grows surer away from those borders.",
)
FOREST = described(RandomForestClassifier(), "Random forest", "A random forest lets 100 decision trees vote.")
