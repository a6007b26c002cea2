"""Count the samples in the same leaf of a decision tree."""

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.tree import DecisionTreeRegressor

from ...atypicality.units import feature_units, for_trees
from ...belief.mass import selector
from .counting import Counting, Table
from .model import NO_SAMPLE, Query, Training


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
        self.leaves, self.home = np.unique(self.tree.apply(scaled), return_inverse=True)
        self.members = sparse.csr_array(selector(self.home, len(self.leaves)).T)

    def neighbours(self, query: Query) -> np.ndarray:
        """A leaf is searched only for the points whose nearest samples are not all in it."""
        leaf, nearest = self.neighbourhoods(query), query.nearest.copy()
        is_short = (self.home[nearest] != leaf[:, None]).any(axis=1)
        ranks = range(1, nearest.shape[1] + 1)
        for cell in np.unique(leaf[is_short]):
            rows, members = is_short & (leaf == cell), np.flatnonzero(self.home == cell)
            # scikit-learn's search takes longer to set up than a small leaf takes to measure.
            found = KDTree(self.samples[members], leafsize=64).query(query.points[rows], ranks)[1]
            nearest[rows] = np.append(members, NO_SAMPLE)[found]  # it gives len(members) for one that is lacking
        return nearest

    def counted(self, query: Query) -> sparse.csr_array:
        return self.members[self.neighbourhoods(query)]

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.searchsorted(self.leaves, self.tree.apply(for_trees(query.points, self.units)))

    def totals(self, query: Query, values: Table) -> tuple[Table, np.ndarray]:
        reached, leaf = np.unique(self.neighbourhoods(query), return_inverse=True)
        members = self.members[reached]
        return (members @ values)[leaf], members.sum(axis=1)[leaf]
