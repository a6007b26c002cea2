"""Count the samples in the same leaf of a decision tree."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.tree import DecisionTreeRegressor

from ...atypicality.units import feature_units, for_trees
from ...belief.mass import selector
from .counting import IDM_FORMULA, Counting
from .model import EvidenceModel, Query, Size, Training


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
        self.leaves, home = np.unique(self.tree.apply(scaled), return_inverse=True)
        self.members = sparse.csr_array(selector(home, len(self.leaves)).T)

    def counted(self, query: Query) -> sparse.csr_array:
        return self.members[self.neighbourhoods(query)]

    def neighbourhoods(self, query: Query) -> np.ndarray:
        return np.searchsorted(self.leaves, self.tree.apply(for_trees(query.points, self.units)))

    def groups(self, query: Query) -> tuple[Iterable[sparse.csr_array], np.ndarray]:
        reached, group = np.unique(self.neighbourhoods(query), return_inverse=True)
        return [self.members[reached]], group


MODEL = EvidenceModel(
    name="Decision tree",
    caption="It counts the classes of the samples in the same leaf of a decision tree.",
    formula=IDM_FORMULA,
    evidence=Leaves,
    size=Size("max_depth", "Tree depth", url_name="depth", low=1, high=12, default=3),
    neighbourhood="cell",
)
