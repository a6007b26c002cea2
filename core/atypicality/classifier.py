"""A scikit-learn classifier that answers with a set of classes, and may add "none of these"."""

from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..belief.checks import as_count, one_of
from ..belief.frames import UNKNOWN
from ..belief.idm import as_prior
from ..belief.mass import Mass, as_labels
from ..errors import InputError
from .calibration import Conformity
from .evidence import Leaves, Neighbours, Radius
from .operators import OPERATORS, RULES
from .scores import SCORES
from .scores.distance import N_NEAREST

EVIDENCE = ("neighbours", "tree", "radius")


class Reading(NamedTuple):
    """What a fitted classifier knows about some points before it revises or decides."""

    mass: Mass
    n_counted: np.ndarray
    conformity: np.ndarray
    strangeness: np.ndarray
    distances: np.ndarray  # to the nearest training samples, closest first


class CautiousClassifier(ClassifierMixin, BaseEstimator):
    """Count nearby samples, revise their IDM by the point's conformity, and decide on a set.

    The operators and rules are those of Quost et al. (2020). The conformity scores, their
    calibration and the use of rich labels are Belief Lab's extensions. Features are not scaled:
    put a scaler before it in a ``Pipeline``.

    Parameters
    ----------
    evidence : {"neighbours", "tree", "radius"}
        Which training samples count at a point.
    n_neighbors : int
        K, for ``"neighbours"``. A smaller training set counts whole.
    max_depth : int or None
        The depth of the ``"tree"``.
    radius : float
        The reach of ``"radius"``. An empty neighbourhood gives total ignorance.
    s : float
        The IDM's number of imagined samples (Eq. 4).
    conformity : {"distance", "mahalanobis", "lof", "isolation"} or estimator
        The score behind C. Your own needs ``fit(X, y)`` and ``score_samples(X)``, higher for more
        ordinary points. It sees the features shifted by their medians, and the classes as numbers.
    flag_share : float
        The share of ordinary points that may get a C below 1, and so be flagged as atypical.
    operator : {"cf1", "cf2", "cf3"}
        Eq. 9, 11 or 18.
    rule : {"dominance", "trigger"}
        Interval dominance (Eq. 3), or with the atypicity trigger (Eq. 17).
    random_state : int, RandomState or None
        Seeds the calibration folds, the tree and the isolation forest.

    Attributes
    ----------
    classes_ : ndarray
        The known classes: the sorted labels, or the frame of a ``Mass`` batch.
    """

    def __init__(
        self,
        evidence: str = "neighbours",
        *,
        n_neighbors: int = 7,
        max_depth: int | None = 3,
        radius: float = 1.0,
        s: float = 2.0,
        conformity: Any = "distance",
        flag_share: float = 0.05,
        operator: str = "cf2",
        rule: str = "dominance",
        random_state: Any = 0,
    ) -> None:
        self.evidence = evidence
        self.n_neighbors = n_neighbors
        self.max_depth = max_depth
        self.radius = radius
        self.s = s
        self.conformity = conformity
        self.flag_share = flag_share
        self.operator = operator
        self.rule = rule
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from hard labels, or from a ``Mass`` batch with one row a sample."""
        self._check_parameters()
        if isinstance(y, Mass):
            X = validate_data(self, X, dtype=np.float64)
            if UNKNOWN in y.frame:
                raise InputError("Training labels cannot have UNKNOWN in their frame.")
            labels = as_labels(y, len(X))
            self.classes_ = pd.Index(y.frame, tupleize_cols=False).to_numpy()
        else:
            X, y = validate_data(self, X, y, dtype=np.float64)
            check_classification_targets(y)
            self.classes_ = np.unique(y)
            labels = Mass.from_labels(y, self.classes_)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        # Trees and brute-force neighbours lose their digits on features with a large offset.
        self._origin = np.quantile(X, 0.5, axis=0, method="lower")
        X = X - self._origin
        k = max(N_NEAREST, self.n_neighbors if self.evidence == "neighbours" else 0)
        self._index = NearestNeighbors(n_neighbors=min(k, len(X))).fit(X)
        self._evidence: Neighbours | Leaves | Radius
        if self.evidence == "neighbours":
            self._evidence = Neighbours(labels, self.n_neighbors)
        elif self.evidence == "tree":
            self._evidence = Leaves(labels, X, self.max_depth, seed)
        else:
            self._evidence = Radius(labels, self._index, self.radius)
        score = SCORES[self.conformity]() if isinstance(self.conformity, str) else self.conformity
        self._conformity = Conformity(score, X, labels.pignistic().argmax(axis=1), seed)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The known class with the largest pignistic probability."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> np.ndarray:
        """The pignistic probabilities of the unrevised mass, over ``classes_``."""
        X = self._points(X)
        return self._evidence.mass(X, self._index.kneighbors(X)[1], self.s)[0].pignistic()

    def predict_mass(self, X: Any) -> Mass:
        """The masses revised by the operator. Under Cf2 and Cf3 their frame ends with ``UNKNOWN``."""
        reading = read(self, X)
        return OPERATORS[self.operator](reading.mass, reading.conformity)

    def predict_set(self, X: Any) -> np.ndarray:
        """The decisions: booleans over ``classes_``, then ``UNKNOWN``."""
        reading = read(self, X)
        revised = OPERATORS[self.operator](reading.mass, reading.conformity)
        return RULES[self.rule](revised, reading.conformity)

    def score_samples(self, X: Any) -> np.ndarray:
        """The conformity C, in [0, 1]: 1 for ordinary points, falling to 0 away from the data."""
        return read(self, X).conformity

    def _points(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False) - self._origin

    def _check_parameters(self) -> None:
        one_of(self.evidence, EVIDENCE, "evidence")
        one_of(self.operator, OPERATORS, "operator")
        one_of(self.rule, RULES, "rule")
        if not (hasattr(self.conformity, "fit") and hasattr(self.conformity, "score_samples")):
            one_of(self.conformity, SCORES, "conformity score (yours needs fit and score_samples)")
        as_prior(self.s)
        as_count(self.n_neighbors, "n_neighbors")
        if self.max_depth is not None:
            as_count(self.max_depth, "max_depth")
        if not isinstance(self.radius, Real) or not 0 < float(self.radius) < np.inf:
            raise InputError(f"radius must be a positive number, not {self.radius!r}.")
        if not isinstance(self.flag_share, Real) or not 0 < float(self.flag_share) < 1:
            raise InputError(f"flag_share must lie strictly between 0 and 1, not {self.flag_share!r}.")


def read(model: CautiousClassifier, X: Any) -> Reading:
    """The local mass and the conformity of each point, from one search for neighbours."""
    X = model._points(X)
    distances, nearest = model._index.kneighbors(X)
    mass, n_counted = model._evidence.mass(X, nearest, model.s)
    strangeness = model._conformity.strangeness(X, distances)
    conformity = model._conformity.rescale(strangeness, distances, model.flag_share)
    return Reading(mass, n_counted, conformity, strangeness, distances)


def recalibrate(model: CautiousClassifier, reading: Reading, flag_share: float) -> np.ndarray:
    """The conformity that these points would have under another ``flag_share``."""
    return model._conformity.rescale(reading.strangeness, reading.distances, flag_share)


def counted_samples(model: CautiousClassifier, point: Any) -> np.ndarray:
    """The training rows that count at one point."""
    X = model._points([point])
    return np.sort(model._evidence.counted(X, model._index.kneighbors(X)[1]).indices)


def neighbourhoods(model: CautiousClassifier, X: Any, reading: Reading | None = None) -> np.ndarray:
    """What bounds each point's counted samples: the number of its leaf, or else a distance."""
    evidence = model._evidence
    if isinstance(evidence, Leaves):
        return evidence.leaf(model._points(X))
    if isinstance(evidence, Radius):
        return np.full(len(X), evidence.radius)
    return (reading or read(model, X)).distances[:, evidence.k - 1]
