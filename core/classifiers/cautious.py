"""A scikit-learn classifier that answers with a set of classes, and may add "none of these"."""

import warnings
from numbers import Real
from typing import cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils import check_random_state

from ..atypicality.bounds import Bounds
from ..atypicality.calibration import CALIBRATIONS, Conformity, Folds
from ..atypicality.neighbour_search import NearestNeighbors
from ..atypicality.operators import DECISION_RULES, OPERATORS
from ..atypicality.scores import SCORES, ScoreEstimator
from ..atypicality.scores.distance import N_NEAREST
from ..belief.checks import as_count, one_of
from ..belief.idm import as_prior
from ..belief.mass import Mass
from ..errors import InputError
from ..interruption import checkpoint
from .assessment import Assessment, queries
from .estimator import RichLabelClassifier
from .evidence import EVIDENCE, EvidenceModel
from .evidence.classifier_parts import seeded
from .evidence.model import Evidence, Query, Training
from .evidence.probabilities import Probabilities
from .inputs import Features, refusing

_FIXED_BY_FIT = ("evidence", "n_neighbors", "max_depth", "radius", "s", "conformity", "calibration", "refine")
_ENOUGH_HELD_OUT = 10_000  # rows; they tell a share of 5% to about 0.2 points


class CautiousClassifier(RichLabelClassifier):
    """Count nearby samples, revise their IDM by the point's conformity, and decide on a set.

    The operators and rules are those of Quost et al. (2020). The conformity scores, their
    calibration and the use of rich labels are Belief Lab's extensions. Features are not scaled:
    put ``AutoScaler`` before it in a ``Pipeline``.

    ``flag_share``, ``operator`` and ``rule`` may be changed after ``fit``. The other parameters need a new fit.

    Parameters
    ----------
    evidence : {"neighbours", "tree", "radius", "eknn", "logistic", "forest"} or classifier
        Which training samples count at a point. ``"eknn"`` has the mass of ``EvidentialKNN`` in the IDM's place,
        and has no ``s``. The last two, or your own classifier with ``predict_proba``, count K times their
        probabilities, which is Belief Lab's extension. Yours is cloned, and sees the features as you give them.
        It learns a rich label as weighted copies of the row where that is known to be safe, and otherwise as the
        likeliest class.
    n_neighbors : int
        K, for all evidence but ``"tree"`` and ``"radius"``. A smaller training set counts whole.
    max_depth : int or None
        The depth of the ``"tree"``.
    radius : float
        The distance within which ``"radius"`` counts. An empty neighbourhood gives total ignorance.
    s : float
        The IDM's number of imagined samples (Eq. 4).
    conformity : {"distance", "mahalanobis", "lof", "isolation", "ensemble"} or estimator
        The score behind C. Your own needs ``fit(X, y)`` and ``score_samples(X)``, higher for more
        ordinary points. It sees the features shifted by their medians, and the classes as numbers.
    flag_share : float
        The share of ordinary points that may be flagged as atypical.
    calibration : {"decision", "score"}
        What flags a point: an answer that holds ``UNKNOWN``, or a C below 1. Cf1 with interval dominance never
        gives that answer, and takes the C of Cf2. A point at which no class has any belief keeps ``UNKNOWN``
        whatever its C. If more than ``flag_share`` are like that, no other ordinary point is flagged.
    operator : {"cf1", "cf2", "cf3"}
        Eq. 9, 11 or 18.
    rule : {"dominance", "trigger"}
        Interval dominance (Eq. 3), or with the atypicity trigger (Eq. 17).
    random_state : int, RandomState or None
        Seeds the calibration folds, the tree, the isolation forest, and each part of your own score or classifier
        whose ``random_state`` is None.
    refine : bool
        Sharpen rich training labels first, by ``refine_labels``. This is Belief Lab's extension.

    Attributes
    ----------
    classes_ : ndarray of shape (M,)
        The known classes: the sorted labels, or the sorted frame of a ``Mass`` batch.
    refined_ : bool
        Whether ``fit`` sharpened the labels. It leaves them alone if they are hard, or if that is not safe.
    threshold_ : float
        The ``strangeness`` past which C falls below 1.
    n_features_in_ : int
        P, the number of features seen in ``fit``.

    Examples
    --------
    >>> from core import CautiousClassifier
    >>> X = [[0], [1], [2], [3], [10], [11], [12], [13]]
    >>> model = CautiousClassifier(n_neighbors=4).fit(X, list("aaaabbbb"))
    >>> model.predict([[1.5], [100]]).tolist()
    ['a', 'b']
    >>> model.predict_set([[1.5], [100]]).tolist()  # a, b, UNKNOWN
    [[True, False, False], [False, False, True]]
    """

    def __init__(
        self,
        evidence: str | BaseEstimator = "neighbours",
        *,
        n_neighbors: int = 7,
        max_depth: int | None = 3,
        radius: float = 1.0,
        s: float = 2.0,
        conformity: str | ScoreEstimator = "distance",
        flag_share: float = 0.05,
        calibration: str = "decision",
        operator: str = "cf2",
        rule: str = "dominance",
        random_state: int | np.random.RandomState | None = 0,
        refine: bool = True,
    ) -> None:
        self.evidence = evidence
        self.n_neighbors = n_neighbors
        self.max_depth = max_depth
        self.radius = radius
        self.s = s
        self.conformity = conformity
        self.flag_share = flag_share
        self.calibration = calibration
        self.operator = operator
        self.rule = rule
        self.random_state = random_state
        self.refine = refine

    @property
    def threshold_(self) -> float:
        """The ``strangeness`` past which C falls below 1, under the present ``flag_share``, operator and rule."""
        self._check_fitted()
        return self._calibration.threshold(self.flag_share, self.operator, self.rule)

    def score_samples(self, X: ArrayLike) -> NDArray[np.float64]:
        """The conformity C of each point.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N,)
            In [0, 1]: 1 for ordinary points, falling to 0 away from the data.
        """
        return self._in_blocks(X, lambda block: block.conformity)

    def strangeness(self, X: ArrayLike) -> NDArray[np.float64]:
        """The raw score behind C. It ranks ordinary points too, whose C is 1.

        Parameters
        ----------
        X : array-like of shape (N, P)
            The points, with the features of ``fit``.

        Returns
        -------
        ndarray of shape (N,)
            Higher for stranger points. Only values from one fitted classifier can be compared.
        """
        return self._in_blocks(X, lambda block: block.strangeness)

    def _fit(self, samples: np.ndarray, features: Features, labels: Mass) -> None:
        with refusing():
            seed = check_random_state(self.random_state).randint(2**31 - 1)
        evidence = self._evidence(samples, features, labels, seed)
        if isinstance(self.conformity, str):
            score, unit = SCORES[self.conformity].estimator(), 1.0
        else:  # it may have a bandwidth, so it sees the user's units
            score, unit = clone(self.conformity, safe=False), self._unit
        classes, folds = labels.pignistic().argmax(axis=1), Folds(samples, seed)
        distances, bounds = self._seen_by_folds(samples, features, labels, seed, folds)
        self._calibration = Conformity(seeded(score, seed), samples, classes, unit, folds, distances, bounds)
        self._fitted = evidence
        self._fitted_with = {name: getattr(self, name) for name in _FIXED_BY_FIT}
        if evidence.hardens_labels:
            warnings.warn(
                "The evidence learns only each label's likeliest class, because it is not known to learn safely "
                "from weighted copies of a row.",
                stacklevel=3,
            )

    def _opinion(self, query: Query) -> Assessment:
        s, operator, rule = as_prior(self.s), self.operator, self.rule
        return Assessment(self._fitted, query, s, operator, rule, self._calibration, self.flag_share)

    def _described(self) -> EvidenceModel:
        if hasattr(self.evidence, "fit"):
            return EvidenceModel("Your classifier", Probabilities, classifier=self.evidence)
        one_of(self.evidence, EVIDENCE, "evidence (your classifier needs fit and predict_proba)")
        return EVIDENCE[self.evidence]

    def _evidence(self, samples: np.ndarray, features: Features, labels: Mass, seed: int) -> Evidence:
        described = self._described()
        index = NearestNeighbors(n_neighbors=min(max(N_NEAREST, self.n_neighbors), len(samples))).fit(samples)
        training = Training(samples, features, labels, index, self._unit, seed, described.classifier)
        return described.evidence(training, getattr(self, described.size))

    def _seen_by_folds(
        self, samples: np.ndarray, features: Features, labels: Mass, seed: int, folds: Folds
    ) -> tuple[list[np.ndarray], Bounds | None]:
        """From one search a fold: its distances to the other rows and, for enough rows, the bounds that those give."""
        # A fold that cannot count K samples answers unlike the whole model, and so cannot calibrate its decisions.
        fewest = min(((~held).sum() for held in folds.held), default=0)
        n_wanted = _ENOUGH_HELD_OUT if self.calibration == "decision" and fewest >= self.n_neighbors else 0
        distances, intervals = [], []
        for held in folds.held:
            checkpoint()
            if n_wanted <= 0:
                index = NearestNeighbors(n_neighbors=min(N_NEAREST, (~held).sum())).fit(samples[~held])
                distances.append(index.kneighbors(samples[held])[0])
                continue
            nearest = []
            try:
                evidence = self._evidence(samples[~held], features[~held], labels[~held], seed)
                for query in queries(evidence, samples[held], features[held]):
                    intervals.append(evidence.bounds_and_sizes(query, as_prior(self.s))[0].intervals())
                    nearest.append(query.distances[:, :N_NEAREST].copy())
            except InputError as error:
                raise InputError(
                    f"The evidence failed on four fifths of the rows, from which calibration learns. {error}"
                ) from None
            distances.append(np.concatenate(nearest))
            n_wanted -= held.sum()
        return distances, Bounds(labels.frame, *np.concatenate(intervals, axis=1)) if intervals else None

    def _check_fitted(self) -> None:
        super()._check_fitted()
        self._check_parameters()
        for name, value in self._fitted_with.items():
            if getattr(self, name) != value:
                raise InputError(f"{name} was {value!r} in fit, and has been changed since. Fit the model again.")

    def _check_parameters(self) -> None:
        one_of(self.operator, OPERATORS, "operator")
        one_of(self.rule, DECISION_RULES, "rule")
        one_of(self.calibration, CALIBRATIONS, "calibration")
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
        self._refuse_idle_parameters()

    def _refuse_idle_parameters(self) -> None:
        described = self._described()
        idle = {model.size for model in EVIDENCE.values()} - {described.size}
        if not described.is_idm:
            idle.add("s")
        for name, default in CautiousClassifier().get_params().items():
            if name in idle and getattr(self, name) != default:
                raise InputError(
                    f"{name} has no effect with evidence={self.evidence!r}, whose size is {described.size}. "
                    f"Leave {name} out, or choose an evidence that uses it."
                )


def assess(model: CautiousClassifier, X: ArrayLike) -> Assessment:
    return cast(Assessment, model._assess(X))


def scaling_for(model: object, scaling: str) -> str:
    """The kind of ``AutoScaler`` to put before a user's model, if there is one. A radius needs a known unit."""
    if not isinstance(model, CautiousClassifier | None):
        raise InputError(f"The model must be a CautiousClassifier, not {type(model).__name__}.")
    return "standard" if scaling == "auto" and model and model.evidence == "radius" else scaling
