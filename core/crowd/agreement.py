"""How far annotators agree. Each answer is compared with the mean of the other answers about its item."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..belief.distances import conflict, jousselme
from ..belief.mass import Mass, assemble, selector
from ..belief.set_pairs import jaccard, pair_sums, spans
from .answers import Answers

_MASSES_AT_ONCE = 1_000_000
_MOST_DENSE_SETS = 32


def agreement(answers: Answers) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of all items and one of the annotators who answered, indexed by their places.

    An item has its answers and their dispute, the mean conflict between two of them. An annotator has their answers,
    those that could be compared with another, and the mean agreement and conflict of those, which is NaN without any.

    An answer's agreement is 1 minus its Jousselme distance to the others' mean. As conflict is linear in each mass,
    the mean of an item's conflicts with the others' mean is the mean over its pairs of answers.
    """
    masses, item, n_items = answers.masses, answers.item, len(answers.items)
    counts, sums = np.bincount(item, minlength=n_items), sums_by_item(masses, item, n_items)
    compared = np.flatnonzero(counts[item] > 1)
    closeness, clash = np.full((2, len(item)), np.nan)
    values, width = masses._values, int(np.diff(sums.indptr).max(initial=1))
    few_sets = values.shape[1] <= _MOST_DENSE_SETS
    for span in spans(len(compared), _MASSES_AT_ONCE // (_MOST_DENSE_SETS if few_sets else width)):
        rows = compared[span]
        given, total = (part.toarray() if few_sets else part for part in (values[rows], sums[item[rows]]))
        mean = abs(total - given) / (counts[item[rows], None] - 1)  # abs, against rounding
        own = assemble(masses.frame, masses._members, given, len(rows))
        others = assemble(masses.frame, masses._members, mean if few_sets else sparse.csr_array(mean), len(rows))
        closeness[rows], clash[rows] = 1 - jousselme(own, others), conflict(own, others)
    each = pd.DataFrame({"agreement": closeness, "conflict": clash})
    items = pd.DataFrame({"answers": counts, "dispute": each.conflict.groupby(item).mean().reindex(range(n_items))})
    annotators = each.groupby(answers.annotator).agg(
        answers=("agreement", "size"),
        compared=("agreement", "count"),
        agreement=("agreement", "mean"),
        conflict=("conflict", "mean"),
    )
    return items, annotators


def sums_by_item(answers: Mass, item: np.ndarray, n_items: int) -> sparse.csr_array:
    """The total of each item's masses, on the answers' focal sets."""
    return sparse.csr_array(selector(item, n_items).T @ answers._values)


def krippendorff_alpha(answers: Answers) -> float:
    """1 minus the disagreement within items over that between any two answers; NaN if there is none of either.

    Two sets differ by their Jaccard distance, which on single classes gives the nominal alpha. "I don't know" counts
    as no answer, and other certainties play no part.
    """
    tally = answers.only(answers.says_something).tally()
    tally = tally[np.flatnonzero(tally.sum(axis=1) > 1)]
    totals = tally.sum(axis=0)[None, :]
    if not totals.any():
        return np.nan

    def disagreement(counts: np.ndarray | sparse.csr_array) -> float:
        n, alike = counts.sum(axis=1), pair_sums((answers.sets, counts), (answers.sets, counts), jaccard)
        return float(((n**2 - alike) / (n - 1)).sum())

    by_chance = disagreement(totals)
    return 1 - disagreement(tally) / by_chance if by_chance else np.nan
