"""Count the samples in the same leaf of a decision tree."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.tree import DecisionTreeRegressor

from ...atypicality.units import feature_units, for_trees
from ...belief.mass import selector
from ...belief.set_pairs import spans
from .counting import IDM_FORMULA, Counting
from .model import EvidenceModel, Query, Size, Training, only

_PAIRS_AT_ONCE = 4_000_000
_FEW_FEATURES = 8  # past this, matrix products beat a k-d tree


class Leaves(Counting):
    """The tree is grown on the pignistic probabilities.

    On hard labels their squared error is the Gini impurity, so this is the usual classification tree.
    """

    def __init__(self, training: Training, size: int | None) -> None:
        super().__init__(training, size)
        self.units = feature_units(training.X)
        scaled = for_trees(training.X, self.units)
        self.tree = DecisionTreeRegressor(max_depth=size, random_state=training.seed)
        self.tree.fit(scaled, self.labels.pignistic())
        self.samples = training.X
        self.leaves, self.home = np.unique(self.tree.apply(scaled), return_inverse=True)
        self.members = sparse.csr_array(selector(self.home, len(self.leaves)).T)

    def counted(self, query: Query) -> sparse.csr_array:
        return self.members[self.neighbourhoods(query)]

    def neighbours(self, query: Query) -> np.ndarray:
        """A leaf is searched only for the points whose nearest samples are not all in it."""
        leaf = self.neighbourhoods(query)
        is_inside = self.home[query.nearest] == leaf[:, None]
        nearest, starts = only(query.nearest, is_inside), self.members.indptr
        wanted = np.minimum(np.diff(starts), nearest.shape[1])
        is_short = is_inside.sum(axis=1) < wanted[leaf]
        for cell in np.unique(leaf[is_short]):
            rows, members = (
                np.flatnonzero(is_short & (leaf == cell)),
                self.members.indices[starts[cell] : starts[cell + 1]],
            )
            for span in spans(len(rows), max(1, _PAIRS_AT_ONCE // len(members))):
                closest = _closest(query.points[rows[span]], self.samples[members], wanted[cell])
                nearest[rows[span], : wanted[cell]] = members[closest]
        return nearest

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.searchsorted(self.leaves, self.tree.apply(for_trees(query.points, self.units)))

    def groups(self, query: Query) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        reached, group = np.unique(self.neighbourhoods(query), return_inverse=True)
        return [self.members[reached]], group


def _closest(points: np.ndarray, samples: np.ndarray, k: int) -> np.ndarray:
    """scikit-learn's search takes longer to set up than a small leaf takes to measure."""
    if samples.shape[1] <= _FEW_FEATURES:
        return KDTree(samples).query(points, k)[1].reshape(-1, k)
    points, samples = points - samples[0], samples - samples[0]
    ranks = np.square(samples).sum(axis=1) - 2 * points @ samples.T
    closest = np.argpartition(ranks, k - 1, axis=1)[:, :k]
    return np.take_along_axis(closest, np.take_along_axis(ranks, closest, axis=1).argsort(axis=1), axis=1)


MODEL = EvidenceModel(
    name="Decision tree",
    caption="It counts the classes of the samples in the same leaf of a decision tree.",
    formula=IDM_FORMULA,
    evidence=Leaves,
    size=Size("max_depth", "Tree depth", url_name="depth", low=1, high=12, default=3),
    neighbourhood="cell",
)
