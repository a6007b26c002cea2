"""PCR6, which has to visit every choice of one focal set a source."""

from collections.abc import Sequence

import numpy as np

from ...errors import InputError
from ..set_pairs import spans
from .rule import CombinationRule, Products
from .terms import MOST_PRODUCTS, Terms, added, multiplied

_MOST_FACTORS = 500_000_000  # products × sources, over a whole batch
_CELLS_AT_ONCE = 1_000_000


def require_affordable(sizes: Sequence[np.ndarray], n_rows: int, n_classes: int) -> None:
    """``sizes`` holds, for each source, how many sets have mass in each row."""
    products = np.ones(n_rows)
    for size in sizes:
        products *= size
        if products.max(initial=0) > MOST_PRODUCTS:
            raise InputError(
                f"PCR6 takes a product for each choice of one focal set a source, and these {len(sizes)} sources "
                f"pass the limit of {MOST_PRODUCTS:,}. Combine fewer sources, or choose another rule."
            )
    if products.sum() * len(sizes) > _MOST_FACTORS:
        raise InputError(
            f"PCR6 takes {products.sum():,.0f} products over these rows; the limit for {len(sizes)} sources is "
            f"{_MOST_FACTORS // len(sizes):,}. Combine fewer rows at a time."
        )


def pcr6(sources: Sequence[Terms], frame: np.ndarray) -> Terms:
    agreed = multiplied(sources, drop_empty=True).without_empty_set()
    values = [source.values() for source in sources]
    returned = [np.zeros(len(own)) for own in values]
    sizes = np.array([source.sizes() for source in sources])
    first_term = np.cumsum(sizes, axis=1) - sizes
    first_choice = np.concatenate([[0], np.cumsum(sizes.prod(axis=0))])
    for span in spans(first_choice[-1], _CELLS_AT_ONCE // (len(sources) + len(frame))):
        choices = np.arange(*span.indices(first_choice[-1]))
        row = np.searchsorted(first_choice, choices, side="right") - 1
        rest, shared, picks = choices - first_choice[row], frame, []
        for source, size, first in zip(sources, sizes, first_term, strict=True):
            rest, place = np.divmod(rest, size[row])
            picks.append(first[row] + place)
            shared = shared & source.sets[source.which[picks[-1]]]
        clashes = np.array(picks)[:, ~shared.any(axis=1)]
        parts = np.array([own[pick] for own, pick in zip(values, clashes, strict=True)])
        rate = parts.prod(axis=0) / parts.sum(axis=0)
        for back, part, pick in zip(returned, parts, clashes, strict=True):
            np.add.at(back, pick, part * rate)
    return added([agreed, *(source.with_values(back) for source, back in zip(sources, returned, strict=True))])


RULE = CombinationRule(
    name="PCR6",
    caption="PCR6 gives each clash back to the sets in it, in proportion to their masses.",
    formula="m(A) = Σ m₁(B) m₂(C) over B ∩ C = A ≠ ∅, plus, for each X with A ∩ X = ∅, "
    "m₁(A)² m₂(X) / (m₁(A) + m₂(X)) + m₂(A)² m₁(X) / (m₂(A) + m₁(X))",
    products=Products.CLASH_RETURNED,
    merge=pcr6,
    is_conjunctive_without_conflict=True,
    require_affordable=require_affordable,
)
