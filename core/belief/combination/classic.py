"""The rules of a few lines: Dempster's, the conjunctive, Yager's, Dubois and Prade's, the disjunctive, the average."""

from collections.abc import Sequence

import numpy as np

from .rule import CombinationRule, Products
from .terms import Terms, added, multiplied


def dempster(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    """A row in total conflict is left without terms."""
    return multiplied(sources, drop_empty=True).without_empty_set().normalised()


DEMPSTER = CombinationRule(
    name="Dempster",
    caption="Dempster's rule drops the conflict and scales up the rest.",
    formula="m(A) = (Σ m₁(B) m₂(C) over B ∩ C = A) / (1 − conflict), and m(∅) = 0",
    products=Products.CONFLICT_DROPPED,
    merge=dempster,
    with_many_sources="so a small lead can grow very large",
    is_conjunctive_without_conflict=True,
    fails_in_total_conflict=True,
)


def conjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources)


CONJUNCTIVE = CombinationRule(
    name="Conjunctive",
    caption="The conjunctive rule keeps the conflict, as mass on “none of them”.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A",
    products=Products.TO_A_SET,
    merge=conjunctive,
    is_conjunctive_without_conflict=True,
    fails_in_total_conflict=True,
)


def yager(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    terms = multiplied(sources)
    return terms._replace(sets=np.where(terms.sets.any(axis=1, keepdims=True), terms.sets, frame))


YAGER = CombinationRule(
    name="Yager",
    caption="Yager's rule turns the conflict into ignorance, as mass on Ω, the set of all.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A, plus the conflict if A holds every class, and m(∅) = 0",
    products=Products.TO_A_SET,
    merge=yager,
    is_conjunctive_without_conflict=True,
)


def dubois_prade(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    # A union is the complement of the complements' intersection, so one conjunction tracks both.
    terms = multiplied(source._replace(sets=np.hstack([source.sets, ~source.sets])) for source in sources)
    shared, outside = np.hsplit(terms.sets, 2)
    return terms._replace(sets=np.where(shared.any(axis=1, keepdims=True), shared, ~outside))


DUBOIS_PRADE = CombinationRule(
    name="Dubois-Prade",
    caption="Dubois and Prade's rule gives each clash to the union of its sets.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A ≠ ∅, and over B ∪ C = A where B ∩ C = ∅",
    products=Products.TO_A_SET,
    merge=dubois_prade,
    with_many_sources="so one unsure answer in a clash brings in every class",
    is_conjunctive_without_conflict=True,
)


def disjunctive(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    return multiplied(sources, np.bitwise_or)


DISJUNCTIVE = CombinationRule(
    name="Disjunctive",
    caption="The disjunctive rule trusts only that one source is right, and takes unions.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∪ C = A",
    products=Products.TO_A_SET,
    merge=disjunctive,
    with_many_sources="so one unsure answer brings in every class",
)


def average(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    total = added(sources)
    return total.with_values(total.values() / len(sources))


AVERAGE = CombinationRule(
    name="Average",
    caption="The average takes the mean of the masses on each set.",
    formula="m(A) = (m₁(A) + m₂(A)) / 2",
    products=Products.NONE,
    merge=average,
    with_many_sources="whatever the conflict",
    is_mean=True,
)
