"""A crowd's answers, as a few numbers each, and as simple masses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from ..belief.frames import Frame
from ..belief.mass import Mass, assemble, blend, selector


@dataclass(frozen=True, eq=False)
class Answers:
    """An array has one entry an answer, unless it says otherwise."""

    frame: Frame
    items: Sequence[Any]  # ids
    annotators: Sequence[Any]  # ids
    item: np.ndarray  # a place in ``items``
    annotator: np.ndarray  # a place in ``annotators``
    sets: np.ndarray  # (S, M) of booleans; none is empty
    answer: np.ndarray  # a place in ``sets``
    certainty: np.ndarray  # in [0, 1]
    known: np.ndarray | None = None  # by item: the place of its true class in ``frame``, or -1. It only scores
    checked: np.ndarray | None = None  # as ``known``. It teaches the learned rule, and its item scores nothing

    @property
    def masses(self) -> Mass:
        """One row an answer: its certainty on its set, and the rest on the whole frame."""
        certain = assemble(self.frame, self.sets, selector(self.answer, len(self.sets)), len(self.answer))
        return blend(certain, self.certainty, self.frame, 1.0 - self.certainty)

    @property
    def says_something(self) -> np.ndarray:
        """Which answers are not "I don't know", which is every class or no certainty at all."""
        return (self.sets.sum(axis=1) < len(self.frame))[self.answer] & (self.certainty > 0)

    def unchecked(self) -> Self:
        """The answers about the items that may score."""
        return self if self.checked is None else self.only(self.checked[self.item] < 0)

    def only(self, rows: np.ndarray) -> Self:
        """Some of the answers, with all the items and annotators."""
        return replace(
            self,
            item=self.item[rows],
            annotator=self.annotator[rows],
            answer=self.answer[rows],
            certainty=self.certainty[rows],
        )

    def tally(self, weights: np.ndarray | float = 1.0) -> sparse.csr_array:
        """By item and set, the total weight of the answers."""
        cells = np.broadcast_to(weights, self.item.shape), (self.item, self.answer)
        return sparse.csr_array(cells, shape=(len(self.items), len(self.sets)))

    def vote(self, weights: np.ndarray | float = 1.0) -> np.ndarray:
        """By item, each class's share of the votes. A set splits its vote evenly, and no vote at all is a tie."""
        votes = self.tally(weights) @ (self.sets / self.sets.sum(axis=1, keepdims=True))
        votes[~votes.any(axis=1)] = 1
        return votes / votes.sum(axis=1, keepdims=True)
