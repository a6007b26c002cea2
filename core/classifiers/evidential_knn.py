"""The evidential k-nearest-neighbour classifier (Denœux 1995), on hard or rich labels."""

from numbers import Real

import numpy as np

from ..atypicality.neighbour_search import NearestNeighbors
from ..belief.checks import as_count
from ..belief.mass import Mass
from ..errors import InputError
from .estimator import RichLabelClassifier
from .evidence.eknn import GAMMAS, FadingNeighbours
from .evidence.model import Training
from .inputs import Features


class EvidentialKNN(RichLabelClassifier):
    """Discount the labels of the K nearest samples by distance, and combine them by Dempster's rule (Denœux 1995).

    A neighbour at the distance d has the reliability 0.95·exp(−γ d²), and the rest of its mass goes to the whole
    frame. Its sets are those of interval dominance: far from the data they hold every class, and never ``UNKNOWN``.
    Features are not scaled: put ``AutoScaler`` before it in a ``Pipeline``.

    Parameters
    ----------
    n_neighbors : int
        K. A smaller training set is used whole.
    gamma : {"mdrl", "evclass"} or float
        ``"mdrl"`` is 1 / MDRL² of the neighbour's class, which does not depend on the unit of distance.
        ``"evclass"`` is 1 / MDRL, from which R's evclass starts on hard labels. A positive number is every
        neighbour's γ. For a rich label, the classes' MDRL are averaged by its pignistic probabilities. Past
        5,000 training rows, each class's MDRL comes from a fixed random sample of at most 1,000.
    refine : bool
        Sharpen rich training labels first, by ``refine_labels``. This is Belief Lab's extension.

    Attributes
    ----------
    classes_ : ndarray of shape (M,)
        The sorted labels, or the sorted frame of a ``Mass`` batch.
    refined_ : bool
        Whether ``fit`` sharpened the labels.
    n_features_in_ : int
        P, the number of features seen in ``fit``.

    Examples
    --------
    >>> from core import EvidentialKNN
    >>> model = EvidentialKNN(n_neighbors=2).fit([[0], [1], [10], [11]], list("aabb"))
    >>> model.predict_mass([[1]])[0]
    Mass({a}: 0.9675, {a, b}: 0.03253)
    >>> model.predict_set([[1], [100]]).tolist()  # a, b, UNKNOWN
    [[True, False, False], [True, True, False]]
    """

    def __init__(self, n_neighbors: int = 7, gamma: str | float = "mdrl", *, refine: bool = False) -> None:
        self.n_neighbors = n_neighbors
        self.gamma = gamma
        self.refine = refine

    def _fit(self, samples: np.ndarray, features: Features, labels: Mass) -> None:
        index = NearestNeighbors(n_neighbors=min(self.n_neighbors, len(samples))).fit(samples)
        training = Training(samples, features, labels, index, self._unit)
        self._fitted = FadingNeighbours(training, self.n_neighbors, self.gamma)

    def _check_parameters(self) -> None:
        as_count(self.n_neighbors, "n_neighbors")
        gamma = self.gamma
        is_named = isinstance(gamma, str) and gamma in GAMMAS
        is_positive = isinstance(gamma, Real) and not isinstance(gamma, bool) and 0 < float(gamma) < np.inf
        if not (is_named or is_positive):
            raise InputError(f'gamma must be "mdrl", "evclass" or a positive number, not {gamma!r}.')
