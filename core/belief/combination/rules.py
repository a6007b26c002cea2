"""The rules that can take their sources one after another. Each also gets the packed set of all classes."""

from collections.abc import Sequence

import numpy as np

from .terms import Terms, added, multiplied


def conjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources)


def disjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources, np.bitwise_or)


def dempster(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    """A row in total conflict is left without terms."""
    return multiplied(sources, drop_empty=True).without_empty_set().normalised()


def yager(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    terms = multiplied(sources)
    return terms._replace(sets=np.where(terms.sets.any(axis=1, keepdims=True), terms.sets, frame))


def dubois_prade(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    # A union is the complement of the complements' intersection, so one conjunction tracks both.
    terms = multiplied(source._replace(sets=np.hstack([source.sets, ~source.sets])) for source in sources)
    shared, outside = np.hsplit(terms.sets, 2)
    return terms._replace(sets=np.where(shared.any(axis=1, keepdims=True), shared, ~outside))


def average(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    total = added(sources)
    return total.with_values(total.values() / len(sources))
