"""How far annotators agree. Each answer is compared with the mean of the other answers about its item."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from .distances import conflict, jousselme
from .fusion import sums_by_item
from .mass import Mass, assemble
from .set_pairs import spans

_MASSES_AT_ONCE = 1_000_000


class Agreement(NamedTuple):
    """A measure is NaN where no answer has another beside it."""

    items: pd.DataFrame  # answers; dispute, the mean conflict between two of them
    annotators: pd.DataFrame  # answers; compared, those with another beside them; their mean agreement and conflict


def agreement(answers: Mass, item: np.ndarray, annotator: np.ndarray, n_items: int) -> Agreement:
    """The tables of all items and of the annotators who answered, indexed by the numbers in the two arrays.

    An answer's agreement is 1 minus its Jousselme distance to the others' mean. As conflict is linear in each mass,
    the mean of an item's conflicts with the others' mean is the mean over its pairs of answers.
    """
    counts, sums = np.bincount(item, minlength=n_items), sums_by_item(answers, item, n_items)
    compared = np.flatnonzero(counts[item] > 1)
    closeness, clash = np.full((2, len(item)), np.nan)
    for span in spans(len(compared), max(1, _MASSES_AT_ONCE // int(np.diff(sums.indptr).max()))):
        rows = compared[span]
        own = answers[rows]
        rest = (sums[item[rows]] - sparse.csr_array(own._values)).maximum(0)
        others = assemble(own.frame, own._members, sparse.csr_array(rest / (counts[item[rows], None] - 1)), len(rows))
        closeness[rows], clash[rows] = 1 - jousselme(own, others), conflict(own, others)
    each = pd.DataFrame({"agreement": closeness, "conflict": clash})
    items = pd.DataFrame({"answers": counts, "dispute": each.conflict.groupby(item).mean().reindex(range(n_items))})
    annotators = each.groupby(annotator).agg(
        answers=("agreement", "size"),
        compared=("agreement", "count"),
        agreement=("agreement", "mean"),
        conflict=("conflict", "mean"),
    )
    return Agreement(items, annotators)
